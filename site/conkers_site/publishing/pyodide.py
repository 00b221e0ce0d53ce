"""Fetches Pyodide, and runs its Python under Node."""

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
from pathlib import Path
from typing import Any

from conkers_site.publishing.cache import cached
from conkers_site.publishing.errors import BuildError

VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="

# What the browser loads as it stands.
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
STANDARD_LIBRARY = "python_stdlib.zip"
LOCK = "pyodide-lock.json"

INSIDE = Path(__file__).with_name("inside")


def run_program(name: str, *arguments: str | Path, folder: Path, purpose: str) -> None:
    """Run `node` or `npm`."""
    program = shutil.which(name)
    if program is None:
        raise BuildError(
            f'Building the site needs Node.js to {purpose}, and "{name}" is not on the PATH. '
            "Install Node.js 18 or newer, with npm, and try again."
        )
    done = subprocess.run(
        [program, *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        # Node echoes the line of source at fault, and Pyodide is one line of a megabyte.
        said = "\n".join(line for line in done.stderr.splitlines() if len(line) < 500)
        raise BuildError(f"{name} could not {purpose}:\n{said[-3000:]}")


def fetch_pyodide() -> Path:
    """The folder of Pyodide's files, fetched with the user's own npm settings on first use."""
    return cached(f"pyodide-{VERSION}", _fetch)


def _fetch(folder: Path) -> None:
    package = f"pyodide@{VERSION}"
    run_program("npm", "pack", "--ignore-scripts", package, folder=folder, purpose="fetch Pyodide")
    archive = folder / f"pyodide-{VERSION}.tgz"
    if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != SHA512:
        raise BuildError(
            f"The {package} that npm fetched does not have the expected SHA-512, so it was not "
            'used. Check npm\'s registry setting, run "npm cache verify", and try again.'
        )
    with tarfile.open(archive) as tar:
        for name in (*RUNTIME, STANDARD_LIBRARY, LOCK):
            if member := tar.extractfile(f"package/{name}"):
                (folder / name).write_bytes(member.read())
    archive.unlink()


def empty_lock() -> dict[str, Any]:
    """Pyodide's lock file without its list of packages, none of which we load."""
    lock = json.loads((fetch_pyodide() / LOCK).read_text("utf-8"))
    return {"info": lock["info"], "packages": {}}


def run_inside(script: str, folder: Path, library: Path) -> None:
    """Run a script from inside/ in the browser's own Python, with `folder` as its working one."""
    arguments = (INSIDE / "run.mjs", fetch_pyodide(), library, INSIDE / script)
    run_program("node", *arguments, folder=folder, purpose="prepare Python for the browser")

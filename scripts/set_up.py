"""Gets whatever a job is missing: `set_up.py site`, `set_up.py test` or `set_up.py check`.

`set_up.py both` gets only what the last two share.

Python packages go in .venv/, and programs from conda-forge in .tools/. Only a browser, or Python's
own venv module, is installed for the whole system. This runs before any package is there.
"""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from shutil import which

PROJECT = Path(__file__).resolve().parents[1]
VENV = PROJECT / ".venv"
PYTHON = VENV / "bin" / "python"
TOOLS = PROJECT / ".tools"

OLDEST_NODE = (18, 18)

# conda's own library, for machines that have no conda command.
RATTLER = "py-rattler==0.30.0"


def succeeds(*command: str | Path) -> bool:
    return which(command[0]) is not None and subprocess.run(command, cwd=PROJECT).returncode == 0


def output_of(*command: str | Path) -> str:
    if which(command[0]) is None:
        return ""
    return subprocess.run(command, cwd=PROJECT, capture_output=True, text=True).stdout


def ensure(what: str, present: Callable[[], object], *ways: Callable[[], bool], fix: str) -> None:
    """Try each way of installing something until it is there."""
    if present():
        return
    print(f"Getting {what}…", flush=True)
    if not any(way() and present() for way in ways):
        sys.exit(f"Could not get {what}. {fix} Then run this again.")


def from_debian(package: str) -> bool:
    if not which("apt-get"):
        return False
    root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")  # One dead source fails this, though the others will do.
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", package)


def from_conda_forge(package: str) -> bool:
    """Each package has a folder of its own, and only its programs are put on the PATH."""
    name = re.split(r"\W", package)[0]
    home = TOOLS / name
    channel = ("--override-channels", "--channel", "conda-forge")
    installed = any(
        succeeds(conda, "create", "--quiet", "--yes", "--prefix", home, *channel, package)
        for conda in ("micromamba", "mamba", "conda")
    ) or (pip(RATTLER) and succeeds(PYTHON, "scripts/conda_forge.py", package, home))
    if installed:
        (TOOLS / "bin").mkdir(exist_ok=True)
        for program in ("node", "npm") if name == "nodejs" else (name,):
            (TOOLS / "bin" / program).unlink(missing_ok=True)
            (TOOLS / "bin" / program).symlink_to(Path("..", name, "bin", program))
    return installed


def pip(*arguments: str) -> bool:
    quietly = ("--quiet", "--disable-pip-version-check")
    return succeeds(PYTHON, "-m", "pip", "install", *quietly, *arguments)


def ensure_installed(what: str, lists: list[str], stamp: Path, install: Callable[[], bool]) -> None:
    """Install again whenever the lists of packages have changed, or the project has moved."""
    contents = b"".join((PROJECT / name).read_bytes() for name in lists)
    wanted = hashlib.sha256(contents + bytes(PROJECT)).hexdigest()
    ensure(
        what,
        lambda: stamp.exists() and stamp.read_text() == wanted,
        lambda: install() and stamp.write_text(wanted) > 0,
        fix="The cause is above; most often it is the connection.",
    )


def python_packages(job: str) -> None:
    def make_venv() -> bool:
        return succeeds(sys.executable, "-m", "venv", VENV)

    ensure(
        "a virtual environment",
        lambda: output_of(PYTHON, "-c", "import pip; print(pip)"),
        make_venv,
        lambda: from_debian(f"python3.{sys.version_info.minor}-venv") and make_venv(),
        fix="Install Python's venv module, and delete any broken .venv folder.",
    )
    pins = f"requirements/{job}.txt"
    ensure_installed(
        "the Python packages",
        ["pyproject.toml", pins],
        VENV / f"{job}.installed",
        lambda: pip("--no-compile", "--no-deps", "--requirement", pins, "--editable", "."),
    )


def node() -> None:
    def is_recent() -> bool:
        version = tuple(map(int, re.findall(r"\d+", output_of("node", "--version"))))
        return version >= OLDEST_NODE and which("npm") is not None

    ensure(
        "Node.js",
        is_recent,
        lambda: from_conda_forge("nodejs>=20"),
        lambda: from_debian("npm"),
        fix="Install Node.js 20 or newer, with npm, from nodejs.org.",
    )


def program(name: str) -> None:
    fix = f"Put {name} on the PATH: conda-forge and Homebrew both have it."
    ensure(name, lambda: which(name), lambda: from_conda_forge(name), fix=fix)


def browsers() -> None:
    def found(browser: str) -> str:
        return output_of(PYTHON, "-m", "tests.browser.installed", browser).strip()

    ensure(
        "Chromium",
        lambda: found("chromium"),
        lambda: from_debian("chromium-headless-shell"),
        lambda: from_debian("chromium"),
        lambda: succeeds(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium"),
        fix="Install Chromium or Chrome, or set CHROMIUM to its path.",
    )
    ensure(
        "Firefox",
        lambda: found("firefox"),
        lambda: from_debian("firefox-esr"),
        lambda: from_conda_forge("firefox"),
        fix="Install Firefox, or set FIREFOX to its path.",
    )
    program("geckodriver")


def linters() -> None:
    program("actionlint")
    program("shellcheck")
    ensure_installed(
        "ESLint",
        ["package-lock.json"],
        PROJECT / "node_modules" / "check.installed",
        lambda: succeeds("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"),
    )


def main(job: str) -> None:
    python_packages("site" if job == "site" else "test")
    node()
    if job == "test":
        browsers()
    elif job == "check":
        linters()


if __name__ == "__main__":
    main(sys.argv[1])

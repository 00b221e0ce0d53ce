"""Caches what the build simulates, for as long as nothing that it could depend on has changed."""

import json
import logging
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from conkers_site.folders import PACKAGE
from conkers_site.publishing.archives import core_files
from conkers_site.publishing.cache import Files, cached, digest, read_files
from conkers_site.publishing.errors import BuildError
from conkers_site.publishing.imports import imported_names, module_name

log = logging.getLogger("mkdocs.plugins.conkers")

ANSWER = "answer.json"


def ingredients(module: str, package: Files) -> Files:
    """What a module's results can depend on in a package: its imports, near and far, and data."""
    sources = {module_name(path): path for path in package if path.endswith(".py")}
    found = {path: content for path, content in package.items() if not path.endswith(".py")}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if (path := sources.pop(name, None)) is not None:
            found[path] = package[path]
            waiting += [name.rpartition(".")[0], *imported_names(package[path])]
    return found


def computed(module: str, function: str, *arguments: object, reads: Files | None = None) -> Any:
    """What one of our functions returns, by way of JSON. `reads` holds any other files it uses.

    It runs in a new process, since under `mkdocs serve` this one holds code from before the edit.
    """
    request = json.dumps([module, function, arguments])

    def make(folder: Path) -> None:
        log.info("Computing %s", module)
        command = [sys.executable, "-P", "-m", __name__, str(folder / ANSWER)]
        done = subprocess.run(command, input=request.encode(), capture_output=True)
        if done.returncode:
            raise BuildError(f"{module} failed:\n{done.stderr.decode(errors='replace')}")

    package = read_files(PACKAGE, "conkers_site/", leave_out=["project", "publishing"])
    key = digest(
        request,
        version("numpy"),
        ingredients(module, package),
        core_files(),  # All of it, since it finds formats and models by name, not by import.
        reads or {},
    )
    return json.loads((cached(f"{module}/{key}", make) / ANSWER).read_bytes())


def _answer_request(destination: Path) -> None:
    module, function, arguments = json.load(sys.stdin)
    answer = getattr(import_module(module), function)(*arguments)
    destination.write_text(json.dumps(answer, allow_nan=False), "utf-8")


if __name__ == "__main__":
    _answer_request(Path(sys.argv[1]))

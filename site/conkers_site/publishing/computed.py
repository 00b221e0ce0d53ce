"""Caches what the build simulates, for as long as nothing that it could depend on has changed."""

import json
import logging
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from conkers_site.folders import PACKAGE
from conkers_site.publishing.archives import core_files
from conkers_site.publishing.cache import Files, cached, digest, read_files
from conkers_site.publishing.imports import imported_names, module_name

log = logging.getLogger("mkdocs.plugins.conkers")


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
    """What one of our functions returns. `reads` holds any other files that it uses.

    The answer always passes through JSON, so that a first build is like a cached one.
    """

    def make(folder: Path) -> None:
        log.info("Computing %s", module)
        answer = getattr(import_module(module), function)(*arguments)
        (folder / "answer.json").write_text(json.dumps(answer, allow_nan=False), "utf-8")

    package = read_files(PACKAGE, "conkers_site/", leave_out=["project", "publishing"])
    key = digest(
        json.dumps([function, arguments, version("numpy")]),
        ingredients(module, package),
        core_files(),  # All of it, since it finds formats and models by name, not by import.
        reads or {},
    )
    return json.loads((cached(f"{module}/{key}", make) / "answer.json").read_bytes())

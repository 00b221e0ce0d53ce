"""Reads from source code which modules it imports."""

import ast
from functools import cache


def module_name(path: str) -> str:
    """The module that a file in an archive holds: `json/__init__.pyc` is `json`."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


@cache
def imported_names(source: bytes) -> frozenset[str]:
    """Each name that may be a module, in any import statement, those inside functions included."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
            names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return frozenset(names)

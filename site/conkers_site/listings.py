"""Puts the program's real source into a page, so that the help cannot drift from the code."""

import inspect
import re
from pkgutil import resolve_name
from textwrap import dedent

MARKER = re.compile(r"^<!-- conkers-source: (simcore[\w.]*) -->$", re.MULTILINE)


def insert_listings(markdown: str) -> str:
    """Replace each `<!-- conkers-source: dotted.name -->` by that object's source, in a fence."""

    def listing(marker: re.Match[str]) -> str:
        source = dedent(inspect.getsource(resolve_name(marker[1])))
        return f"````python\n{source}````"

    return MARKER.sub(listing, markdown)

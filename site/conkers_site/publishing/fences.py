"""Finds the fenced `conkers` blocks in a page of Markdown."""

import re
from collections.abc import Callable
from typing import NamedTuple

# A fence may be indented, as it is in a list or an admonition.
OPENING = re.compile(r"(?P<indent>[ \t]*)(?P<fence>`{3,}(?!.*`)|~{3,})[ \t]*(?P<language>[^\s]*).*")


class Fence(NamedTuple):
    text: str
    line: int  # Of the opening fence, counting from 1.
    closed: bool


def replace_fences(markdown: str, replacement: Callable[[Fence], str]) -> str:
    """Swap each block for a paragraph. One that is shown inside another fence is left as it is."""
    lines = markdown.split("\n")
    result = []
    start = 0
    while start < len(lines):
        opening = OPENING.fullmatch(lines[start])
        if not opening:
            result.append(lines[start])
            start += 1
            continue
        indent, fence = opening["indent"], opening["fence"]
        closing = re.compile(rf"[ \t]*{fence}+\s*")
        after = range(start + 1, len(lines))
        end = next((n for n in after if closing.fullmatch(lines[n])), len(lines))
        if opening["language"] == "conkers":
            text = "".join(line.removeprefix(indent) + "\n" for line in lines[start + 1 : end])
            result += ["", indent + replacement(Fence(text, start + 1, end < len(lines))), ""]
        else:
            result += lines[start : end + 1]
        start = end + 1
    return "\n".join(result)

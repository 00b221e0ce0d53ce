"""`python -m tests.refresh_manual [PAGE...]` rewrites any example's output that is out of date."""

import sys
import textwrap
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.manual import pages_with_examples, run_fences


def refresh(page):
    text = page.read_text()
    with TemporaryDirectory() as folder, chdir(folder):
        stale = [
            (fence, examples)
            for fence, examples in run_fences(text)
            if not all(example.holds() for example in examples)
        ]
    for fence, examples in reversed(stale):
        body = "".join(e.source + (e.shown if e.holds() else e.found) for e in examples)
        text = text[: fence.start(4)] + textwrap.indent(body, fence[1]) + text[fence.end(4) :]
    if stale:
        page.write_text(text)
        print(f"{page.name}: rewrote {len(stale)} of its examples")


if __name__ == "__main__":
    for page in [Path(name) for name in sys.argv[1:]] or pages_with_examples():
        refresh(page)

"""Finds and runs the examples on a page of the manual.

A fence with `title="club.toml"` writes that file, a `console` fence runs its `$` lines, and a
`pycon` fence is a doctest. In the output shown, `...` stands for any text.
"""

import doctest
import io
import os
import re
import subprocess
import sys
import textwrap
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
TITLE = re.compile(r'title="([^"]+)"')
CHECKER = doctest.OutputChecker()
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Example(NamedTuple):
    source: str
    shown: str
    found: str

    def holds(self):
        shown = self.shown.replace("<BLANKLINE>", "")
        return CHECKER.check_output(shown, self.found, FLAGS)


def pages_with_examples():
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    return [page for page in pages if re.search("```(console|pycon)", page.read_text())]


def run_fences(text):
    """Yields each fence that runs, with its examples. Files go into the current folder."""
    names = {}
    for fence in FENCE.finditer(text):
        language, title, body = fence[2], TITLE.search(fence[3]), textwrap.dedent(fence[4])
        if language == "console":
            yield fence, [_run_command(*step) for step in _commands(body)]
        elif language == "pycon":
            steps = doctest.DocTestParser().get_examples(body)
            yield fence, [_run_python(step, names) for step in steps]
        elif title:
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(body)


def _commands(body):
    return re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE)


def _run_command(command, shown):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        shell=True,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    )
    return Example(f"$ {command}\n", shown, done.stdout)


def _run_python(step, names):
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(step.source, "<manual>", "single"), names)
    first, *rest = step.source.splitlines()
    source = "".join([f">>> {first}\n", *(f"... {line}\n" for line in rest)])
    return Example(source, step.want, printed.getvalue())

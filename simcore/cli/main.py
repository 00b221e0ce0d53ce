"""The entry point: finds the subcommand, and turns what can go wrong into an exit code."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from simcore.base.errors import InputError
from simcore.base.printable import harmless

# Modules of this package, each with an `add_parser`, in the order in which the help lists them.
COMMANDS = (
    "simulate",
    "play",
    "odds",
    "standings",
    "next",
    "crosstable",
    "export",
    "preset",
    "ratings",
    "backtest",
    "fit",
    "plan",
    "compare",
    "sweep",
    "bracket",
)
FAILED, BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 1, 2, 130, 141
# With Python's own 700, looking for garbage among a large event's games takes a third of the time.
OBJECTS_BETWEEN_COLLECTIONS = 200_000


class ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Too slow to load for every command.

        print(f"conkers {version('conkers-lab')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="conkers",
        description="A tournament lab: forecasts, standings, formats and brackets.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="show the version and exit")
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        import_module(f"simcore.cli.{name}").add_parser(subcommands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """With no `argv`, this is the program itself, and Ctrl-C ends the process."""
    # Python sets a standard stream to None if it was closed, as by `>&-`.
    sys.stderr = sys.stderr or io.StringIO()
    if not sys.stdout:
        fix = f"To discard the result, send it to {os.devnull}."
        print(f"conkers: standard output is closed. {fix}", file=sys.stderr)
        return FAILED
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the terminal's encoding.
    if argv is None:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        arguments = build_parser().parse_args(argv)
        arguments.run_command(arguments)
        sys.stdout.flush()
        if argv is None:
            gc.freeze()  # The process is about to end, and need not tidy its objects away.
    except InputError as error:
        print(harmless(str(error)), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        if argv is None:
            _exit_at_once(INTERRUPTED)
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output again at exit, which might fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        print(f"conkers: {error}", file=sys.stderr)
        return FAILED
    return 0


def _exit_at_once(code: int) -> NoReturn:
    """An ordinary exit would wait for every thread to finish its batch of compiled runs."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(code)

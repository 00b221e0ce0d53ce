"""`conkers-site`: build the site into a folder, or build it and serve it on this machine."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from conkers_site.folders import PROJECT
from conkers_site.publishing.cache import read_files
from conkers_site.publishing.destination import deliver
from conkers_site.publishing.errors import BuildError
from conkers_site.publishing.pyodide import fetch_pyodide
from conkers_site.publishing.server import SiteServer


def run_mkdocs(folder: Path) -> None:
    """Build the site. MkDocs empties the folder first, so it must be one of our own."""
    fetch_pyodide()  # What most often fails, and MkDocs would bury the reason.
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # MkDocs is pinned, so it does not apply.
    from mkdocs.commands import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    try:
        build.build(load_config(str(PROJECT / "mkdocs.yml"), site_dir=str(folder)))
    except MkDocsException as error:
        raise BuildError(f"The site was not built. {error.message}") from error


def build(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder}: this is a file. Name a folder for the site.")
    with TemporaryDirectory(prefix="conkers-site-") as scratch:
        run_mkdocs(Path(scratch))
        deliver(read_files(Path(scratch)), folder)
    print(f"The site is in {folder}")


def serve(port: int) -> None:
    with TemporaryDirectory(prefix="conkers-site-") as scratch:
        try:
            server = SiteServer(Path(scratch), port)
        except OSError as error:
            fix = "Choose another with --port."
            raise BuildError(f"Port {port} cannot be used: {error.strerror}. {fix}") from error
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
        with server:
            run_mkdocs(Path(scratch))
            print(f"The site is at {server.url} (Ctrl-C stops it)", flush=True)
            server.serve_forever()


def port_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Use a number from 0 to 65535.")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="conkers-site", description="Build or serve the site.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("serve", help="build the site and serve it on this machine").add_argument(
        "--port", type=port_number, default=8000, help="8000 unless given; 0 takes any free port"
    )
    commands.add_parser("build", help="write the site, ready for any static host").add_argument(
        "folder", type=Path, metavar="DIR", help="other files in it are left alone"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = make_parser().parse_args(arguments)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mkdocs.plugins.conkers").setLevel(logging.INFO)
    try:
        if options.command == "build":
            build(options.folder)
        else:
            serve(options.port)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"{error.filename or 'conkers-site'}: {error.strerror}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0

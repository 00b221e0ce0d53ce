"""Keeps the slow parts of a build, each under a digest of all that it was made from."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

# The contents of files, by their paths with forward slashes.
Files = dict[str, bytes]


KEPT_UNUSED_SECONDS = 14 * 24 * 3600


def cache_folder() -> Path:
    return Path(os.environ.get("CONKERS_CACHE") or user_cache_path("conkers-lab")).absolute()


def digest(*parts: bytes | str | Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = digest(*(item for name in sorted(part) for item in (name, part[name])))
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:16]


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The folder of this name, which `make` fills if need be. It is whole or it is absent.

    One named KIND/KEY is dropped once it has long gone unused.
    """
    folder = cache_folder() / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as scratch:
            unfinished = Path(scratch) / "made"
            unfinished.mkdir()
            make(unfinished)
            try:
                unfinished.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build got there first.
                    raise
        if "/" in name:
            drop_unused(folder.parent)
    with suppress(OSError):  # A cache that cannot be written to can still be read.
        os.utime(folder)
    return folder


def drop_unused(kind: Path) -> None:
    for folder in kind.iterdir():
        with suppress(OSError):  # Another build may be doing the same.
            if time.time() - folder.stat().st_mtime > KEPT_UNUSED_SECONDS:
                shutil.rmtree(folder)


def read_files(folder: Path, prefix: str = "", leave_out: Iterable[str] = ()) -> Files:
    """Everything under a folder, but for the names in it to leave out, hidden files and caches."""
    unwanted = set(leave_out)
    files = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        hidden = any(part.startswith(".") or part == "__pycache__" for part in parts)
        if path.is_file() and not hidden and parts[0] not in unwanted:
            files[prefix + "/".join(parts)] = path.read_bytes()
    return files


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)

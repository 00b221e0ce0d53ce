"""Puts a built site in a folder that may hold other things, and leaves those things alone."""

import json
from pathlib import Path

from conkers_site.publishing.cache import Files, digest, write_files
from conkers_site.publishing.errors import BuildError

# What the last build wrote: a digest of each file, by path.
RECORD = ".conkers-site.json"


def written_before(folder: Path) -> set[str]:
    """The files that an earlier build wrote, and that nobody has changed since."""
    try:
        record = dict(json.loads((folder / RECORD).read_text("utf-8"))["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return set()
    return {
        name
        for name, written in record.items()
        if (path := folder / name).is_file()
        and path.resolve().is_relative_to(folder.resolve())
        and digest(path.read_bytes()) == written
    }


def in_the_way(folder: Path, name: str, content: bytes) -> bool:
    path = folder / name
    if any((folder / parent).is_file() for parent in Path(name).parents):
        return True
    if path.is_file():
        return path.read_bytes() != content
    return path.exists() or path.is_symlink()


def deliver(site: Files, folder: Path) -> None:
    """Write the site, and remove what is left of the last one. Nothing else is touched."""
    ours = written_before(folder)
    blocked = [name for name in site if name not in ours and in_the_way(folder, name, site[name])]
    if blocked:
        more = f" and {len(blocked) - 1} more" if len(blocked) > 1 else ""
        raise BuildError(
            f"{folder}: the site would overwrite {blocked[0]}{more}, which conkers-site did not "
            "write, or which has been changed since. Move what is in the way, or choose another "
            "folder. Nothing was written."
        )
    # Pages go last, so that a folder being served never has a page without its scripts.
    write_files(folder, dict(sorted(site.items(), key=lambda file: file[0].endswith(".html"))))
    record = {"version": 1, "files": {name: digest(content) for name, content in site.items()}}
    (folder / RECORD).write_text(json.dumps(record, indent=0), "utf-8")
    for name in ours - site.keys():
        (folder / name).unlink()
        for parent in list(Path(name).parents)[:-1]:
            if (folder / parent).is_symlink() or any((folder / parent).iterdir()):
                break
            (folder / parent).rmdir()

"""Packs the Python that the browser runs, so that it starts on as little as it can.

Pyodide spends most of its start compiling the standard library. So the library is shipped as
bytecode, and in six archives: what the first conker game needs, what the other tools need, what
a spreadsheet needs, what a calendar needs, what tells a file's encoding, and the rest. The worker
waits for the first alone.
"""

import json
import re
import zlib
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from conkers_site.folders import PACKAGE, TEMPLATES
from conkers_site.live.on_demand import INDEX, WANTED_SOON
from conkers_site.publishing import pyodide
from conkers_site.publishing.cache import Files, cached, digest, read_files, write_files
from conkers_site.publishing.imports import imported_names, module_name
from simcore.base.text import ENCODINGS

# Pure-Python packages that Pyodide lacks, taken from the build's own environment.
BORROWED = (
    *("jinja2", "markupsafe", "openpyxl", "et_xmlfile", "chardet"),
    *("icalendar", "dateutil", "tzdata"),
)

BUILD_ONLY = ("command.py", "plugin.py", "project", "publishing", "reports")

FIRST_GAME = (
    "conkers_site.live.on_demand",
    "conkers_site.live.dispatch",
    "conkers_site.live.table",
    "simcore.models.strength",
    "encodings.cp437",  # Opening any zip file may call for it, so it cannot wait in one.
)
LIBRARY = "library"  # The parcel that holds the first archive, and its name there.
SPREADSHEETS = ("openpyxl",)
CALENDARS = ("icalendar", "tzdata.zoneinfo")
DETECTOR = "chardet"
# It imports these only as it runs, when a trace of its imports has ended.
CODECS = tuple(f"encodings.{name.replace('-', '_')}" for name in ENCODINGS)


class Packed(NamedTuple):
    """Each by its stage."""

    parcels: Files  # Our own files, which become real files in the worker, and the first archive.
    archives: Files  # Zip files of other people's modules.


def package_folder(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is not installed"
    return Path(spec.origin).parent


def core_files(*leave_out: str) -> Files:
    """All of simcore but its command line, and any other folders named."""
    return read_files(package_folder("simcore"), "simcore/", leave_out=["cli", *leave_out])


def own_files() -> Files:
    """What we send to the browser, laid out as in a checkout."""
    return {
        **core_files("library", "sweeps"),
        **read_files(PACKAGE, "site/conkers_site/", leave_out=BUILD_ONLY),
        **read_files(TEMPLATES, "site/templates/", leave_out=["reports"]),
    }


def zipped(files: Files, compression: int = ZIP_DEFLATED) -> bytes:
    """A zip file with no dates in it, so that the same files always give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], compression)
    return buffer.getvalue()


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def compiled_library() -> Path:
    """A folder with source.zip and bytecode.zip, of the standard library and what we borrow."""
    stock = pyodide.fetch_pyodide() / pyodide.STANDARD_LIBRARY
    borrowed: Files = {}
    for name in BORROWED:
        borrowed |= read_files(package_folder(name), f"{name}/", leave_out=["tests"])

    def make(folder: Path) -> None:
        files = unzipped(stock) | borrowed
        sources = {name: content for name, content in files.items() if name.endswith(".py")}
        (folder / "source.zip").write_bytes(zipped(sources, ZIP_STORED))
        pyodide.run_inside("compile_library.py", folder, stock)

    recipe = (pyodide.INSIDE / "compile_library.py").read_bytes()
    return cached(f"conkers-library/{digest(pyodide.VERSION, borrowed, recipe)}", make)


def trace(sources: Files, library: Path) -> tuple[Files, dict[str, list[str]]]:
    """The bytecode of our sources, and the modules that are loaded by the end of each stage."""
    mentioned = {name for source in sources.values() for name in imported_names(source)}
    apart = ("simcore", "conkers_site", *SPREADSHEETS, "icalendar", DETECTOR)
    others = (name for name in mentioned if not name.startswith(apart))
    stages = {
        "start": FIRST_GAME,
        "later": [*WANTED_SOON, *sorted(others)],
        "encodings": [DETECTOR, *CODECS, "importlib.resources.readers", "importlib.readers"],
        "xlsx": SPREADSHEETS,
        "calendar": CALENDARS,
    }

    def make(folder: Path) -> None:
        write_files(folder, sources | {"stages.json": json.dumps(stages).encode()})
        pyodide.run_inside("trace_imports.py", folder, library / "bytecode.zip")

    recipe = read_files(pyodide.INSIDE)
    key = digest(library.name, sources, json.dumps(stages), recipe)
    folder = cached(f"conkers-traces/{key}", make)
    bytecode = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.pyc")}
    return bytecode, json.loads((folder / "loaded.json").read_text("utf-8"))


def split_library(library: Path, loaded: dict[str, list[str]]) -> Path:
    """A folder with each stage's archive, and the index that says where each module is."""

    def make(folder: Path) -> None:
        left = unzipped(library / "bytecode.zip")
        stages: dict[str, Files] = {}
        for stage, modules in loaded.items():
            wanted = set(modules)
            stages[stage] = {n: left.pop(n) for n in list(left) if module_name(n) in wanted}
        # Source is the smaller download, and little of the rest is ever compiled.
        sources = unzipped(library / "source.zip")
        stages["rest"] = {name: sources[name] for name in sources if f"{name}c" in left}
        index = {stage: sorted(map(module_name, files)) for stage, files in stages.items()}
        del index["start"]
        models = read_files(package_folder(DETECTOR), f"{DETECTOR}/")
        stages["encodings"] |= {
            name: data for name, data in models.items() if name.endswith(".bin")
        }
        # The one time zone that a calendar's library must have, for its time stamps.
        utc = "tzdata/zoneinfo/UTC"
        stages["calendar"][utc] = (package_folder("tzdata").parent / utc).read_bytes()
        (folder / INDEX).write_text(json.dumps(index), "utf-8")
        # A browser inflates a parcel far sooner than Python, just started, would a zip file.
        first = zipped(stages.pop("start"), ZIP_STORED)
        (folder / LIBRARY).write_bytes(parcel({LIBRARY: first}))
        write_files(folder, {f"{stage}.zip": zipped(files) for stage, files in stages.items()})

    ours = ("simcore", "conkers_site")
    others = [[name for name in names if not name.startswith(ours)] for names in loaded.values()]
    recipe = Path(__file__).read_bytes()
    return cached(f"conkers-archives/{digest(library.name, json.dumps(others), recipe)}", make)


def parcel(files: Files) -> bytes:
    """Files in a form that the worker unpacks without Python: see app/downloads.js."""
    names = sorted(files)
    lengths = json.dumps({name: len(files[name]) for name in names}).encode()
    return zlib.compress(b"".join([lengths, b"\n", *(files[name] for name in names)]))


def pack_python() -> Packed:
    files = own_files()
    library = compiled_library()
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    bytecode, loaded = trace(sources, library)
    split = read_files(split_library(library, loaded))
    files[INDEX] = split.pop(INDEX)
    later: Files = {}
    for path, content in bytecode.items():
        source = re.sub(r"^site/|__pycache__/|\.[^./]+(?=\.pyc$)", "", path)
        (files if module_name(source) in loaded["start"] else later)[path] = content
    return Packed(
        {"start": parcel(files), "later": parcel(later), LIBRARY: split.pop(LIBRARY)},
        {name.removesuffix(".zip"): content for name, content in split.items()},
    )

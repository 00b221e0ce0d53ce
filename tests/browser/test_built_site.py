"""What the build writes, beyond the pages."""

import re
import zlib
from io import BytesIO
from zipfile import ZipFile


def test_each_licence_that_is_listed_is_shipped(site_folder):
    folder = site_folder / "assets/conkers/licences"
    listed = re.findall(r"\S+\.txt$", (folder / "README.txt").read_text(), re.MULTILINE)
    assert sorted([*listed, "README.txt"]) == sorted(path.name for path in folder.iterdir())
    assert [name for name in listed if "copyright" not in (folder / name).read_text().lower()] == []


def test_python_starts_on_bytecode_alone_and_without_the_templating(site_folder):
    parcel = next(site_folder.glob("assets/conkers/python/library-*.bin")).read_bytes()
    with ZipFile(BytesIO(zlib.decompress(parcel).partition(b"\n")[2])) as archive:
        names = archive.namelist()
    assert "dataclasses.pyc" in names
    assert [name for name in names if not name.endswith(".pyc") or "jinja2" in name] == []

import json

import pytest

from conkers_site.publishing.cache import digest, read_files, write_files
from conkers_site.publishing.destination import RECORD, deliver
from conkers_site.publishing.errors import BuildError

OLD = {"index.html": b"old", "assets/1/main.js": b"one", "gone/index.html": b"gone"}
NEW = {"index.html": b"new", "assets/2/main.js": b"two"}


def test_a_new_site_replaces_the_old_and_nothing_else(tmp_path):
    theirs = {"CNAME": b"club.example", "gone/photo.jpg": b"photo", "assets/badge.svg": b"badge"}
    deliver(OLD, tmp_path)
    write_files(tmp_path, theirs)
    deliver(NEW, tmp_path)
    assert read_files(tmp_path) == NEW | theirs
    assert not (tmp_path / "assets/1").exists()


def test_an_old_file_that_was_edited_is_kept(tmp_path):
    deliver(OLD, tmp_path)
    (tmp_path / "gone/index.html").write_bytes(b"my own words")
    deliver(NEW, tmp_path)
    assert read_files(tmp_path) == NEW | {"gone/index.html": b"my own words"}


@pytest.mark.parametrize("name", ["index.html", "index.html/notes.txt", "assets"])
def test_nothing_is_written_if_someone_elses_file_is_in_the_way(tmp_path, name):
    write_files(tmp_path, {name: b"mine"})
    with pytest.raises(BuildError, match="would overwrite"):
        deliver(NEW, tmp_path)
    assert read_files(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("record", ["", "[]", '{"files": 3}', '{"files": {"a": []}}'])
def test_a_damaged_record_deletes_nothing(tmp_path, record):
    write_files(tmp_path, {RECORD: record.encode(), "a": b"mine"})
    deliver(NEW, tmp_path)
    assert read_files(tmp_path) == NEW | {"a": b"mine"}


def test_a_record_cannot_reach_outside_the_folder(tmp_path):
    record = json.dumps({"files": {"../diary.txt": digest(b"mine")}}).encode()
    write_files(tmp_path, {"diary.txt": b"mine", f"site/{RECORD}": record})
    deliver(NEW, tmp_path / "site")
    assert (tmp_path / "diary.txt").read_bytes() == b"mine"

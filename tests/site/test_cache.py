import os

import pytest

from conkers_site.publishing.cache import cached, digest, read_files
from conkers_site.publishing.computed import computed, ingredients
from conkers_site.publishing.errors import BuildError


def test_work_is_done_once_and_a_failure_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("CONKERS_CACHE", str(tmp_path))

    def fail(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("thing", fail)
    cached("thing", lambda folder: (folder / "whole").touch())
    cached("thing", fail)
    assert read_files(tmp_path) == {"thing/whole": b""}


def test_what_has_long_gone_unused_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setenv("CONKERS_CACHE", str(tmp_path))
    for name in ("kind/used", "kind/unused"):
        os.utime(cached(name, lambda folder: None), (0, 0))
        cached("kind/used", lambda folder: None)
    cached("kind/new", lambda folder: None)
    assert sorted(path.name for path in (tmp_path / "kind").iterdir()) == ["new", "used"]


def test_a_computation_that_fails_stops_the_build_with_its_reason():
    with pytest.raises(BuildError, match="has no attribute 'absent'"):
        computed("conkers_site.folders", "absent")


def test_a_digest_knows_where_its_parts_end():
    assert len({digest("ab", "c"), digest("a", "bc"), digest({"ab": b"c"}), digest("abc")}) == 4


def test_a_report_depends_on_what_it_imports_near_or_far_and_on_data():
    used = {
        "lab/__init__.py": b"",
        "lab/reports/__init__.py": b"",
        "lab/reports/tennis.py": b"from lab.reports import fields",
        "lab/reports/fields.py": b"def later():\n    from lab.examples import CLUB",
        "lab/examples.py": b"import lab.reports.tennis",
        "lab/timings.json": b"{}",
    }
    unused = {"lab/reports/ladders.py": b"import lab.examples", "lab/views.py": b""}
    assert ingredients("lab.reports.tennis", used | unused) == used

import os
import socket

import pytest

from conkers_site.command import main


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONKERS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def with_npm(tmp_path, monkeypatch, script):
    (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")


def test_a_missing_node_is_said_plainly(tmp_path, monkeypatch, capsys, empty_cache):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["build", str(tmp_path / "site")]) == 2
    assert "needs Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_pyodide_with_the_wrong_digest_is_not_kept(tmp_path, monkeypatch, capsys, empty_cache):
    with_npm(tmp_path, monkeypatch, 'echo other > "pyodide-${3#*@}.tgz"')
    assert main(["build", str(tmp_path / "site")]) == 2
    assert "expected SHA-512" in capsys.readouterr().err
    assert list(empty_cache.iterdir()) == []


def test_what_npm_says_is_passed_on(tmp_path, monkeypatch, capsys, empty_cache):
    with_npm(tmp_path, monkeypatch, "echo no network >&2; exit 1")
    assert main(["build", str(tmp_path / "site")]) == 2
    assert "could not fetch Pyodide:\nno network" in capsys.readouterr().err


def test_a_file_is_not_taken_for_a_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["build", str(tmp_path / "notes")]) == 2
    assert "this is a file" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_port_in_use_is_refused_before_building(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "Choose another with --port" in capsys.readouterr().err


@pytest.mark.parametrize("port", ["eighty", "-1", "65536"])
def test_an_impossible_port_is_refused(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--port", port])
    assert "is not a port" in capsys.readouterr().err

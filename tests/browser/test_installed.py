"""The package, installed away from the checkout, from a wheel and from a git address."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conkers_site.folders import PROJECT
from conkers_site.publishing.cache import read_files
from tests.browser.visiting import first_game

pytestmark = pytest.mark.own_python

SOURCES = ("LICENSE", "README.md", "docs", "mkdocs.yml", "pyproject.toml", "simcore", "site")
QUIETLY = ("--quiet", "--disable-pip-version-check", "--no-deps", "--no-build-isolation")


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The project as it now stands, committed or not, in a repository of its own."""
    folder = tmp_path / "repository"
    folder.mkdir()
    for name in (*SOURCES, ".gitignore"):
        (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(
            PROJECT / name, folder / name
        )
    git = ("git", "-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "--all"], ["commit", "--message", "Start"]):
        run(*git, *step, folder=folder)
    return folder


def install(requirement, repository):
    """A new environment's commands. It borrows our libraries, but cannot see our checkout."""
    home = repository.parent
    run(sys.executable, "-m", "venv", "--without-pip", "venv", folder=home)
    libraries = Path(pytest.__file__).parents[1]
    (next(home.glob("venv/lib/*/site-packages")) / "borrowed.pth").write_text(str(libraries))
    python = home / "venv/bin/python"
    run(python, "-m", "pip", "install", *QUIETLY, "--ignore-installed", requirement, folder=home)
    shutil.rmtree(repository)
    where = run(
        python, "-c", "import conkers_site, simcore; print(conkers_site, simcore)", folder=home
    )
    assert where.count(str(home / "venv")) == 2

    (home / "club.toml").write_text("[players]\nAnn = 1\nBob = 0\n")
    answer = run(home / "venv/bin/conkers", "simulate", "club.toml", "--json", folder=home)
    assert [player["win"] for player in json.loads(answer)["players"]] == [1, 0]
    return home / "venv/bin"


@pytest.mark.extended
def test_a_wheel_builds_the_same_site_as_the_checkout(repository, tmp_path, site_folder):
    run(sys.executable, "-m", "pip", "wheel", *QUIETLY, repository, folder=tmp_path)
    commands = install(next(tmp_path.glob("*.whl")), repository)
    (tmp_path / "public").mkdir()
    (tmp_path / "public/CNAME").write_text("club.example")
    run(commands / "conkers-site", "build", "public", folder=tmp_path)
    built = read_files(tmp_path / "public")
    assert built.pop("CNAME") == b"club.example"
    expected = read_files(site_folder)
    assert built.keys() == expected.keys()
    assert [
        name for name in built if name.endswith(".html") and built[name] != expected[name]
    ] == []


@pytest.mark.extended
def test_an_install_from_git_serves_the_site(repository, tmp_path, new_page):
    commands = install(f"git+{repository.as_uri()}", repository)
    command = [commands / "conkers-site", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            page = new_page(base_url=url)
            page.goto("")
            first_game(page)
            page.close()
        finally:
            server.terminate()

import re

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from conkers_site.publishing.blocks import Source, take_out_blocks
from conkers_site.publishing.cache import write_files
from conkers_site.publishing.fences import replace_fences

CLUB = "[players]\nAnn = 3\nBob = 1\n"


def found_in(markdown):
    found = []
    replace_fences(markdown, lambda fence: found.append(fence[:2]) or "")
    return found


@pytest.mark.parametrize(
    ("markdown", "blocks"),
    [
        ("Words\n```conkers\na = 1\n```\nMore", [("a = 1\n", 2)]),
        ("~~~ conkers\na = 1\n~~~\n\n````conkers\n```\n````", [("a = 1\n", 1), ("```\n", 5)]),
        ("!!! note\n\n    ```conkers\n    a = 1\n\n    b = 2\n    ```", [("a = 1\n\nb = 2\n", 3)]),
        ("````markdown\n```conkers\na = 1\n```\n````", []),
        ("```conkers``` opens a block.\n```toml\na = 1\n```", []),
        ("```conkers-site\na = 1\n```", []),
    ],
)
def test_blocks_are_found_and_examples_of_them_are_not(markdown, blocks):
    assert found_in(markdown) == blocks


@pytest.fixture
def build_club(tmp_path, monkeypatch):
    def build_with(page, **others):
        files = {"mkdocs.yml": "site_name: Club\nplugins: [conkers]", "docs/news/index.md": page}
        files |= {f"docs/news/{name}.csv": text for name, text in others.items()}
        write_files(tmp_path, {name: text.encode() for name, text in files.items()})
        monkeypatch.chdir(tmp_path)
        build(load_config("mkdocs.yml"))
        return tmp_path / "site"

    return build_with


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (f"# News\n\n```conkers\n{CLUB}[format]\ngams = 3\n```", '8: unknown key "gams". Did you'),
        (f"---\ntitle: News\n---\n\n```conkers\n{CLUB}Cy = -1\n```", "9: .*Cy"),
        (f"# News\r\n\r\n```conkers\r\n{CLUB}Cy = \r\n```", "7: "),
        (f"\n\n```conkers\n{CLUB}[format]\nkind = 'swiss'\nrounds = 9\n```", "9: .*rounds"),
        ("# News\n\n```conkers\nplayers = 'absent.csv'\n```", "4: .*absent.csv"),
        ("# News\n\n```conkers\n```", "3: no players"),
        (f"# News\n\n```conkers\n{CLUB}", "3: this block is never closed"),
    ],
)
def test_a_mistake_names_the_page_and_the_line(build_club, caplog, page, message):
    with pytest.raises(Abort):
        build_club(page)
    assert re.search(f"docs/news/index.md:{message}", caplog.text)


def test_a_mistake_in_a_named_file_names_the_block_too(build_club, caplog):
    with pytest.raises(Abort):
        build_club("```conkers\nplayers = 'club.csv'\n```", club="name,rating\nAnn,3\nBob,-1\n")
    assert re.search(r"club.csv:3: .*docs/news/index.md:1", caplog.text)


@pytest.mark.parametrize(
    ("scenario", "answer"),
    [
        ("[players]\nAnn = 1\nBob = 1\nCy = 0", "Ann and Bob are too close to call."),
        (
            f"results = [{{first = 'Ann', second = 'Bob', result = '0-1'}}]\n{CLUB}",
            "Bob has clinched the title.",
        ),
        (
            f"{CLUB}[format]\nkind = 'bracket'\ntext = '*A1 - -'",
            "Ann has the best chance of qualifying, at 7",
        ),
    ],
)
def test_the_answer_claims_what_the_figures_support(tmp_path, scenario, answer):
    _, [view] = take_out_blocks(
        f"```conkers\n{scenario}\n```", Source("news.md", tmp_path, 0, None)
    )
    assert answer in view.replace("Bob and Ann", "Ann and Bob")


def test_a_site_with_no_block_is_left_as_it_was(build_club):
    site = build_club("# News")
    assert not (site / "assets").exists()
    assert "conkers" not in (site / "news/index.html").read_text()

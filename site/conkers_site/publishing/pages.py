"""What the build adds to a page: its tools' first views, and the app's scripts and styles."""

import re
from collections.abc import Iterable

from conkers_site.folders import TEMPLATES
from conkers_site.publishing.cache import read_files
from conkers_site.publishing.computed import computed
from conkers_site.publishing.release import STYLES, Release

TOOL = re.compile(r"<!--\s*conkers-tool:\s*([a-z_]+)\s*-->")

# These sit in pages that are mostly read, so Python waits until the reader asks for it.
WITHIN_PROSE = {"block", "race"}


def first_view(tool: str) -> str:
    templates = read_files(TEMPLATES, leave_out=["reports"])
    view = computed(f"conkers_site.live.{tool}", "first_view", reads=templates)
    return f'<div data-tool="{tool}" data-search-exclude>{view}</div>'


def insert_tools(html: str) -> str:
    """Replace each `<!-- conkers-tool: NAME -->`, so that it shows before Python has loaded."""
    return TOOL.sub(lambda marker: first_view(marker[1]), html)


def add_to_head(html: str, tags: Iterable[str]) -> str:
    return html.replace("</head>", "\n".join([*tags, "</head>"]), 1)


def app_tags(release: Release, root: str, scripts: Iterable[str]) -> list[str]:
    """The tags that load the app. `root` leads from the page to the site's root."""
    return [
        f'<link rel="stylesheet" href="{root}{release.path(STYLES)}">',
        *(f'<script type="module" src="{root}{release.path(s)}"></script>' for s in scripts),
    ]


def start_early(html: str, release: Release, root: str) -> str:
    """Start Python ahead of the theme's stylesheets and scripts, on a page that has a tool."""
    if set(re.findall(r'<div data-tool="(\w+)"', html)) <= WITHIN_PROSE:
        return html
    tags = (
        f'<script type="module" async data-starts-python src="{root}{release.path("early.js")}">'
        "</script>"
        f'<link rel="modulepreload" href="{root}{release.path("python.js")}">'
    )
    return html.replace("<title>", f"{tags}<title>", 1)

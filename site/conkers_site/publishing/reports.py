"""The reports: figures computed once and cached, then worded afresh by each build."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import yaml

from conkers_site.folders import TEMPLATES
from conkers_site.links import live_link
from conkers_site.publishing.computed import computed
from conkers_site.views import render

SUFFIX = ".md.j2"


class Written(NamedTuple):
    name: str
    topic: str
    title: str
    answer: str
    markdown: str

    @property
    def file_name(self) -> str:
        return f"{self.name.replace('_', '-')}.md"


def report_names() -> list[str]:
    return sorted(p.name.removesuffix(SUFFIX) for p in (TEMPLATES / "reports").glob(f"*{SUFFIX}"))


def write_report(name: str) -> Written:
    def link(*arguments: Any, **keywords: Any) -> str:
        return "../../" + live_link(*arguments, **keywords)

    figures = computed(f"conkers_site.reports.{name}", "compute")
    markdown = render(f"reports/{name}{SUFFIX}", live_link=link, **figures).lstrip()
    front = yaml.safe_load(markdown.split("---\n")[1])
    return Written(name, front["topic"], front["title"], front["description"], markdown)


def write_reports() -> list[Written]:
    # Two at a time, since each spends much of its time compiling, on one core.
    with ThreadPoolExecutor(2) as pool:
        return sorted(pool.map(write_report, report_names()), key=lambda r: (r.topic, r.title))


def write_index(reports: list[Written]) -> str:
    return render(f"reports/kit/index{SUFFIX}", reports=reports)

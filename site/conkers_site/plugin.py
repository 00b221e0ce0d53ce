"""The MkDocs plugins: thin adapters over the plain functions in publishing/."""

from pathlib import Path
from typing import Any

from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from conkers_site.listings import insert_listings
from conkers_site.publishing import pages, reports
from conkers_site.publishing.cache import write_files
from conkers_site.publishing.errors import BuildError
from conkers_site.publishing.offline import add_service_worker
from conkers_site.publishing.policy import add_policy
from conkers_site.publishing.release import Release, make_release


def root_from(page: Page) -> str:
    return get_relative_url("", page.url).rstrip("/") + "/"


class Options(Config):
    """There are none."""


class ConkersPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    """`conkers`, for any MkDocs site: turns fenced `conkers` blocks into live reports."""

    _release: Release | None = None

    @property
    def release(self) -> Release:
        try:
            self._release = self._release or make_release()
        except BuildError as error:
            raise PluginError(str(error)) from error
        return self._release

    def on_pre_build(self, **_: Any) -> None:
        self._release = None

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        write_files(Path(config.site_dir), self.release.files)


class SitePlugin(ConkersPlugin):
    """`conkers-site`, for our own site: adds the tools, the reports and working offline."""

    # `mkdocs serve` adds a script to reload on each edit, and that needs every page to be fresh.
    reloading = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.reloading = command == "serve"

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        _ = self.release  # A missing Node is better reported before the reports than after.
        written = reports.write_reports()
        index = reports.write_index(written)
        files.append(File.generated(config, "reports/index.md", content=index))
        section = next(entry["Reports"] for entry in config.nav or () if "Reports" in entry)
        for report in written:
            path = f"reports/{report.file_name}"
            files.append(File.generated(config, path, content=report.markdown))
            section.append(path)
        return files

    def on_page_markdown(self, markdown: str, /, **_: Any) -> str:
        return insert_listings(markdown)

    def on_page_content(self, html: str, /, **_: Any) -> str:
        return pages.insert_tools(html)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        root = root_from(page)
        scripts = ["navigation.js", "main.js", *([] if self.reloading else ["offline.js"])]
        tags = pages.app_tags(self.release, root, scripts)
        tags.append(f'<meta name="conkers-release" content="{self.release.name}">')
        return pages.start_early(pages.add_to_head(output, tags), self.release, root)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        super().on_post_build(config=config)
        if not self.reloading:
            add_policy(Path(config.site_dir))
            add_service_worker(Path(config.site_dir), self.release.name)

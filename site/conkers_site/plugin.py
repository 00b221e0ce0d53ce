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
from conkers_site.publishing import pages
from conkers_site.publishing.errors import BuildError
from conkers_site.publishing.policy import content_policy, with_policy
from conkers_site.publishing.release import Release, make_release


def root_from(page: Page) -> str:
    return get_relative_url("", page.url).rstrip("/") + "/"


class Options(Config):
    """There are none."""


class ConkersPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    """`conkers`, for any MkDocs site: turns fenced `conkers` blocks into live reports."""

    release: Release

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        try:
            self.release = make_release()
        except BuildError as error:
            raise PluginError(str(error)) from error
        for path, content in self.release.files.items():
            files.append(File.generated(config, path, content=content))
        return files


class SitePlugin(ConkersPlugin):
    """`conkers-site`, for our own site: adds the tools, the reports and working offline."""

    def on_page_markdown(self, markdown: str, /, **_: Any) -> str:
        return insert_listings(markdown)

    def on_page_content(self, html: str, /, **_: Any) -> str:
        return pages.insert_tools(html)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        root = root_from(page)
        tags = pages.app_tags(self.release, root, ["navigation.js", "main.js"])
        tags.append(f'<meta name="conkers-release" content="{self.release.name}">')
        return pages.start_early(pages.add_to_head(output, tags), self.release, root)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        html = {path: path.read_text("utf-8") for path in Path(config.site_dir).rglob("*.html")}
        policy = content_policy(html.values())
        for path, page in html.items():
            path.write_text(with_policy(page, policy), "utf-8")

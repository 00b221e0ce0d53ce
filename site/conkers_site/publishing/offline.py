"""Writes the service worker, with the list of files that make the site work offline."""

import hashlib
import json
import re
from pathlib import Path

from conkers_site.folders import APP
from conkers_site.publishing.cache import digest, read_files
from conkers_site.publishing.release import SERVICE_WORKER

# No page asks for these: source maps, compressed copies, and search in other languages.
NOT_NEEDED = re.compile(r".*\.(map|gz)|404\.html|assets/javascripts/lunr/.*")

PLACEHOLDER = "const SITE = {};"


def add_service_worker(site: Path, release: str) -> None:
    """Its text changes whenever any file does, and so a browser learns of a new release."""
    needed = {
        path: data for path, data in read_files(site).items() if not NOT_NEEDED.fullmatch(path)
    }
    files = {
        re.sub(r"(^|/)index\.html$", r"\1", path): hashlib.sha256(content).hexdigest()[:16]
        for path, content in needed.items()
    }
    listing = {"edition": digest(needed), "release": release, "files": files}
    script = (APP / SERVICE_WORKER).read_text("utf-8")
    script = script.replace(PLACEHOLDER, f"const SITE = {json.dumps(listing, indent=2)};")
    (site / SERVICE_WORKER).write_text(script, "utf-8")

"""One release of the app: its scripts, styles and Python, each at an address that is its alone.

An address changes whenever what is at it does. So a page names all that it runs on, caches may keep
those files for ever, and a page of one release can never load a file of another.
"""

import json
from dataclasses import dataclass

from conkers_site.folders import APP
from conkers_site.publishing import editor, pyodide
from conkers_site.publishing.archives import pack_python
from conkers_site.publishing.cache import Files, digest, read_files
from conkers_site.publishing.licences import licence_files

ASSETS = "assets/conkers"

# It must lie at the site's root, at an address that never changes. See offline.py.
SERVICE_WORKER = "sw.js"
# All of site/app/styles/ in one, since a page is not drawn until its last stylesheet has come.
STYLES = "styles.css"


@dataclass(frozen=True)
class Release:
    name: str
    files: Files  # By their paths in the site.

    def path(self, script: str) -> str:
        """Where in the site a file of site/app/ is."""
        return f"{ASSETS}/{self.name}/{script}"


def make_release() -> Release:
    # Python's files lie outside the release's folder, so that a returning visitor fetches only
    # those that have changed.
    runtime = f"pyodide-{pyodide.VERSION}/"
    shared = {runtime + n: (pyodide.fetch_pyodide() / n).read_bytes() for n in pyodide.RUNTIME}

    def share(stem: str, content: bytes, suffix: str, folder: str = "python") -> str:
        path = f"{folder}/{stem}-{digest(content)}.{suffix}"
        shared[path] = content
        return f"../{path}"

    packed = pack_python()
    bundle = (editor.fetch_editor() / editor.BUNDLE).read_bytes()
    contents = {
        "editor": share("codemirror", bundle, "js", "editor"),
        "pyodide": f"../{runtime}",
        "lock": pyodide.empty_lock(),
        "parcels": {name: share(name, data, "bin") for name, data in packed.parcels.items()},
        "archives": {name: share(name, data, "zip") for name, data in packed.archives.items()},
    }
    app = read_files(APP, leave_out=[SERVICE_WORKER, "styles"])
    app[STYLES] = b"\n".join(read_files(APP / "styles").values())
    app["release.js"] = f"export default {json.dumps(contents, indent=2)};\n".encode()
    name = digest(app)
    files = shared | {f"{name}/{path}": content for path, content in app.items()}
    files |= {f"licences/{path}": content for path, content in licence_files().items()}
    return Release(name, {f"{ASSETS}/{path}": content for path, content in files.items()})

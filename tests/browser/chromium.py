"""Starts the Chromium that is installed, cut off from all but this machine."""

import os
import shutil
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def find_chromium():
    """The one that CHROMIUM names, or one on the PATH. None means Playwright's own."""
    found = (shutil.which(name) for name in (os.environ.get("CHROMIUM", ""), *NAMES))
    return next(filter(None, found), ON_A_MAC if Path(ON_A_MAC).exists() else None)


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(),
        args=[
            "--disable-gpu",
            "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    )

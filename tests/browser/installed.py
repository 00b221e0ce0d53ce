"""Finds the browsers on this machine. `python -m tests.browser.installed firefox` says where."""

import os
import sys
from pathlib import Path
from shutil import which

NAMES = {
    "chromium": (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ),
    "firefox": ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
}


def find_browser(name):
    """The program that CHROMIUM or FIREFOX names, or else a usual one, or else None."""
    return next(filter(None, map(which, (os.environ.get(name.upper(), ""), *NAMES[name]))), None)


def playwrights_own():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


if __name__ == "__main__":
    name = sys.argv[1]
    print(find_browser(name) or (name == "chromium" and playwrights_own()) or "")

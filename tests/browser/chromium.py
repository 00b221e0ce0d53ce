"""Starts the Chromium that is installed, cut off from all but this machine."""

from tests.browser.installed import find_browser


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=find_browser("chromium"),
        args=[
            "--disable-gpu",
            "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    )

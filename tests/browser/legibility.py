"""Finds text that is clipped or covered, however far a table is scrolled."""

from pathlib import Path

FINDER = Path(__file__).with_name("hidden_text.js").read_text().replace("export ", "", 1)
WIDTHS = (360, 768, 1280)


def hidden_text(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('article details').forEach((d) => (d.open = true))")
    height = page.evaluate("document.documentElement.scrollHeight")
    page.set_viewport_size({"width": width, "height": height})
    return page.evaluate(f"() => {{ {FINDER}; return hiddenText(); }}")

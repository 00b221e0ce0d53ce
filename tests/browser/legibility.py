"""Finds text that is clipped or covered, however far a table is scrolled."""

from pathlib import Path

FINDER = Path(__file__).with_name("hidden_text.js").read_text().replace("export ", "", 1)
HEIGHT = "document.documentElement.scrollHeight"
WIDTHS = (360, 768, 1280)


def hidden_text(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('article details').forEach((d) => (d.open = true))")
    # The page may still be growing, and a bar at the window's foot would then cover its last lines.
    for tries_left in (3, 2, 1, 0):
        height = page.evaluate(HEIGHT)
        page.set_viewport_size({"width": width, "height": height})
        has_grown = f"{tries_left} && {HEIGHT} > innerHeight"
        faults = page.evaluate(f"() => {{ {FINDER}; return {has_grown} ? null : hiddenText(); }}")
        if faults is not None:
            break
    return faults

"""Tables on a phone, and the finder of hidden text that the tests of every page rely on."""

import pytest

from tests.browser.legibility import hidden_text


def test_a_wide_table_on_a_phone_names_each_figure(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("reports/double-encounters/")
    cells = page.locator("article > .ck-scroll tbody tr").first.locator("td")
    shown = cells.evaluate_all("(all) => all.map((c) => getComputedStyle(c, '::before').content)")
    assert shown[-3:] == ['"Basic"', '"Optimised"', '"Saved"']


PINNED = """<div style="width: 150px; overflow-x: auto"><table style="width: 190px"><tr>
<th style="position: sticky; left: 0; width: 80px; background: white">Level</th>
<td style="text-align: left">0.18%</td></tr></table></div>"""
CUT = "width: 40px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis"


@pytest.mark.parametrize(
    ("html", "faults"),
    [
        (PINNED, ["covered: 0.18%"]),
        (PINNED.replace("sticky", "static"), []),
        (f'<p style="{CUT}">Compiled Python</p>', ["clipped: Compiled Python"]),
        ('<p style="margin-left: 370px">Overboard</p>', ["off the screen: Overboard"]),
        ('<svg width="30"><text y="20">Goryachkina</text></svg>', ["clipped: Goryachkina"]),
        ('<svg><text y="20">Gorya…</text></svg>', ["shortened: Gorya…"]),
        ('<svg><text y="20">10%</text><text x="9" y="20">20%</text></svg>', ["covered: 10%"]),
    ],
    ids=["pinned", "unpinned", "ellipsis", "overflowing", "svg", "label", "overlapping"],
)
def test_each_kind_of_fault_is_found(page, html, faults):
    page.set_content(f"<article>{html}</article>")
    assert hidden_text(page, 390) == faults

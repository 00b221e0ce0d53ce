"""The conker table. A click sends the form and the season so far, and gets plain cell values back.

All that this module imports is loaded before a visitor's first game, so it is kept small.
"""

from typing import Any

from conkers_site.live.dispatch import action
from conkers_site.live.table.board import Board
from conkers_site.live.table.form import first_form, placing_errors
from conkers_site.live.table.story import cells_and_story


def first_view() -> str:
    from conkers_site.live.table.drawings import scores_chart
    from conkers_site.views import render

    form = first_form()
    board = Board(form, None, seed="1")
    view = cells_and_story(board)
    return render("table/page.html.j2", form=form, view=view, chart=scores_chart(board))


@action
def press(payload: dict[str, Any]) -> dict[str, Any]:
    """`button` is "pick" or "play". With neither, the form is checked and the table redrawn."""
    with placing_errors(payload["form"]):
        board = Board(payload["form"], payload["season"], payload["seed"])
    if payload["button"] == "pick":
        board.pick()
    elif payload["button"] == "play":
        board.play()
    return {"season": board.saved(), "view": cells_and_story(board)}

"""Which column of a results table is which: from its header or, with none, from its cells."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from simcore.files.dates import DATE, WEEKDAY, date_in
from simcore.files.headings import SIDES
from simcore.files.numbers import is_number, readings
from simcore.files.rounds import read_heading
from simcore.files.rows import Row, with_commas_in_names
from simcore.files.scores import has_half, read_score
from simcore.files.tables import DataTable

HEADER_FIX = (
    'Head the columns "round,white,black,result" or "round,home,away,home_goals,away_goals", '
    'or name them in the scenario: columns = { first = "…", second = "…", result = "…" }.'
)

_DATE_OR_TIME = re.compile(
    rf"(?:{WEEKDAY},? )?{DATE}(?:[ T].*)?|\d\d:[0-5][05](?::\d\d)?", re.IGNORECASE
)
# n is a name, s a score, and d a number: the orders in which people lay out a game.
_SHAPES = re.compile(r"(?P<lead>d?)(?:nns|nsn|nndd|nddn|ndnd)|(?:snn|ddnn)(?P<trail>d?)")
_HIGHEST_LIKELY_SCORE = 200


@dataclass(frozen=True)
class ResultColumns:
    first: int
    second: int
    sides: str = "first"  # what the first side is called, which hints at the sport
    score: int | None = None
    result: int | None = None
    goals: tuple[int, int] | None = None
    winner: int | None = None
    round: int | None = None
    forfeit: int | None = None
    ratings: tuple[int | None, int | None] = (None, None)
    # Beside a winner and a loser a score may be in sets or frames, and matters only if it is level.
    margins: tuple[int | None, ...] = ()
    date: int | None = None
    stage: int | None = None
    group: int | None = None
    neutral: int | None = None
    status: int | None = None
    event: int | None = None
    shootout: tuple[int, ...] = ()  # one column, or one for each side

    @property
    def of_result(self) -> list[int]:
        """All that bear on how a game ended."""
        single = (self.score, self.result, self.winner, self.forfeit, self.status)
        listed = (*single, *(self.goals or ()), *self.margins, *self.shootout)
        return [at for at in listed if at is not None]


TYPED = ResultColumns(0, 1, "typed", score=2, winner=3, date=4, round=5, ratings=(6, 7))
_OPTIONAL = ("date", "stage", "group", "neutral", "status", "event")


def headed_columns(table: DataTable) -> ResultColumns | None:
    found = _sides(table)
    if found is None:
        return None
    sides, first, second = found
    home, away = table.column("first_score"), table.column("second_score")
    twice = home is None and away is None and len(table.columns.get("score", ())) == 2
    if twice:  # A column headed Score stands beside each side.
        home, away = table.columns["score"][:: 1 if first < second else -1]
    if (home is None) != (away is None):
        cause = "the table has a column for one side's score, but none for the other's"
        raise table.unknown_headings(cause, HEADER_FIX)
    by_winner = sides == "winner"
    columns = ResultColumns(
        first,
        second,
        sides,
        score=None if by_winner or twice else table.column("score"),
        result=None if by_winner else table.column("result"),
        goals=None if home is None or away is None else (home, away),
        winner=table.column("winner"),
        round=table.column("round"),
        forfeit=table.column("forfeit"),
        ratings=_ratings(table, first < second),
        margins=(table.column("score"), table.column("result")) if by_winner else (),
        shootout=_shootout(table),
    )
    optional: dict[str, Any] = {name: table.optional(name) for name in _OPTIONAL}
    columns = replace(columns, **optional)
    if (columns.score, columns.result, columns.goals, columns.winner) == (None,) * 4:
        # A list of fixtures has no results. One with results under a strange heading must not pass.
        unread = set(range(max((len(row.cells) for row in table.rows[:50]), default=0))) - {
            first,
            second,
            columns.round,
        }
        unread -= set(optional.values())
        kinds = [_kind([row.cell(at) for row in table.rows[:50]]) for at in unread]
        if "s" in kinds or "d" in kinds:
            raise table.unknown_headings("no column is headed as the result", HEADER_FIX)
    return columns


def _sides(table: DataTable) -> tuple[str, int, int] | None:
    """What the first side is called, and each side's column."""
    for one, other in SIDES:
        if one in table.columns and other in table.columns:
            return one, table.column(one) or 0, table.column(other) or 0
    if table.columns.keys() & {"result", "score", "first_score", "winner"}:
        for both in (table.columns.get(heading, []) for heading in ("either_name", "first")):
            if len(both) == 2:  # Such as Name, Result, Name.
                return "white" if "either_rating" in table.columns else "first", both[0], both[1]
    return None


def _ratings(table: DataTable, first_is_left: bool) -> tuple[int | None, int | None]:
    both = table.columns.get("either_rating", [])[:: 1 if first_is_left else -1]
    if len(both) == 2 and all(is_number(row.cell(at) or "0") for row in table.rows for at in both):
        return both[0], both[1]
    return table.column("first_rating"), table.column("second_rating")


def with_whole_names(table: DataTable) -> DataTable:
    """Joins each side's forename and surname, where they have a column each."""
    forenames, surnames = (
        table.columns.get(part, []) for part in ("either_forename", "either_surname")
    )
    if not table.header or len(forenames) != 2 or len(surnames) != 2:
        return table
    if "black" in table.header.cell(surnames[0]).casefold():
        forenames, surnames = forenames[::-1], surnames[::-1]
    surname_beside = dict(zip(forenames, surnames, strict=True))

    def joined(row: Row) -> Row:
        cells = [
            f"{row.cell(at)} {row.cell(surname_beside.get(at))}".strip()
            for at in range(max(len(row.cells), max(forenames) + 1))
        ]
        return row._replace(cells=tuple(cells))

    is_chess = "white" in table.header.cell(forenames[0]).casefold()
    first, second = ("white", "black") if is_chess else ("first", "second")
    columns = table.columns | {first: forenames[:1], second: forenames[1:]}
    return replace(table, rows=list(map(joined, table.rows)), columns=columns)


def _shootout(table: DataTable) -> tuple[int, ...]:
    both = [table.optional("first_shootout"), table.optional("second_shootout")]
    found = [table.optional("shootout")] if None in both else both
    return tuple(at for at in found if at is not None)


def inferred_columns(table: DataTable) -> tuple[DataTable, ResultColumns] | None:
    """For a table with no header, or lines typed as "Ann - Bob 1-0" or "Ann 2-1 Bob"."""
    from simcore.files.typed_results import typed_games  # Its patterns are slow to compile.

    if typed := typed_games(table.rows, table.file):
        return replace(table, rows=typed), TYPED
    rows = table.rows
    for joined in (False, True)[: 1 + (table.separator == ",")]:
        rows = [with_commas_in_names(row) for row in rows] if joined else rows
        if columns := _by_shape([row for row in rows if len(row.filled) > 1][:400]):
            return replace(table, rows=rows), columns
    return None


def _by_shape(rows: list[Row]) -> ResultColumns | None:
    width = max((len(row.cells) for row in rows), default=0)
    kinds = {at: kind for at in range(width) if (kind := _kind([row.cell(at) for row in rows]))}
    found = _SHAPES.fullmatch("".join(kinds.values()))
    if not found:
        return None
    order = list(kinds)
    number = order.pop(0) if found["lead"] else order.pop() if found["trail"] else None
    first, second = (at for at in order if kinds[at] == "n")
    scores = [at for at in order if kinds[at] != "n"]
    others = (at for at in range(width) if at not in kinds)
    date = next((at for at in others if any(date_in(row.cell(at)) for row in rows)), None)
    columns = ResultColumns(first, second, round=number, date=date)
    if len(scores) == 1:
        return replace(columns, score=scores[0])
    numbers = [n for row in rows for at in scores for n in readings(row.cell(at)).values()]
    if max(numbers, default=0) > _HIGHEST_LIKELY_SCORE:
        return None
    return replace(columns, goals=(scores[0], scores[1]))


def _kind(cells: list[str]) -> str:
    """What most of a column holds. Dates, times and blanks are nothing."""
    counts = Counter[str]()
    for cell in filter(None, cells):
        if _DATE_OR_TIME.fullmatch(cell):
            counts[""] += 1
        elif is_number(cell) or cell == "½" or read_heading(cell):
            counts["d"] += 1
        elif _is_score(cell):
            counts["s"] += 1
        else:
            counts["n"] += 1
    return max(sorted(counts), key=counts.__getitem__, default="")


def _is_score(cell: str) -> bool:
    score = read_score(cell, goals=True)
    if re.search(r"[^\W\d]{2}", cell) or cell.isalpha():  # "Win" and "Ret" may be names.
        return bool(score and (cell[0].isdigit() or (score.status and len(cell) > 3)))
    return has_half(cell) or score is not None

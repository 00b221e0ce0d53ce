"""Results in a table: our plain forms, football-data.co.uk's, and what spreadsheets hold."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, count

from simcore.base.errors import InputError, Place, quoted
from simcore.base.limits import MAX_FILE_GAMES
from simcore.base.notes import Note
from simcore.files.crosstables import find_grid, read_grid
from simcore.files.dates import date_in, read_dates
from simcore.files.headings import INCIDENTAL, RESULT_HEADINGS
from simcore.files.match_figures import FigureColumns
from simcore.files.named_columns import read_named_table
from simcore.files.numbers import NumberColumn, is_blank
from simcore.files.result_cells import YES, ResultCells, written_scores
from simcore.files.result_columns import (
    HEADER_FIX,
    TYPED,
    ResultColumns,
    headed_columns,
    inferred_columns,
    with_whole_names,
)
from simcore.files.rounds import (
    Round,
    read_group,
    read_heading,
    read_round,
    read_stage,
    rounds_of,
    spread_rounds,
)
from simcore.files.rows import Row
from simcore.files.scores import WIN, Score, read_score
from simcore.files.spelling import surely
from simcore.files.summary import lines_left_out
from simcore.files.tables import DataTable, read_table
from simcore.files.transcript import Transcript, check_game_count, fixture, is_bye

_HAS_SCORE = re.compile(r"(?<![\d/.:-])(?:\d\d?|½|1/2) ?[-–,;\t] ?(?:\d\d?|½|1/2)(?![\d/.:-])")


def read_result_table(
    data: bytes | str, name: str, named: dict[str, str], one_event: bool = True
) -> Transcript:
    """`named` gives the headings of columns, where they are not the usual ones."""
    table = (
        read_named_table(data, name, named) if named else read_table(data, name, RESULT_HEADINGS)
    )
    if not table.rows and not table.header:
        return Transcript()
    table = with_whole_names(table)
    columns = headed_columns(table)
    if columns is None:
        if grid := find_grid(table):
            return read_grid(grid)
        table, columns = _without_header(table)
    if one_event:
        _check_one_competition(table)
    if len(table.rows) > MAX_FILE_GAMES:
        games = [row for row in table.rows if row.cell(columns.first) and row.cell(columns.second)]
        if games[MAX_FILE_GAMES:]:
            check_game_count(len(games), table.place(games[MAX_FILE_GAMES]))
    return _ResultTable(table, columns).read()


def holds_results(table: DataTable) -> bool:
    try:
        if headed_columns(with_whole_names(table)):
            return True
        table, columns = inferred_columns(table) or (table, None)
    except InputError:
        return True
    if columns is TYPED:  # With no result, the lines may be names that have a dash in them.
        return any(row.cell(TYPED.score).strip("*") or row.cell(TYPED.winner) for row in table.rows)
    return columns is not None


def _without_header(table: DataTable) -> tuple[DataTable, ResultColumns]:
    # A header that names only some of the columns has lost one, and the rest must not stand in.
    inferred = len(table.columns.keys() - INCIDENTAL) < 2 and inferred_columns(table)
    if inferred and (table.header or not _starts_with_headings(*inferred)):
        return inferred
    cause = "there is no telling which columns hold the two sides and their result"
    raise table.unknown_headings(cause, HEADER_FIX)


def _starts_with_headings(table: DataTable, columns: ResultColumns) -> bool:
    """The first row has words where the others have their scores."""
    top = next((row for row in table.rows if row.cell(columns.second)), table.rows[0])
    cells = [top.cell(at) for at in (columns.score, *(columns.goals or ()))]
    return any(cell[:2].isalpha() and not read_score(cell, goals=True) for cell in cells)


def _check_one_competition(table: DataTable) -> None:
    for called in ("division", "season"):
        if (column := table.column(called)) is None:
            continue
        rows = [row for row in table.rows if row.cell(column) and len(row.filled) > 2]
        for row in rows:
            if row.cell(column).casefold() != rows[0].cell(column).casefold():
                both = f"{quoted(rows[0].cell(column))} and {quoted(row.cell(column))}"
                cause = f"the table holds more than one {called}: {both}"
                raise InputError(cause, "Keep the rows of one.", table.place(row))


@dataclass
class _Headings:
    """What the lines above a game say of it."""

    section: Round = field(default_factory=Round)
    round: Round = field(default_factory=Round)
    date: str = ""

    def take(self, row: Row) -> bool:
        """Whether the row is a heading."""
        if not (line := row.lone_cell):
            return False
        from simcore.files.typed_results import day_headed  # Its patterns are slow to compile.

        if when := read_heading(line):
            if when.is_section:
                self.section = when
                self.round = Round() if when.playoff or self.round.playoff else self.round
            else:
                self.round = when
            self.date = date_in(line)
        elif day := day_headed(line):
            self.date = day
        else:
            return False
        return True


class _ResultTable:
    """A long table says the same few things again and again, so each is read only once."""

    def __init__(self, table: DataTable, columns: ResultColumns) -> None:
        self.table, self.columns, self.figures = table, columns, FigureColumns(table)
        written = chain.from_iterable(map(table.cells, columns.ratings))
        self.ratings = NumberColumn.of(filter(None, written), table.separator, is_elo=True)
        self.spelt_out = rounds_of(set(table.cells(columns.round)))  # short labels of rounds
        self.alike = _first_alike(table, columns.of_result)
        counted = Counter({table.rows[at]: times for at, times in Counter(self.alike).items()})
        self.cells = ResultCells.of(counted, columns)
        self.sides = list(zip(table.cells(columns.first), table.cells(columns.second), strict=True))
        names = set(chain.from_iterable(self.sides))
        self.spelt_surely = set(map(surely, names))
        self.absent = {name for name in names if is_bye(name) or is_blank(name)}
        self.scores: dict[int, Score] = {}  # by `alike`, where it is the same for any two sides
        self.met = Counter[tuple[str, str]]()
        self.has_winners = columns.sides == "winner" or columns is TYPED
        heading = table.header.cell(columns.neutral).casefold() if table.header else ""
        self.neutral_words = ("neutral", *(YES if "neutral" in heading else ()))

    def read(self) -> Transcript:
        table, columns = self.table, self.columns
        transcript, headings = Transcript(table.title), _Headings()
        # "Round 7" above the header is a title, unless other rounds are headed in the same way.
        in_sections = any(map(_Headings().take, table.rows))
        for row in table.above:
            if row.cell(columns.first) and row.cell(columns.second) and self.cells.has_result(row):
                cause = "this game stands above the header"
                raise InputError(cause, "Move the header to the top.", table.place(row))
            if in_sections:
                headings.take(row)
        games: list[int] = []
        rounds: list[Round] = []
        days: list[str] = []
        left_out: list[Row] = []
        labelled = _first_alike(table, (columns.round, columns.group, columns.stage))
        known: dict[int, Round] = {}  # by `labelled`, under the present headings
        for at, (row, day) in enumerate(zip(table.rows, table.cells(columns.date), strict=True)):
            if headings.take(row):
                known.clear()
            elif not any(self.sides[at]) and self._holds_no_game(row):
                left_out += [row] if any(c.isalpha() for c in "".join(row.cells)) else []
            else:
                if labelled[at] not in known:
                    known[labelled[at]] = self._round(row, headings)
                games.append(at)
                rounds.append(known[labelled[at]])
                days.append(day or headings.date)
        dates = read_dates(days)
        rounds = spread_rounds(rounds, [self.sides[at] for at in games])
        for at, when, day in zip(games, rounds, days, strict=True):
            self._add(transcript, at, when, dates.days.get(day))
        unread = lines_left_out([(row.line, row.filled[0]) for row in left_out], "game")
        transcript.notes += [*dates.notes, *unread, *self._overruled(transcript)]
        return transcript

    def _overruled(self, transcript: Transcript) -> list[Note]:
        """A note on the scores that do not count, because of the status beside them."""
        table, status = self.table, self.columns.status
        if status is None:
            return []
        to_come = {game.place for game in transcript.games if game.second and not game.result}
        rows = [row for row in table.rows if row.cell(status) and table.place(row) in to_come]
        if not (rows := list(filter(self.cells.has_result, rows))):
            return []
        more = f" Nor do those of {len(rows) - 1:,} more." if rows[1:] else ""
        note = f"Line {rows[0].line} is marked {quoted(rows[0].cell(status))}"
        return [Note(f"{note}, so its score does not count.{more}", "not-played")]

    def _holds_no_game(self, row: Row) -> bool:
        """For a row that names no side."""
        if _HAS_SCORE.search(row.lone_cell[:500]):
            fix = "Write it as the other games are written."
            raise InputError(f"{quoted(row.filled[0])} is not a game", fix, self.table.place(row))
        return row.filled[0].casefold() in ("total", "totals") or not self.cells.has_result(row)

    def _round(self, row: Row, headings: _Headings) -> Round:
        label = row.cell(self.columns.round)
        when = read_round(self.spelt_out.get(label, label)) if label else headings.round
        if when is None:
            fix = 'Write a number, such as 3 or "Matchday 3", or a name such as "Semi-final".'
            raise InputError(f"the round cannot be {quoted(label)}", fix, self.table.place(row))
        if group := row.cell(self.columns.group):
            when = when.within(read_group(group))
        if stage := row.cell(self.columns.stage):
            when = when.within(read_stage(stage))
        return when.within(headings.section)

    def _add(
        self, transcript: Transcript, at: int, when: Round, date: datetime.date | None
    ) -> None:
        columns, row = self.columns, self.table.rows[at]
        names, place = list(self.sides[at]), self.table.place(row)
        score = self.scores.get(self.alike[at]) if self.absent.isdisjoint(names) else None
        if score is None:
            names, score = self._sides_and_score(at, place)
        if score.status == "retired":
            transcript.notes.append(_retirement(names, score))
        first, second = names
        if self.has_winners:
            by_winner = columns is not TYPED or row.cell(columns.winner)
            if by_winner and self.met[first, second] > self.met[second, first]:
                # Such a row has no colours, so the two are taken to have had them in turn.
                first, second, score = second, first, score.reversed()
            self.met[first, second] += 1
        is_neutral = row.cell(columns.neutral).casefold() in self.neutral_words
        figures = self.figures.of(row) if first == names[0] else {}
        transcript.add_game(first, second, score, when, place, date, is_neutral, **figures)
        if not when.playoff:
            transcript.events.add(row.cell(columns.event))
        if columns.ratings != (None, None):
            for name, column in zip(names, columns.ratings, strict=True):
                written = row.cell(column).strip("?")
                if written and (
                    rating := self.ratings.read(written, f"the rating of {quoted(name)}", place)
                ):
                    transcript.add_player(name, rating, when, place)

    def _sides_and_score(self, at: int, place: Place) -> tuple[list[str], Score]:
        row, names = self.table.rows[at], list(self.sides[at])
        resting = any(map(is_bye, written_scores(row, self.columns)))
        is_game = not resting and not any(map(is_bye, names))
        if not is_game:
            names = ["bye" if is_blank(name) else name for name in names]
        if any(map(is_blank, names)):
            fix = 'Name both sides, or write "bye" for one.'
            raise InputError("the game has only one side", fix, place)
        score = Score() if resting and "bye" in names else self.cells.score(row, names, place)
        if is_game and not self.cells.may_name(row, self.spelt_surely):
            self.scores[self.alike[at]] = score
        return names, score


def _first_alike(table: DataTable, columns: Iterable[int | None]) -> list[int]:
    """For each row, the number of the first that is the same in these columns."""
    first: dict[tuple[str, ...], int] = {}
    cells = zip(*map(table.cells, {None, *columns}), strict=True)
    return list(map(first.setdefault, cells, count()))


def _retirement(names: list[str], score: Score) -> Note:
    leader = quoted(names[score.result != WIN])
    note = f"{fixture(*names)} ended in a retirement. {leader} led, and is taken to have won."
    return Note(f"{note} If not, name the winner.", "retirement")

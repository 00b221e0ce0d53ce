"""Rows of cells from delimited text, each with the line on which it starts."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from simcore.base.errors import InputError, Place
from simcore.base.limits import MAX_COLUMNS, MAX_FILE_GAMES, MAX_PLAYERS

# The less likely to be found inside a cell come first.
SEPARATORS = "\t;|,"
_LONGEST_ROW = 100 * MAX_COLUMNS
_ROOM_FOR_HEADINGS = 1_000
# An empty row, or a rule under the headings.
_FILLER = re.compile(r"[\s,;|:\"+=_–—-]*")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    text: str = ""  # as it was typed; a workbook's rows have none

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def lone_cell(self) -> str:
        """The text of a row that has just one cell filled."""
        return "".join(self.cells) if self.cells.count("") == len(self.cells) - 1 else ""


def split_rows(text: str, separator: str, name: str) -> Iterator[Row]:
    """The rows that hold anything."""
    held: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text):
            if len(line) > _LONGEST_ROW:
                fix = "Give each player or game a line of its own."
                raise InputError("the line is too long", fix, Place(name, start + len(held)))
            held.append(line)
            yield line

    start = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(held) > 1 or (cells and cells[-1].endswith("\n")):
                # A cell may run over several lines, but a stray quote must not swallow rows.
                list(csv.reader(held, delimiter=separator, skipinitialspace=True, strict=True))
            typed = "".join(held).strip("\n")
            if not _FILLER.fullmatch(typed):
                yield row_of(cells, name, start, typed)
            start += len(held)
            held.clear()
    except csv.Error:
        fix = "Close it, or take it out."
        raise InputError("a quotation mark is never closed", fix, Place(name, start)) from None


def row_of(cells: list[str], name: str, line: int, text: str = "") -> Row:
    if len(cells) > MAX_COLUMNS:
        if any(cells[MAX_COLUMNS:]):
            fix = f"The limit is {MAX_COLUMNS:,}."
            raise InputError("the row has too many cells", fix, Place(name, line))
        cells = cells[:MAX_COLUMNS]
    return Row(line, tuple(map(str.strip, cells)), text)


def within_limit(rows: Iterable[Row], name: str) -> list[Row]:
    most = MAX_FILE_GAMES + _ROOM_FOR_HEADINGS
    kept = list(islice(rows, most + 1))
    if len(kept) > most:
        fix = f"The limit is {MAX_PLAYERS:,} players, or {MAX_FILE_GAMES:,} games."
        raise InputError("the table has too many rows", fix, Place(name, kept[-1].line))
    return kept


def with_commas_in_names(row: Row) -> Row:
    """Read `1,Ding, Liren,2806` as three cells: a comma between words belongs to the name."""
    if '"' in row.text:
        return row
    cells: list[str] = []
    for piece in row.text.split(","):
        if cells and re.search(r"[^\W\d]\.?$", cells[-1][-2:]) and re.match(r" +[^\W\d]", piece):
            cells[-1] += f",{piece}"
        else:
            cells.append(piece)
    return row._replace(cells=tuple(map(str.strip, cells)))

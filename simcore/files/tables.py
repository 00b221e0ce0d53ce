"""The one table reader: finds the separator or the sheet, the header and its columns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from simcore.base.errors import InputError, Place, quoted
from simcore.base.text import decode
from simcore.files.headings import INCIDENTAL, Headings, meaning
from simcore.files.rows import SEPARATORS, Row, split_rows, with_commas_in_names, within_limit

_SAMPLE = 50  # rows in which the separator and the header are looked for
_SAMPLE_CHARACTERS = 200_000
_ROWS_SHOWN = 5


class UnknownHeadings(InputError):
    """It carries the start of the table, so that a page can let the user pick the columns."""

    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()  # each as long as the headings


@dataclass(frozen=True)
class DataTable:
    file: str
    separator: str  # none in a workbook
    rows: list[Row]  # those under the header, or all where there is none
    header: Row | None = None
    above: list[Row] = field(default_factory=list)
    columns: dict[str, list[int]] = field(default_factory=dict)

    def column(self, name: str) -> int | None:
        """Where that column is. Two that both claim to be it must say the same."""
        found = self.columns.get(name)
        if not found or self.header is None:
            return None
        used = [at for at in found if any(row.cell(at) for row in self.rows)] or found
        for other in used[1:]:
            if any(row.cell(other) != row.cell(used[0]) for row in self.rows):
                one, two = (quoted(self.header.cell(at)) for at in (used[0], other))
                cause = f"either {one} or {two} could be the {name.replace('_', ' ')} column"
                raise InputError(cause, "Rename or remove one of them.", self.place(self.header))
        return used[0]

    def optional(self, name: str) -> int | None:
        """Where that column is, if the games can be read without it: of two, the first."""
        return next(iter(self.columns.get(name, ())), None)

    def cells(self, column: int | None) -> list[str]:
        """From top to bottom."""
        if column is None:
            return [""] * len(self.rows)
        return [row.cells[column] if column < len(row.cells) else "" for row in self.rows]

    def place(self, row: Row) -> Place:
        return Place(self.file, row.line)

    def unknown_headings(self, cause: str, fix: str) -> UnknownHeadings:
        """With no header known, the first row that is no title is taken for it."""
        widths = [len(row.filled) for row in self.rows[:_SAMPLE]]
        titles = next((at for at, width in enumerate(widths) if 2 * width > max(widths)), 0)
        header, *rows = [self.header, *self.rows] if self.header else self.rows[titles:]
        error = UnknownHeadings(cause, fix, self.place(header))
        error.headings = header.cells
        columns = range(len(header.cells))
        error.rows = tuple(tuple(map(row.cell, columns)) for row in rows[:_ROWS_SHOWN])
        return error

    @property
    def title(self) -> str | None:
        return next((row.lone_cell for row in self.above if row.lone_cell), None)


def is_workbook(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04")


def refuse_a_web_page(text: str, name: str) -> None:
    if re.match(r"\s*+<(?:!doctype|html|head|body|\?xml|!--)", text, re.IGNORECASE):
        fix = "Download the file itself from that page, or copy its table and paste it."
        raise InputError("this is a web page, not a file of players or games", fix, Place(name, 1))


def read_table(data: bytes | str, name: str, headings: Headings) -> DataTable:
    """Of a workbook's sheets, this takes the first with a full header, or else with any rows."""
    if isinstance(data, bytes) and is_workbook(data):
        from simcore.files.workbook import workbook_sheets

        sheets = [rows for rows in workbook_sheets(data, name) if rows] or [[]]
        tables = [_under_header(DataTable(name, "", rows), headings) for rows in sheets]
        return max(tables, key=lambda table: min(len(table.columns.keys() - INCIDENTAL), 2))
    text = decode(data, name)
    refuse_a_web_page(text, name)
    if told := re.match(r'"?sep=([\t;|,])"?[\t;, ]*(?=\n|$)', text, re.IGNORECASE):
        text, separator = text[told.end() :], told[1]
    else:
        separator = _separator(text[:_SAMPLE_CHARACTERS], name, headings)
    rows = within_limit(split_rows(text, separator, name), name)
    return _under_header(DataTable(name, separator, rows), headings)


def _separator(text: str, name: str, headings: Headings) -> str:
    """The one that reveals a header; failing that, the first that divides most of the rows."""
    samples: dict[str, list[Row]] = {separator: [] for separator in SEPARATORS}
    for separator, rows in samples.items():
        with suppress(InputError):  # Quotes may make sense only with the right separator.
            rows.extend(islice(split_rows(text, separator, name), _SAMPLE))
    known = {
        separator: max((len(_columns(row, headings)) for row in rows), default=0)
        for separator, rows in samples.items()
    }
    if max(known.values()) >= 2:
        return max(known, key=known.__getitem__)
    divided = {sep: sum(len(row.filled) > 1 for row in rows) for sep, rows in samples.items()}
    return next((sep for sep in SEPARATORS if 2 * divided[sep] > max(divided.values())), ",")


def _columns(row: Row, headings: Headings) -> dict[str, list[int]]:
    meanings = {
        at: found for at, cell in enumerate(row.cells) if (found := meaning(cell, headings))
    }
    columns: dict[str, list[int]] = {}
    for at, (column, _) in sorted(meanings.items(), key=lambda item: item[1]):
        if column not in columns or meanings[columns[column][0]] == meanings[at]:
            columns.setdefault(column, []).append(at)
    return columns


def _under_header(table: DataTable, headings: Headings) -> DataTable:
    candidates = list(_possible_headers(table.rows[:_SAMPLE], headings))
    if not candidates:
        return replace(table, rows=[row for row in table.rows if not _is_comment(row)])
    at, columns = max(
        candidates, key=lambda found: (len(found[1]), len(table.rows[found[0]].filled))
    )
    header = table.rows[at]
    words, width = header.filled, len(header.cells)
    rows = [
        row if len(row.cells) <= width else _fitted(row, header, table, columns)
        for row in table.rows[at + 1 :]
        if (filled := row.filled) != words and (len(filled) > 1 or not _is_comment(row))
    ]
    above = [row for row in table.rows[:at] if not _is_comment(row)]
    return replace(table, rows=rows, header=header, above=above, columns=columns)


def _possible_headers(
    rows: list[Row], headings: Headings
) -> Iterator[tuple[int, dict[str, list[int]]]]:
    only_titles_above = True
    for at, row in enumerate(rows):
        columns = _columns(row, headings)
        # One known word may be a player's name, so it needs to stand where a header would.
        in_place = at == 0 or (only_titles_above and len(row.filled) > 1)
        has_number = any(re.fullmatch(r"[\d\W]*", cell) for cell in row.filled if cell != "#")
        if len(columns) > 1 or (columns and in_place and not has_number):
            yield at, columns
        only_titles_above &= len(row.filled) == 1


def _is_comment(row: Row) -> bool:
    return not row.filled or row.lone_cell.startswith("# ")


def _fitted(row: Row, header: Row, table: DataTable, columns: dict[str, list[int]]) -> Row:
    """A comma in a name or a number, with no quotes around it, shifts all that follows."""
    width = len(header.cells)
    if table.separator != "," or width == 1:
        return row
    if len((joined := with_commas_in_names(row)).cells) == width:
        return joined
    # Where a shift would put a name among the goals, cells past the header can only be strays.
    goals = [at for side in ("first_score", "second_score") for at in columns.get(side, ())]
    has_goals = goals and max(goals) < width - 1 and all(row.cell(at).isdecimal() for at in goals)
    if any(row.cells[width:]) and not has_goals:
        cause = f"the row has {len(row.cells)} cells, but the header has {width}"
        fix = "Put quotes around a name or a number that has a comma in it."
        raise InputError(cause, fix, table.place(row))
    return row

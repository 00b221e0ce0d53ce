"""Players as people type them, a line each: "Ann 1850", "2. Ding, Liren (2806)", "Bob, 1700"."""

import re

from simcore.errors import InputError, quoted
from simcore.files.headings import PLAYER_HEADINGS, meaning
from simcore.files.numbers import is_number
from simcore.files.rows import Row, with_commas_in_names
from simcore.files.tables import Table

_LEADING = re.compile(r"(?:([0-9]{1,9}(?:[.,][0-9]{1,9})?)([.):]?)|[-*•]) (.+)")
_TRAILING = re.compile(r"(.*?[^ ,])(?:,? [-–=] |[:=] ?|,? ?\(|,? )([^ ()]+?)\)?")
_SPLIT_DECIMAL = re.compile(r"([^,]*(?:, [^,]*)?) [0-9]+(?:,[0-9][0-9.]*)+")
_NOT_QUITE_A_NUMBER = re.compile(r"[a-z]+|[-+~]?[0-9].*|NaN|N/A|Infinity")
_YEAR = re.compile(r"(?<![\d.,])20[0-9]{2}(?:[-–/][0-9]{2,4})?$")
_LONGEST = 700


def looks_like_a_title(row: Row) -> bool:
    return bool(_YEAR.search(row.filled[-1][-12:]))


def typed_rows(table: Table) -> list[Row]:
    """Rows of place, name and number, from lines whose commas, if any, cannot be trusted."""
    rows = _without_headings(table.rows)
    decimals = [
        found[1] for row in rows if (found := _SPLIT_DECIMAL.fullmatch(row.text[:_LONGEST]))
    ]
    # "Ann 1,5" has a decimal comma. "Team 1,5" and "Team 2,3" are two columns.
    in_columns = [row for row in rows if _is_in_columns(row)]
    if len(in_columns) == len(decimals) == len(set(decimals)) or table.separator != ",":
        in_columns = []
    if in_columns and not any(
        _TRAILING.fullmatch(_line(row, table)) and is_number(_last_word(row))
        for row in rows[1:]
        if len(row.filled) == 1
    ):
        return _with_whole_names(rows, table)
    columns = {row.line: with_commas_in_names(row).cells for row in in_columns}
    lines = {row.line: _line(row, table) for row in rows if row.line not in columns}
    split = _split(lines, len(columns))
    typed = [row._replace(cells=split.get(row.line) or ("", *columns[row.line])) for row in rows]
    if any(row.cell(2) for row in typed):
        typed = _without_title(typed, table)
        _check_numbers(typed, table)
    return typed


def _last_word(row: Row) -> str:
    return row.filled[-1].rpartition(" ")[2]


def _line(row: Row, table: Table) -> str:
    line = row.text if table.separator == "," and len(row.filled) > 1 else row.filled[0]
    return " ".join(line[:_LONGEST].split())


def _without_headings(rows: list[Row]) -> list[Row]:
    """Drops a line such as "Name Rating", and all above it."""
    for at, row in enumerate(rows[:5]):
        words = row.filled[0][:80].split()
        found = [meaning(word, PLAYER_HEADINGS) for word in words]
        if all(found) and {"name", "rating"} <= {column[0] for column in found if column}:
            return rows[at + 1 :]
    return rows


def _is_in_columns(row: Row) -> bool:
    """As against "Ding, Liren 2806", whose comma is part of the name."""
    if len(row.cells) == 1:
        return False
    return (
        '"' in row.text
        or any(map(is_number, row.cells))
        or len(with_commas_in_names(row).cells) > 1
    )


def _with_whole_names(rows: list[Row], table: Table) -> list[Row]:
    joined = [with_commas_in_names(row) if row.text else row for row in rows]
    rated = [any(map(is_number, row.cells)) for row in rows]
    surnames = any(has and new != old for has, new, old in zip(rated, joined, rows, strict=True))
    # Among "Bob, 5", "Ann, strong" has a word for its number. Among "Li, Bo, 5" it is a name.
    rows = [
        new if has or surnames else old for has, new, old in zip(rated, joined, rows, strict=True)
    ]
    return _without_title(rows, table)


def _split(lines: dict[int, str], others_rated: int) -> dict[int, tuple[str, str, str]]:
    leading = {at: found for at, line in lines.items() if (found := _LEADING.fullmatch(line))}
    if len(leading) < len(lines) - 1 or len(leading) < min(len(lines), 2):
        leading = {}  # "1. FC Köln" is a name, unless every line but a title is numbered.
    before = {at: (found[1] or "") + ("." if found[2] else "") for at, found in leading.items()}
    names = {at: leading[at][3] if at in leading else line for at, line in lines.items()}
    trailing = {
        at: found
        for at, name in names.items()
        if (found := _TRAILING.fullmatch(name))
        and is_number(found[2])
        and not re.match(r"0\d", found[2])
    }
    stems = {found[1] for found in trailing.values()}
    # "Hannover 96" among bare names, and "Team 1", "Team 2", "Team 3", are names.
    if 3 * (len(trailing) + others_rated) <= len(lines) + others_rated or (
        len(stems) == 1 < len(trailing) and all(len(found[2]) < 3 for found in trailing.values())
    ):
        trailing = {}
    return {
        at: (before.get(at, ""), *(trailing[at].group(1, 2) if at in trailing else (name, "")))
        for at, name in names.items()
    }


def _without_title(rows: list[Row], table: Table) -> list[Row]:
    """A first line that stands apart is a title; with a year at its end, it may be a player."""
    if len(rows) < 3:
        return rows
    first = rows[0]
    spaced = rows[1].line - first.line > rows[2].line - rows[1].line
    alone = "," not in first.text and all("," in row.text for row in rows[1:])
    if looks_like_a_title(first) and (spaced or (alone and len(first.filled) == 1)):
        fix = 'Put a header, "name,rating", over the first player.'
        raise InputError(
            f"{quoted(first.text)} may be a title or a player", fix, table.place(first)
        )
    if len(first.filled) == 1 and is_number(_last_word(first)):
        fix = "Put a comma between the name and its number."
        raise InputError(
            f"{quoted(first.text)} is not laid out as the rest are", fix, table.place(first)
        )
    return rows[1:] if spaced and len(first.filled) == 1 else rows


def _check_numbers(rows: list[Row], table: Table) -> None:
    rated = [row for row in rows if row.cell(2)]
    stems = [row.cell(1).rpartition(" ") for row in rated]
    if all(is_number(last) for _, _, last in stems) and len({stem for stem, _, _ in stems}) > 1:
        cause = f"either number in {quoted(rated[0].text)} could be the rating"
        fix = 'Put commas between the columns, and head them: "name,rating,rapid".'
        raise InputError(cause, fix, table.place(rated[0]))
    for row in rows:
        name, _, last = row.cell(1).rpartition(" ")
        if not row.cell(2) and name and _NOT_QUITE_A_NUMBER.fullmatch(last):
            if not (last.isalpha() and name.islower()) and not last.isdigit():
                cause = f"the rating of {quoted(name.rstrip(',:'))} cannot be {quoted(last)}"
                raise InputError(cause, "Write a number, or take the line out.", table.place(row))

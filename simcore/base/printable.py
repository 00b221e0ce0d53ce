"""What every result can do: print as a table for a person, and turn into the data of `--json`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from typing import TYPE_CHECKING, Any
from unicodedata import category, combining, east_asian_width

from simcore import _library

if TYPE_CHECKING:
    import pandas as pd

# Field metadata: leave this field out of the data when it is None.
OPTIONAL = {"optional": True}
# Field metadata: leave this field out of the data.
HIDDEN = {"hidden": True}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True)
class TextTable:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str  # "<" or ">" for each column
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        rows = [[harmless(cell) for cell in row] for row in (self.headings, *self.rows) if row]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(_pad, row, widths, self.align)).rstrip() for row in rows if any(row)]
        titles = [harmless(self.title)] if self.title else []
        return "\n".join([*titles, *lines, *map(harmless, self.notes)])


class Printable:
    """A mix-in for result dataclasses."""

    def __init_subclass__(cls) -> None:
        # `dataclass` writes a repr of every row, unless the class has one of its own.
        cls.__repr__ = Printable.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        return str(_library("views").short_repr(self))

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return str(_library("views").html(self))

    def to_pandas(self, rows: str | None = None) -> "pd.DataFrame":
        """The main table, or the one in the field named by `rows`."""
        frame: pd.DataFrame = _library("frames").data_frame(self, rows)
        return frame

    def text_tables(self) -> list[TextTable]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.text_tables()))

    def to_dict(self) -> dict[str, Any]:
        """The fields of `--json`."""
        data: dict[str, Any] = plain_data(self)
        return data


def plain_data(value: Any) -> Any:
    if is_dataclass(value):
        return {
            field.name: plain_data(getattr(value, field.name))
            for field in fields(value)
            if not field.metadata.get("hidden")
            and not (field.metadata.get("optional") and getattr(value, field.name) is None)
        }
    if isinstance(value, Mapping):
        return {key: plain_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if isinstance(item, float) else plain_data(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value


def harmless(text: str) -> str:
    """Text that cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(
        "\ufffd" if category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _DIRECTION_MARKS else c
        for c in text
    )


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _pad(text: str, width: int, align: str) -> str:
    space = " " * (width - _width(text))
    return text + space if align == "<" else space + text

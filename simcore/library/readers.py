"""Players and games from whatever a Python caller has, by way of the readers of files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from simcore.base.errors import InputError, Key, Place, quoted
from simcore.base.records import (
    DETAIL_KEYS,
    GAME_KEYS,
    PLAYER_KEYS,
    Game,
    Player,
    game_from_data,
    player_from_data,
)
from simcore.base.text import read_bytes
from simcore.files.aliases import Aliases
from simcore.files.names import Results, merge_spellings
from simcore.files.players import parse_players
from simcore.files.results import parse_results
from simcore.files.scenario_file import scenario_from_keys
from simcore.files.transcript import Transcript
from simcore.formats.base import Format
from simcore.library.tables import Cells, Source, cells_of, is_pandas
from simcore.scenario import Scenario
from simcore.scenario.plain import plain_value

# The columns that `to_pandas()` gives for games: those of a pair, and those that a Game lacks.
_PAIRS = {key: (f"first_{key}", f"second_{key}") for key in ("goals", "shootout")}
_DERIVED = ("winner", "simulated", "court", "slot")
_OWN_HEADINGS = {*GAME_KEYS, *_PAIRS["goals"], *_PAIRS["shootout"], *_DERIVED}
# No heading of a file says the same as one of these.
_ONLY_OURS = {"playoff", "cancelled", "bye", "penalised", "unrated", "shots", "odds", "simulated"}


def read_players(source: Source) -> tuple[Player, ...]:
    """From a path, a DataFrame, a Series or a list of records, in the order listed."""
    sources = _Sources()
    with sources.naming_rows():
        found = sources.players(source)
        return parse_players(sources.files[found], found) if isinstance(found, str) else found


def read_results(
    source: Source,
    *,
    aliases: Mapping[str, str] | None = None,
    columns: Mapping[str, str] | None = None,
) -> Results:
    """From a path, a DataFrame or a list of records. A game with no result is still to come."""
    sources = _Sources()
    with sources.naming_rows():
        found = sources.games(source, "results")
        if isinstance(found, str):
            return parse_results(sources.files[found], found, aliases=aliases, columns=columns)
        transcript = Transcript(games=list(found.games if isinstance(found, Results) else found))
        transcript.rename(Aliases(aliases or {}))
        return merge_spellings(transcript)


def read_scenario(
    given: Mapping[str, Source],
    format: Format | None,
    aliases: Mapping[str, str] | None,
    columns: Mapping[str, str] | None,
    own_notes: Iterable[str],
    **settings: Any,
) -> Scenario:
    """The scenario that a file would give, if it named these players, results and history."""
    written = plain_value(format._given()) if format else {}
    written.pop("file", None)

    def build(keys: dict[str, Any], places: dict[Key, Place], notes: list[str]) -> Scenario:
        rules = keys.get("format")
        if format:
            changed = {
                k: v for k, v in keys["format"].items() if k != "kind" and v != written.get(k)
            }
            rules = format._with(**changed) if changed else format
        return Scenario(
            keys["players"],
            format=rules,
            results=keys["results"],
            history=keys.get("history", ()),
            notes=dict.fromkeys([*own_notes, *notes]),
            **settings | {"title": settings["title"] or keys.get("title")},
        )

    sources = _Sources()
    with sources.naming_rows():
        keys = {
            "players": sources.players(given["players"]),
            "results": sources.games(given["results"], "results"),
            "history": sources.history(given["history"]),
            "format": format and {"kind": format.kind, **written},
            "aliases": aliases,
            "columns": columns,
        }
        places: dict[Key, Place] = {(key,): Place(f"<{key}>") for key in keys}
        keys = {key: value for key, value in keys.items() if value}
        return scenario_from_keys(keys, places, sources.files, build)


@dataclass
class _Sources:
    """Turns each source into records, or into the name of one of its `files`."""

    files: dict[str, bytes | str] = field(default_factory=dict)
    tables: dict[str, Cells] = field(default_factory=dict)

    def players(self, source: Any) -> str | tuple[Player, ...]:
        if isinstance(source, str | os.PathLike):
            return self._file(source)
        if isinstance(source, Mapping):
            return tuple(player_from_data(name, numbers) for name, numbers in source.items())
        rows = _rows(source, "players")
        if isinstance(rows, list) and all(isinstance(row, Player | str) for row in rows):
            return tuple(Player(str(row)) if isinstance(row, str) else row for row in rows)
        cells = cells_of(rows, "players")
        if {"name", "attack", "defence"} <= set(cells.headings):
            known = (*PLAYER_KEYS, *DETAIL_KEYS)
            return tuple(
                Player(row.get("name", ""), **{key: row[key] for key in known if key in row})
                for row in cells.records()
            )
        return self._table(cells, "<players>")

    def games(self, source: Any, key: str, name: str = "") -> str | list[Game] | Results:
        if isinstance(source, Results):
            return source
        if isinstance(source, str | os.PathLike):
            return self._file(source)
        rows = _rows(source, key)
        if isinstance(rows, list) and all(isinstance(row, Game) for row in rows):
            return rows
        cells = cells_of(rows, key)
        name = self._table(cells, name or f"<{key}>")
        if not _is_own_form(cells):
            return name
        return [_game(row, Place(name, line)) for line, row in enumerate(cells.records(), start=2)]

    def history(self, source: Any) -> list[str] | list[Game]:
        """One source, or a list of them."""
        is_several = isinstance(source, list | tuple) and all(
            isinstance(part, str | os.PathLike | Results) or is_pandas(part) for part in source
        )
        parts = [
            self.games(part, "history", f"<history {number}>" if is_several else "")
            for number, part in enumerate(source if is_several else [source], start=1)
        ]
        if names := [part for part in parts if isinstance(part, str)]:
            if len(names) == len(parts):
                return names
            fix = "Pass each part of it through read_results first."
            raise InputError("the history mixes tables with games that are already read", fix)
        lists = (p.games if isinstance(p, Results) else p for p in parts if not isinstance(p, str))
        return [game for games in lists for game in games if game.result]

    @contextmanager
    def naming_rows(self) -> Iterator[None]:
        """A table in memory has no lines, so an error in one says which row is meant."""
        try:
            yield
        except InputError as error:
            cells = self.tables.get(error.file or "")
            if cells and (row := cells.row_on(error.line or 0)):
                error.add_note(row)
            raise

    def _file(self, path: str | os.PathLike[str]) -> str:
        name = os.path.expanduser(path)
        self.files[name] = read_bytes(name)
        return name

    def _table(self, cells: Cells, name: str) -> str:
        self.files[name], self.tables[name] = cells.text(), cells
        return name


def _rows(source: Any, key: str) -> Any:
    if is_pandas(source):
        return source
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        fix = "Give a DataFrame, a list of records or the path of a file."
        raise InputError(f"{key} cannot be {quoted(source)}", fix, key=(key,))
    return list(source)


def _is_own_form(cells: Cells) -> bool:
    """Whether the rows have the keys of `Game`, and say something that a file would not."""
    headings = set(cells.headings)
    if "first" not in headings or not headings <= _OWN_HEADINGS:
        return False
    if headings & _ONLY_OURS or headings >= {"result", "first_goals"}:
        return True
    return any(
        isinstance(row.get("goals"), list | tuple) or ("first" in row and "second" not in row)
        for row in cells.records()
    )


def _game(record: dict[str, Any], place: Place) -> Game:
    record = {key: value for key, value in record.items() if key not in _DERIVED}
    for key, sides in _PAIRS.items():
        if record.keys() & sides:
            record[key] = [record.pop(side, None) for side in sides]
    try:
        return replace(game_from_data(record), place=place)
    except InputError as error:
        error.place = place
        raise

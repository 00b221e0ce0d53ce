"""Scenario files: TOML, with the players, results and bracket files that it names."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from simcore.base import checks
from simcore.base.errors import InputError, Key, Place, located, quoted
from simcore.base.records import PLAYER_KEYS, Game, Player, game_from_data, player_from_data
from simcore.base.text import FilePath, decode, read_bytes
from simcore.files.aliases import Aliases
from simcore.files.file_format import with_file_format
from simcore.files.half_points import deduct_half_points
from simcore.files.named_players import as_drawn, drawn_names, with_aliases, with_listed_names
from simcore.files.names import Results, join, merge_spellings
from simcore.files.numbers import is_number
from simcore.files.toml_lines import load_toml
from simcore.files.toml_text import toml_text
from simcore.files.transcript import Transcript, check_game_count
from simcore.scenario import KEYS, VERSION, Scenario, refuse_stray_keys
from simcore.scenario.code import named_code, refuse_unless_allowed, with_code_loaded

# Where the files that a scenario names are found: by name among these, or from this folder.
Files = Mapping[str, bytes | str] | FilePath | None
# These say how to read the files, and so are no part of the scenario that comes of them.
READING_KEYS = ("aliases", "columns")
_OPENED = "opened"


def load_scenario(path: FilePath, *, allow_code: bool = False) -> Scenario:
    """Read a scenario file. The paths in it are relative to its own folder."""
    name = os.fspath(path)
    return parse_scenario(read_bytes(path), name, os.path.dirname(name), allow_code=allow_code)


def parse_scenario(
    data: bytes | str, name: str = "scenario", files: Files = None, *, allow_code: bool = False
) -> Scenario:
    """With no `files` nothing is opened, and a scenario that names a file is refused."""
    return parse_keys(*load_keys(data, name), files, allow_code=allow_code)


def parse_keys(
    keys: dict[str, Any], places: dict[Key, Place], files: Files, *, allow_code: bool = False
) -> Scenario:
    """The rest of `parse_scenario`, after `load_keys`."""
    if keys.get("version", VERSION) != VERSION:
        # This fault and an unknown key are refused before any in the files, which may follow.
        return Scenario.from_dict(keys, places)
    with located(places):
        checks.table((), keys, (*KEYS, "code", *READING_KEYS))
        refuse_unless_allowed(keys, allow_code)
        _check_sections(keys)
        source = _Source(keys, places, files, Aliases(keys.get("aliases", {})))
        keys |= with_code_loaded(keys | {"code": source.code()}, allow_code)
    build = partial(Scenario.from_dict, allow_code=allow_code)
    return scenario_from_keys(keys, places, files, build)


def scenario_from_keys(
    keys: dict[str, Any],
    places: dict[Key, Place],
    files: Files,
    build: Callable[[dict[str, Any], dict[Key, Place], list[str]], Scenario],
) -> Scenario:
    """Reads the files that the keys name, and gives `build` keys that name none."""
    with located(places):
        source = _Source(keys, places, files, Aliases(keys.get("aliases", {})))
        settings = source.settings()
        notes: list[str] = []
        event = source.event({} if "field" in keys else drawn_names(settings), notes)
        if event.format and settings:
            given = {
                key: settings[key]
                for key in settings
                if key != "kind" or key in keys.get("format", ())
            }
            settings = with_file_format(given, event.format)
            if settings["kind"] == "swiss" and event.title:
                keys.setdefault("title", event.title)
        if "history" in keys:
            keys["history"] = source.history([player.name for player in event.players], notes)
        if settings:
            keys["format"] = with_listed_names(settings, event.players, source.meant, places, notes)
    keys = {key: value for key, value in keys.items() if key not in READING_KEYS}
    keys |= {"players": event.players, "results": event.games}
    scenario = build(keys, places, notes)
    if corrected := deduct_half_points(scenario):
        keys["format"]["deductions"], notes = corrected
        return build(keys, places, notes)
    return scenario


def named_files(scenario: Scenario) -> list[str]:
    """The files that were opened for a scenario, beside its own."""
    opened = (place.file for key, place in scenario.places.items() if key[:1] == (_OPENED,))
    return [file for file in opened if not file.endswith(".py")]


def scenario_toml(scenario: Scenario) -> str:
    """A scenario file that stands alone, and reads back as the same scenario."""
    return toml_text(scenario.to_dict())


def read_code(keys: dict[str, Any], places: dict[Key, Place], files: Files) -> dict[str, Any]:
    """The text of each file of rules. Nothing is run."""
    with located(places):
        return _Source(keys, places, files, Aliases({})).code()


def load_keys(data: bytes | str, name: str) -> tuple[dict[str, Any], dict[Key, Place]]:
    """A scenario file's keys as they are written, and where."""
    text = decode(data, name)
    try:
        return load_toml(text, name)
    except InputError:
        from simcore.files.kinds import form_of

        if form_of(text, name) == "toml" or "=" in text.strip().partition("\n")[0]:
            raise
        fix = 'A scenario is a TOML file. It can name this one: results = "…" or players = "…".'
        raise InputError("this is not a scenario", fix, Place(name, 1)) from None


def _check_sections(keys: dict[str, Any]) -> None:
    """A kind may be written in any case."""
    for section in ("model", "format", "players", "field"):
        if isinstance(table := keys.get(section), dict):
            for key in table.keys() & READING_KEYS:
                if isinstance(table[key], dict) and not table[key].keys() & PLAYER_KEYS:
                    cause = f"{key} is written under [{section}], but belongs to the whole scenario"
                    raise InputError(
                        cause, "Move it above the first [heading].", key=(section, key)
                    )
            if section != "players" and isinstance(kind := table.get("kind"), str):
                table["kind"] = kind if ":" in kind else kind.strip().lower()


@dataclass(frozen=True)
class _Source:
    """A scenario's keys as written. A browser loads the reader for a file only if one is named."""

    keys: dict[str, Any]
    places: dict[Key, Place]
    files: Files
    meant: Aliases

    def settings(self) -> dict[str, Any]:
        """The keys of `[format]`, with the contents of the files that they name."""
        settings = self.keys.get("format", {})
        if not isinstance(settings, dict):
            return {}
        if "results" in self.keys:  # The first game must not change the format.
            settings = {"kind": "round-robin"} | settings
        if isinstance(path := settings.get("seats"), str):
            from simcore.files.draws import read_draw

            settings = settings | {"seats": list(read_draw(*self._open(("format", "seats"), path)))}
        return with_aliases(self.with_bracket(settings), self.meant)

    def code(self) -> dict[str, Any]:
        """The text of each file of rules, from under [code] or else from beside the scenario."""
        given = self.keys.get("code", {})
        code = dict(given) if isinstance(given, dict) else {}
        for named in named_code(self.keys):
            if named.file not in code:
                code[named.file] = decode(*self._open(named.key, named.file))
        return code

    def event(self, drawn: dict[str, Key], notes: list[str]) -> Results:
        """The players and their games. With no players listed, they are those who are `drawn`."""
        players, unrated = self.players(notes)
        players = [
            p if (name := self.meant(p.name)) == p.name else replace(p, name=name) for p in players
        ]
        if players and drawn:
            players = as_drawn(players, drawn, notes)
        elif drawn:
            players = [Player(name, place=self._place(*key)) for name, key in drawn.items()]
        results = self.results(with_players=bool(players))
        settings = self.keys.get("format")
        own = settings if isinstance(settings, dict) else {}
        if own.get("pairing", results.format.get("pairing")) == "dutch":
            unrated = [player.name for player in players]  # A club's Swiss has newcomers.
        event = join(players, results, keep=[*map(self.meant, unrated), *drawn])
        notes += event.notes
        sources = [key for key in ("players", "results") if (_OPENED, key) in self.places]
        if len(event.players) < 2 and sources and "field" not in self.keys:
            self.places["players",] = self.places[_OPENED, sources[0]]  # The fault is that file's.
        return event

    def players(self, notes: list[str]) -> tuple[list[Player], list[str]]:
        """Also those who play with no rating: `Ann = {}`, as against `Ann = ""`."""
        given = self.keys.get("players", {})
        if isinstance(given, tuple):  # of `Player`s, from a Python caller
            return list(given), [player.name for player in given]
        if isinstance(given, str):
            from simcore.files.players import parse_player_list

            listed, left_out = parse_player_list(*self._open(("players",), given))
            notes += left_out
            return list(listed), []
        if isinstance(given, dict):
            refuse_stray_keys(given, "players")
        players, playing = [], []
        for at, name, numbers in _entries(given):
            place = self._place("players", at)
            with located({(): place}):
                _check_typing(name, numbers)
                players.append(
                    player_from_data(name, None if _is_blank(numbers) else numbers, place)
                )
            playing += [] if _is_blank(numbers) else [name]
        return players, playing

    def results(self, with_players: bool) -> Results:
        given = self.keys.get("results", [])
        if isinstance(given, Results):
            return given
        if isinstance(given, str):
            from simcore.files.results import parse_results

            return parse_results(
                *self._open(("results",), given),
                aliases=self.keys.get("aliases"),
                columns=self.keys.get("columns"),
                one_table=self._has_one_table(),
            )
        if "columns" in self.keys and "history" not in self.keys:
            cause = "columns names the headings of a results file, and there is none"
            raise InputError(cause, 'Add results = "…".', key=("columns",))
        if not isinstance(given, list):
            fix = 'Name a file, or list games: [{ first = "Ann", second = "Bob", result = "1-0" }].'
            raise InputError(f"results cannot be {quoted(given)}", fix, key=("results",))
        transcript = self._listed_games("results", given)
        return Results(written=transcript) if with_players else merge_spellings(transcript)

    def history(self, names: list[str], notes: list[str]) -> list[Game]:
        from simcore.files.history import HistoryFiles, with_names_of
        from simcore.files.named_columns import check_columns

        given = self.keys["history"]
        given = given if isinstance(given, list) else [given]
        if given and all(isinstance(entry, dict | Game) for entry in given):
            games = [game for game in self._listed_games("history", given).games if game.second]
        else:
            files = HistoryFiles(self.meant, check_columns(self.keys.get("columns", {})))
            for at, path in enumerate(given):
                files.add(*self._open(("history",), path, str(at)))
            games = files.games
            notes += files.notes
        return with_names_of(names, games, notes)

    def _listed_games(self, key: str, given: list[Any]) -> Transcript:
        check_game_count(len(given), self._place(key))
        transcript = Transcript()
        for at, keys in enumerate(given):
            place = getattr(keys, "place", None) or self._place(key, str(at))
            with located({(): place}):
                transcript.games.append(replace(game_from_data(keys), place=place))
        transcript.rename(self.meant)
        return transcript

    def with_bracket(self, settings: dict[str, Any], table: Key = ("format",)) -> dict[str, Any]:
        if table == ("format",) and isinstance(stages := settings.get("stages"), list):
            stages = [
                self.with_bracket(stage, (*table, "stages", str(at)))
                if isinstance(stage, dict)
                else stage
                for at, stage in enumerate(stages)
            ]
            settings = settings | {"stages": stages}
        if "file" not in settings:
            return settings
        key = (*table, "file")
        if settings.get("kind") != "bracket":
            raise InputError("only a bracket has a file", 'Add kind = "bracket".', key=key)
        if "text" in settings:
            raise InputError("the bracket has both a file and a text", "Keep one.", key=key)
        from simcore.files.bracket import read_bracket_text

        text = read_bracket_text(*self._open(key, settings["file"]))
        return {key: value for key, value in settings.items() if key != "file"} | {"text": text}

    def _has_one_table(self) -> bool:
        settings = self.keys.get("format")
        kind = settings.get("kind") if isinstance(settings, dict) else None
        return kind in (None, "round-robin", "swiss")

    def _place(self, *key: str) -> Place:
        return self.places.get(key) or self._place(*key[:-1])

    def _open(self, key: Key, path: object, *entry: str) -> tuple[bytes | str, str]:
        """The file's content, and what to call it. Failing to find it is the scenario's fault."""
        if not isinstance(path, str) or not path.strip() or not path.isprintable():
            fix = "Name a file, in quotes. In a path, write / for \\."
            raise InputError(f"{key[-1]} cannot be {quoted(path)}", fix, key=key)
        if self.files is None:
            cause = f"this scenario names the file {quoted(path)}, and none can be opened here"
            raise InputError(cause, f"Put the {key[-1]} in the scenario itself.", key=key)
        if isinstance(self.files, Mapping):
            found = [name for name in self.files if _base_name(name) == _base_name(path)]
            if path in self.files or len(found) == 1:
                name = path if path in self.files else found[0]
                self.places[(_OPENED, *key, *entry)] = Place(name)
                return self.files[name], name
            cause = f"this scenario needs the file {quoted(path)}"
            raise InputError(cause, "Open the two together.", key=key)
        joined = os.path.join(self.files, path)
        if not os.path.lexists(joined):
            joined = os.path.join(self.files, path.replace("\\", "/"))  # written on Windows
        self.places[(_OPENED, *key, *entry)] = Place(joined)
        try:
            return read_bytes(joined), joined
        except InputError as error:
            raise InputError(f"{joined[-300:]}: {error.cause}", error.fix, key=key) from None


def _entries(players: object) -> Iterator[tuple[str, Any, Any]]:
    """Each player's key, name and numbers: from a table, or a list of names or of tables."""
    if isinstance(players, dict):
        yield from ((name, name, numbers) for name, numbers in players.items())
    elif isinstance(players, list):
        for at, entry in enumerate(players):
            numbers = dict(entry) if isinstance(entry, dict) else {"name": entry}
            yield str(at), numbers.pop("name", ""), numbers
    else:
        fix = "Name a file, or write [players] and under it lines such as Ann = 1850."
        raise InputError(f"players cannot be {quoted(players)}", fix, key=("players",))


def _check_typing(name: object, numbers: object) -> None:
    """Two slips that are sound TOML: `J. Smith = 1850` and `Ann = "1850"`."""
    if isinstance(numbers, dict) and (rest := next(iter(numbers), ""))[:1].isupper():
        cause = f"unknown key {quoted(rest)} for {quoted(name)}"
        fix = 'Write keys in lower case, and quote a name that has a dot: "J. Smith" = 1850.'
        raise InputError(cause, fix, key=("players",))
    if isinstance(numbers, str) and is_number(numbers):
        cause = f"the rating of {quoted(name)} is in quotes, so it is text"
        raise InputError(cause, "Take the quotes away.", key=("players",))


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


def _base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].casefold()

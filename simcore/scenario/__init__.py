"""A scenario: who plays, the chances of one game, and how the event is run."""

import dataclasses
import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from simcore import _library
from simcore.base import checks
from simcore.base.errors import InputError, Key, Place, located, quoted, suggest
from simcore.base.limits import MAX_GAMES, MAX_ROUND, MAX_RUNS, MAX_SEED
from simcore.base.notes import Note
from simcore.base.records import GAME_KEYS, Game, Player, game_from_data
from simcore.base.settings import Settings
from simcore.formats.base import Format, Setup
from simcore.formats.base.setup import Purpose
from simcore.models.base import Model
from simcore.scenario.code import code_of, own_settings, with_code_loaded
from simcore.scenario.entries import check_count, checked_players, listed_player, sequence_of
from simcore.scenario.field import Field
from simcore.scenario.kinds import from_keys
from simcore.scenario.plain import LARGEST_EXACT, filled_keys, plain_value, player_data, player_keys
from simcore.scenario.venue import Venue

if TYPE_CHECKING:
    from simcore.library.tables import Source

VERSION = 1
PLAIN_KEYS = ("title", "seed", "runs", "through_round", "through_date")
KEYS = (
    "version",
    *PLAIN_KEYS,
    "players",
    "field",
    "results",
    "history",
    "model",
    "format",
    "venue",
)


@dataclass(frozen=True, init=False)
class Scenario:
    """`players` maps names to numbers. With none given, they come from the format's draw, the
    `results`, the `history` or the `field`. The history's games teach the model, and count in
    no table. Each of the three may also be a DataFrame, a Series, a list of records or a path,
    which is read as a file is, with `aliases` and `columns`.

    `seed` and `runs` are used where a caller gives none. `notes` are remarks about the input, and
    `places` say where each key was written.
    """

    players: tuple[Player, ...]
    model: Model
    format: Format
    results: tuple[Game, ...]
    history: tuple[Game, ...] = dataclasses.field(repr=False)
    through_round: int | None
    through_date: datetime.date | None
    title: str | None
    field: Field | None
    venue: Venue | None
    seed: int | None
    runs: int | None
    places: Mapping[Key, Place] = dataclasses.field(compare=False, repr=False)
    notes: tuple[str, ...] = dataclasses.field(compare=False, repr=False)

    def __init__(
        self,
        players: "Source" = (),
        model: Model | None = None,
        format: Format | None = None,
        *,
        results: "Source" = (),
        history: "Source" = (),
        aliases: Mapping[str, str] | None = None,
        columns: Mapping[str, str] | None = None,
        through_round: int | None = None,
        through_date: datetime.date | str | None = None,
        title: str | None = None,
        field: Field | None = None,
        venue: Venue | Mapping[str, Any] | None = None,
        seed: int | None = None,
        runs: int | None = None,
        places: Mapping[Key, Place] | None = None,
        notes: Iterable[str] = (),
    ) -> None:
        players, results, history = (
            tuple(given) if isinstance(given, Iterator) else given
            for given in (players, results, history)
        )
        is_ready = isinstance(players, Mapping) or _holds(Player, players)
        if aliases or columns or not (is_ready and _holds(Game, results) and _holds(Game, history)):
            sources = {"players": players, "results": results, "history": history}
            rules = None if format is None else _settings(Format, format, "round-robin")
            read = _library("readers").read_scenario(
                sources, rules, aliases, columns, notes, model=model, title=title, field=field,
                through_round=through_round, through_date=through_date, venue=venue, seed=seed,
                runs=runs,
            )  # fmt: skip
            vars(self).update(vars(read))
            return
        with located(places or {}):
            games = sequence_of(Game, results, "results")
            past = sequence_of(Game, history, "history")
            model = _settings(Model, model, "strength")
            format = _settings(Format, format, "round-robin" if games else "conkers")
            # A format of the user's own may have a check that does not call this one.
            Format.__post_init__(format)
            vars(self).update(
                players=checked_players(
                    players, format._named_players(), games or past, field, model
                ),
                model=model,
                format=format._suited_to(model, games),
                results=games,
                history=past,
                through_round=_whole_or_none("through_round", through_round, 0, MAX_ROUND),
                through_date=(
                    None if through_date is None else checks.day(("through_date",), through_date)
                ),
                title=title,
                field=field,
                venue=_venue(venue),
                seed=_whole_or_none("seed", seed, 0, MAX_SEED),
                runs=_whole_or_none("runs", runs, 1, MAX_RUNS),
                places=dict(places or {}),
                notes=tuple(notes),
            )
            self._check()

    def _check(self) -> None:
        if self.title is not None and not (isinstance(self.title, str) and len(self.title) < 500):
            cause = f"title cannot be {quoted(self.title)}"
            raise InputError(cause, "Use a line of text, in quotes.", key=("title",))
        if len(self.results) > MAX_GAMES:
            fix = f"An event may have {MAX_GAMES:,}."
            raise InputError(f"there are {len(self.results):,} games", fix, key=("results",))
        if self.results and self.field:
            fix = "Leave the results out, or name the players."
            raise InputError("a drawn field cannot start from results", fix, key=("results",))
        if self.history and self.field:
            fix = "Leave the history out, or name the players."
            raise InputError("a drawn field has no history", fix, key=("history",))
        names = dict.fromkeys(player.name for player in self.players)
        for game in self.results:
            for name in (game.first, game.second):
                if name is not None and name not in names:
                    cause = f"{quoted(name)} is not one of the players"
                    raise InputError(cause, suggest(name, names), game.place, ("results",))

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def setup(self, purpose: Purpose = "forecast") -> Setup:
        """What the format needs to build an event. Each event takes a new one."""
        format, left_out = self.format, self.format._left_out()
        games = [g for g in self.results if g.first not in left_out and g.second not in left_out]
        cancelled = [game for game in games if game.cancelled and game.second]
        games, hosts = [game for game in games if not game.cancelled], format._hosts(self.names)
        setup = Setup(
            self.players,
            self.model.at_neutral_ground() if format.neutral and not hosts else self.model,
            [game for game in games if format._has_knockout or not game.playoff],
            self.through_round,
            [game for game in games if game.playoff and not format._has_knockout],
            anonymous=self.field is not None,
            changing=format.changes_ratings(),
            notes=list(self.notes),
            through_date=self.through_date,
            what_ifs=format.what_if,
            cancelled=cancelled,
            hosts=hosts,
            purpose=purpose,
            history=self.history,
            neutral=format.neutral,
            home_model=self.model,
            is_season=self.model.has_goals
            and (format.kind == "round-robin" or bool(getattr(format, "outcomes", None))),
        )
        if setup.play_off:
            is_stage = any(game.stage and game.goals for game in setup.play_off)
            fix = ' To count a second phase or play-offs, use kind = "stages".' if is_stage else ""
            setup.notes.append(f"The games marked as a play-off are no part of the table.{fix}")
        if left_out:
            setup = _without_players(setup, left_out)
        is_unrated = all(player.rating is None for player in self.players) and not setup.learns
        if setup.simulates and is_unrated and format._named_players() and not self.model.has_goals:
            rating = self.model.typical_rating
            setup.players = [dataclasses.replace(p, rating=rating) for p in setup.players]
            fix = f"Give each player a {self.model.number_name} for real chances."
            setup.notes.append(Note(f"Nobody is rated, so all are taken as equal. {fix}", "equal"))
        return setup

    def to_dict(self) -> dict[str, Any]:
        """The keys of a scenario file that stands alone, as plain data."""
        data: dict[str, Any] = {"version": VERSION, **filled_keys(self, PLAIN_KEYS)}
        if self.seed is not None and self.seed >= LARGEST_EXACT:
            data["seed"] = str(self.seed)
        if self.field:
            data["field"] = self.field._given()
        elif any(name.isdigit() or name in KEYS for name in self.names):
            # JavaScript would put digits in numerical order, and the others pass for stray keys.
            data["players"] = [{"name": p.name, **player_keys(p)} for p in self.players]
        else:
            data["players"] = {player.name: player_data(player) for player in self.players}
        for key, games in (("results", self.results), ("history", self.history)):
            if games:
                data[key] = [filled_keys(game, GAME_KEYS) for game in games]
        data["model"] = {"kind": self.model.kind, **self.model._given()}
        data["format"] = {"kind": self.format.kind, **self.format.portable_keys()}
        if self.venue:
            data["venue"] = {key: value for key, value in self.venue._given().items() if value}
        if code := code_of(data):
            data["code"] = code
        return {key: plain_value(value) for key, value in data.items()}

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        places: Mapping[Key, Place] | None = None,
        notes: Iterable[str] = (),
        *,
        allow_code: bool = False,
    ) -> "Scenario":
        """The reverse of `to_dict`. It opens no file, and runs no code unless that is allowed, so
        it is safe with data from a link.
        """
        with located(places or {}):
            _check_version(data)
            keys = with_code_loaded(checks.table((), data, (*KEYS, "code")), allow_code)
            keys.pop("version", None)
            if isinstance(keys.get("format"), Mapping) and "file" in keys["format"]:
                fix = "Put the file's contents in the scenario itself."
                raise InputError("this scenario cannot name a file", fix, key=("format", "file"))
            if "field" in keys:
                keys["field"] = Field._from_keys(keys["field"])
            if isinstance(seed := keys.get("seed"), str) and seed.isdecimal() and len(seed) < 30:
                keys["seed"] = int(seed)
            if isinstance(keys.get("players"), list):
                check_count(len(keys["players"]))
                keys["players"] = [listed_player(entry) for entry in keys["players"]]
            for key in ("results", "history"):
                if isinstance(keys.get(key), list | tuple):
                    keys[key] = [game_from_data(game) for game in keys[key]]
            # The constructor would take a string for a path.
            for key, kind in (("players", Player), ("results", Game), ("history", Game)):
                if key in keys and not (key == "players" and isinstance(keys[key], Mapping)):
                    keys[key] = sequence_of(kind, keys[key], key)
            return cls(**keys, places=places, notes=notes)


def _without_players(setup: Setup, names: Sequence[str]) -> Setup:
    gone = {setup.number(name, "annulled") for name in names}
    players = [player for number, player in enumerate(setup.players) if number not in gone]
    if len(players) < 2:
        cause = "annulled leaves fewer than two players"
        raise InputError(cause, "Annul fewer.", key=("format", "annulled"))
    setup.notes.append(f"Annulled, and not ranked: {', '.join(names)}.")
    return dataclasses.replace(setup, players=players)


def check_scenario(scenario: object) -> None:
    """For the public functions, which a caller may hand a path or a dictionary."""
    if not isinstance(scenario, Scenario):
        fix = "Make one with Scenario(…), or read a file with load_scenario(path)."
        raise InputError(f"{quoted(scenario)} is not a Scenario", fix)


def _check_version(data: object) -> None:
    version = data.get("version", VERSION) if isinstance(data, Mapping) else VERSION
    if type(version) is int and version > VERSION:
        cause = f"this scenario is of version {quoted(version)}, and the latest known is {VERSION}"
        raise InputError(cause, "Update Conkers to open it.", key=("version",))
    if type(version) is not int or version < 1:
        raise InputError(f"version cannot be {quoted(version)}", "Use 1.", key=("version",))


def refuse_stray_keys(table: Mapping[str, Any], section: str) -> None:
    """In TOML, whatever is written below a [heading] belongs to it."""
    for key in KEYS:
        if key in table:
            cause = f"{key} is written under [{section}], but belongs to the whole scenario"
            raise InputError(cause, "Move it above the first [heading].", key=(section, key))


def _settings(base: type[Any], given: object, default_kind: str) -> Any:
    if isinstance(given, base):
        return given
    if isinstance(given, Settings):
        cause = f"{type(given).__name__} is not a {base.section}"
        raise InputError(cause, f"Pass it as {given.section}=….", key=(base.section,))
    if callable(given) or hasattr(given, "play"):
        return own_settings(base.section, given, {})
    if isinstance(given, Mapping):
        refuse_stray_keys(given, base.section)
    return from_keys(base, {} if given is None else given, default_kind)


def _venue(given: Venue | Mapping[str, Any] | None) -> Venue | None:
    if given is None or isinstance(given, Venue):
        return given
    if isinstance(given, Mapping):
        refuse_stray_keys(given, "venue")
        if missing := [key for key in ("courts", "minutes") if key not in given]:
            fix = "Give it both courts and minutes, such as 3 and 20."
            raise InputError(f"the venue has no {missing[0]}", fix, key=("venue",))
    return Venue._from_keys(given)


def _whole_or_none(key: str, value: object, low: int, high: int) -> int | None:
    return None if value is None else checks.whole_number((key,), value, low, high)


def _holds(kind: type[Any], items: Any) -> bool:
    is_listed = isinstance(items, Iterable) and not isinstance(items, str)
    return is_listed and all(isinstance(item, kind) for item in items)

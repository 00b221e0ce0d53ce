"""The facts that a scenario holds: its players, and the games that they have played."""

import datetime
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from simcore.base import checks
from simcore.base.errors import InputError, Key, Place, located, quoted
from simcore.base.limits import MAX_GOALS, MAX_ROUND

MOST_SETS = 99
# "0-0" is a game that both players forfeited.
RESULTS = ("1-0", "1/2-1/2", "0-1", "0-0")
LONGEST_ODDS = 10_000
PLAYER_KEYS = ("rating", "rapid", "blitz", "attack", "defence", "uncertainty")
# What a chess event's report says of a player.
DETAIL_TEXTS = ("fide_id", "title", "federation", "sex", "born")
DETAIL_KEYS = ("number", "k_factor", *DETAIL_TEXTS)
GAME_KEYS = (
    "round", "date", "stage", "first", "second", "result", "goals", "sets", "shootout",
    "forfeit", "playoff", "neutral", "cancelled", "bye", "penalised", "unrated",
    "shots", "on_target", "odds",
)  # fmt: skip


@dataclass(frozen=True)
class Player:
    """A name and its numbers. `rating` means whatever the model takes it to; None is unrated.

    A team's `attack` and `defence` go together, and its rating is their sum. If it is given
    another rating as well, both move alike to add up to that.
    """

    name: str
    rating: float | None = None
    _: KW_ONLY
    rapid: float | None = None
    blitz: float | None = None
    uncertainty: float | None = None  # the standard deviation of the rating
    attack: float | None = None
    defence: float | None = None
    number: int | None = None  # the starting number in a Swiss
    k_factor: int | None = None
    fide_id: str | None = None
    title: str | None = None
    federation: str | None = None
    sex: str | None = None
    born: str | None = None
    place: Place | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        with located({(): self.place} if self.place else {}):
            key = ("players", checks.name(("players",), self.name))
            for number in PLAYER_KEYS:
                if (value := getattr(self, number)) is not None:
                    low = 0 if number == "uncertainty" else -checks.LARGEST
                    called = f"the {number} of {quoted(self.name)}"
                    object.__setattr__(self, number, checks.number(key, value, low, called=called))
            for detail in DETAIL_KEYS:
                if (value := getattr(self, detail)) is not None:
                    object.__setattr__(self, detail, _checked_detail((*key, detail), value))
            if self.attack is not None or self.defence is not None:
                self._take_rating_from_parts(key)

    def _take_rating_from_parts(self, key: Key) -> None:
        if self.attack is None or self.defence is None:
            cause = f"{quoted(self.name)} needs both an attack and a defence"
            raise InputError(cause, "Give both, or a rating alone.", key=key)
        total = checks.number(key, self.attack + self.defence)
        if self.rating is None:
            object.__setattr__(self, "rating", total)
        elif abs(gap := self.rating - total) > 1e-9:
            object.__setattr__(self, "attack", self.attack + gap / 2)
            object.__setattr__(self, "defence", self.defence + gap / 2)

    @property
    def tilt(self) -> float:
        """Attack − defence."""
        return (self.attack or 0.0) - (self.defence or 0.0)

    def with_parts(self, rating: float, tilt: float, uncertainty: float) -> "Player":
        attack, defence = (rating + tilt) / 2, (rating - tilt) / 2
        return replace(self, rating=None, attack=attack, defence=defence, uncertainty=uncertainty)


def _checked_detail(key: Key, value: object) -> str | int:
    if key[-1] not in DETAIL_TEXTS:
        return checks.whole_number(key, value, 1, 9_999)
    return checks.label(key, str(value) if type(value) in (int, datetime.date) else value)


@dataclass(frozen=True)
class Game:
    """A game of a real event. `first` has White, or is at home; a bye has no `second`.

    With neither `result` nor `goals` the game is still to come. A `playoff` game is no part of
    any table. Nobody is at home in a `neutral` one. `goals` include extra time, and `shootout` is
    the penalties that settled a cup game, with those of `first` first. A `cancelled` game will
    never be played. `shots`, those `on_target` and the decimal `odds` of a win, a draw and a loss
    are for ratings that learn.

    A `bye` is "allocated" by the pairing or "requested". Unless it says, only a win is allocated.
    The `penalised` side of a draw, "first" or "second", scores as for a loss.
    `sets` are only for the record, and the rules go by `result` and `goals`.
    """

    first: str
    second: str | None
    result: str | None = None
    _: KW_ONLY
    goals: tuple[int, int] | None = None
    round: int | None = None
    forfeit: bool = False
    playoff: bool = False
    date: datetime.date | None = None
    stage: str | None = None
    neutral: bool = False
    shootout: tuple[int, int] | None = None
    cancelled: bool = False
    bye: str | None = None
    sets: tuple[tuple[int, int], ...] | None = None
    penalised: str | None = None
    unrated: bool = False
    shots: tuple[int, int] | None = field(default=None, compare=False)
    on_target: tuple[int, int] | None = field(default=None, compare=False)
    odds: tuple[float, float, float] | None = field(default=None, compare=False)
    place: Place | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        with located({(): self.place} if self.place else {}):
            checks.name(("results",), self.first)
            if self.second is not None:
                checks.name(("results",), self.second)
            if self.first == self.second:
                cause = f"{quoted(self.first)} is on both sides of a game"
                raise InputError(cause, "Correct one of the names.", key=("results",))
            if self.round is not None:
                number = checks.whole_number(("results", "round"), self.round, 0, MAX_ROUND)
                object.__setattr__(self, "round", number)
            if self.result is not None:
                checks.choice(("results", "result"), self.result, RESULTS)
            for flag in ("forfeit", "playoff", "neutral", "cancelled", "unrated"):
                checks.flag(("results", flag), getattr(self, flag))
            if self.goals is not None:
                self._take_result_from_goals()
            if self.date is not None:
                object.__setattr__(self, "date", checks.day(("results", "date"), self.date))
            if self.stage is not None:
                checks.label(("results", "stage"), self.stage)
            if self.shootout is not None:
                self._check_shootout()
            if self.sets is not None:
                self._check_sets()
            if self.cancelled and self.result:
                cause = "this game is cancelled, and yet has a result"
                raise InputError(cause, "Drop one of the two.", key=("results", "cancelled"))
            if self.bye is not None or self.penalised is not None:
                self._check_rulings()
            if self.shots is not None:
                self._score("shots")
            if self.on_target is not None:
                self._score("on_target")
            if self.odds is not None:
                self._check_odds()

    def _between(self, first: str, second: str | None, place: Place) -> "Game":
        """The same game for two others, whose names have been checked. Far quicker than anew."""
        twin, keys = object.__new__(Game), vars(self).copy()
        keys["first"], keys["second"], keys["place"] = first, second, place
        object.__setattr__(twin, "__dict__", keys)
        return twin

    def _check_odds(self) -> None:
        key = ("results", "odds")
        if not isinstance(self.odds, tuple | list) or len(self.odds) != 3:
            fix = "Give the decimal odds of a win, a draw and a loss, such as [1.8, 3.6, 4.5]."
            raise InputError(f"odds cannot be {quoted(self.odds)}", fix, key=key)
        odds = tuple(checks.number(key, price, 1, LONGEST_ODDS) for price in self.odds)
        object.__setattr__(self, "odds", odds)

    def _check_sets(self) -> None:
        key, sets = ("results", "sets"), self.sets
        sets = sets if isinstance(sets, list | tuple) and len(sets) <= MOST_SETS else ()
        if not (sets and all(isinstance(each, list | tuple) and len(each) == 2 for each in sets)):
            fix = f"Give up to {MOST_SETS} pairs of numbers, such as [[6, 3], [7, 5]]."
            raise InputError(f"sets cannot be {quoted(self.sets)}", fix, key=key)
        checked = [tuple(checks.whole_number(key, n, 0, MAX_GOALS) for n in each) for each in sets]
        object.__setattr__(self, "sets", tuple(checked))

    def _check_rulings(self) -> None:
        if self.bye is not None:
            checks.choice(("results", "bye"), self.bye, ("allocated", "requested"))
            if self.second is not None:
                raise InputError(
                    "a bye has no second player", "Delete one.", key=("results", "bye")
                )
        if self.penalised is not None:
            key = ("results", "penalised")
            checks.choice(key, self.penalised, ("first", "second"), "side")
            if self.result != "1/2-1/2" or self.second is None:
                fix = 'For ½–0, give result = "1/2-1/2" and penalised = "second".'
                raise InputError("only a drawn game has a penalised side", fix, key=key)

    def _score(self, name: str) -> tuple[int, int]:
        key, score = ("results", name), getattr(self, name)
        if not isinstance(score, tuple | list) or len(score) != 2:
            cause = f"{name} cannot be {quoted(score)}"
            raise InputError(cause, "Give two numbers, such as [2, 1].", key=key)
        first, second = (checks.whole_number(key, goals, 0, MAX_GOALS) for goals in score)
        object.__setattr__(self, name, (first, second))
        return first, second

    def _check_shootout(self) -> None:
        key, (first, second) = ("results", "shootout"), self._score("shootout")
        if first == second:
            cause = f"a shoot-out cannot end level at {first}-{second}"
            raise InputError(cause, "Give its final score.", key=key)
        if self.result is None:
            cause = "this game has a shoot-out but no result"
            raise InputError(cause, "Give the score before the penalties too.", key=key)

    def _take_result_from_goals(self) -> None:
        key, (home, away) = ("results", "goals"), self._score("goals")
        result = "1-0" if home > away else "0-1" if home < away else "1/2-1/2"
        if self.result not in (None, result):
            cause = f"the result {self.result} contradicts the score {home}-{away}"
            raise InputError(cause, "Correct one of them.", key=key)
        object.__setattr__(self, "result", result)


def player_from_data(name: str, numbers: Any, place: Place | None = None) -> Player:
    """`numbers` is a rating, or a table of PLAYER_KEYS and DETAIL_KEYS."""
    if isinstance(numbers, Mapping):
        known = (*PLAYER_KEYS, *DETAIL_KEYS)
        return Player(name, **checks.table(("players", name), numbers, known), place=place)
    return Player(name, numbers, place=place)


def game_from_data(data: object) -> Game:
    if isinstance(data, Game):
        return data
    keys = checks.table(("results",), data, GAME_KEYS)
    return Game(keys.pop("first", ""), keys.pop("second", None), **keys)

"""What a results file says, with each name as it was written. Every reader fills one in."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from simcore.base.errors import InputError, Place, quoted
from simcore.base.limits import MAX_FILE_GAMES, MAX_PLAYERS
from simcore.base.notes import Note
from simcore.base.records import Game, Player
from simcore.files.half_points import HalfPointLost
from simcore.files.rounds import Round
from simcore.files.scores import Score
from simcore.files.spelling import tidy
from simcore.files.summary import LeftOut

_BYE = re.compile(r"[(\[*-]* ?(?:bye|spielfrei|not paired) ?[)\]*-]*", re.IGNORECASE)
_MOST_SPELLINGS = 4 * MAX_PLAYERS


@lru_cache(maxsize=4096)
def is_bye(name: str) -> bool:
    return bool(_BYE.fullmatch(name.strip()))


@dataclass
class Transcript:
    """Until `order_stages`, a game's `playoff` says only that its round has such a label."""

    title: str | None = None
    games: list[Game] = field(default_factory=list)
    # Players named apart from any game, or with a rating; and the round for which it was given.
    mentions: list[tuple[Player, int | None]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cancelled: list[Game] = field(default_factory=list)
    postponed: set[Game] = field(default_factory=set)  # those of `games` that are marked so
    events: set[str] = field(default_factory=set)  # the names of those that the games are from
    format: dict[str, Any] = field(default_factory=dict)  # the keys that the file gives
    _spellings: dict[str, str] = field(default_factory=dict)
    # A long file has few kinds of game, and few names. Each is checked once.
    _kinds: dict[tuple[object, ...], Game] = field(default_factory=dict)
    _sound_names: set[str | None] = field(default_factory=set)

    def add_game(
        self,
        first: str,
        second: str,
        score: Score,
        when: Round,
        place: Place,
        date: datetime.date | None = None,
        neutral: bool = False,
        **figures: Any,
    ) -> None:
        """Either name may be "bye". `figures` are a game's shots and odds."""
        check_game_count(len(self.games) + 1, place)
        if is_bye(first):
            first, second, score = second, first, score.reversed()
            if is_bye(first):
                return
        first, other = self.name(first, place), None if is_bye(second) else self.name(second, place)
        score = Score(score.result) if other is None else score
        kind, sound = (score, when, date, neutral, other is None), self._sound_names
        like = None if figures else self._kinds.get(kind)
        if like and first in sound and other in sound and first != other:
            game = like._between(first, other, place)
        else:
            game = Game(
                first,
                other,
                score.result,
                goals=score.goals,
                round=when.number,
                forfeit=score.forfeit,
                playoff=when.playoff,
                date=date,
                stage=when.stage,
                neutral=neutral,
                shootout=score.shootout,
                penalised=score.penalised or None,
                place=place,
                **figures,
            )
            sound.update((first, other))
            if not figures:
                self._kinds[kind] = game
        if game.result == "0-0" and game.second:
            pair = f"{quoted(game.first)} and {quoted(game.second)}"
            note = f"{pair} both forfeited a game, and neither scores for it."
            self.notes.append(Note(note, "double-forfeit"))
        if score.penalised:
            self.notes.append(HalfPointLost.of(game, by_first=score.penalised == "first"))
        if score.status == "postponed":
            self.postponed.add(game)
        (self.cancelled if score.status == "cancelled" else self.games).append(game)

    def add_player(self, name: str, rating: float | None, when: Round, place: Place) -> None:
        if not is_bye(name):
            player = Player(self.name(name, place), rating, place=place)
            self.mentions.append((player, None if when.playoff else when.number))

    def name(self, written: str, place: Place) -> str:
        if written not in self._spellings:
            if len(self._spellings) >= _MOST_SPELLINGS:
                raise too_many_players(place)
            self._spellings[written] = tidy(written)
        return self._spellings[written]

    def rename(self, meant: Callable[[str], str]) -> None:
        self.games = [respell(game, meant) for game in self.games]
        self.cancelled = [respell(game, meant) for game in self.cancelled]
        self.postponed = {respell(game, meant) for game in self.postponed}
        self.mentions = [(replace(p, name=meant(p.name)), number) for p, number in self.mentions]

    def leave_out(self, games: list[Game], why: str, kind: str, fix: str = "") -> None:
        """Take these games out, and say so."""
        if games:
            gone = set(map(id, games))
            self.games = [game for game in self.games if id(game) not in gone]
            first = min(games, key=lambda game: (game.first, game.second or ""))
            more = f" and {len(games) - 1:,} more" if games[1:] else ""
            note = f"Left out, {why}: {fixture(first.first, first.second)}{more}. {fix}"
            self.notes.append(LeftOut(note.rstrip(), kind, len(games)))


def respell(game: Game, meant: Callable[[str], str]) -> Game:
    first, second = meant(game.first), game.second and meant(game.second)
    same = (first, second) == (game.first, game.second)
    return game if same else replace(game, first=first, second=second)


def fixture(first: str, second: str | None) -> str:
    return f"{quoted(first)} against {quoted(second or 'bye')}"


def check_game_count(games: int, place: Place) -> None:
    if games > MAX_FILE_GAMES:
        raise InputError("the file has too many games", f"The limit is {MAX_FILE_GAMES:,}.", place)


def too_many_players(place: Place | None) -> InputError:
    return InputError("there are too many players", f"The limit is {MAX_PLAYERS:,}.", place)

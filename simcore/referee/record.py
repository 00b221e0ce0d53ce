"""The record of a real event: its games played and to come, with players as the rules know them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, overload

from simcore.base.records import Game
from simcore.models.base import BOTH_LOSE, OUTCOMES, WIN
from simcore.referee import NOBODY

# The outcome of a game that is left to the dice.
OPEN = -2


class Meeting(NamedTuple):
    """A game of the record. `outcome` is real for a game played, and a what-if for one to come."""

    first: int
    second: int
    round: int | None = None
    game: Game | None = None  # its row of the results, if it has one
    outcome: int = OPEN

    @property
    def pair(self) -> tuple[int, int]:
        """The same whichever player is written first."""
        return pair_of(self.first, self.second)

    def outcome_for(self, player: int) -> int:
        if player == self.first or self.outcome in (OPEN, BOTH_LOSE):
            return self.outcome
        return WIN - self.outcome

    def goals_for(self, player: int) -> tuple[int, int]:
        """Scored and conceded, or 0-0 where there is no score."""
        own, other = (self.game and self.game.goals) or (0, 0)
        return (own, other) if player == self.first else (other, own)

    @property
    def shootout_winner(self) -> int:
        if not (self.game and self.game.shootout):
            return NOBODY
        return self.first if self.game.shootout[0] > self.game.shootout[1] else self.second


def pair_of(first: int, second: int) -> tuple[int, int]:
    return (first, second) if first < second else (second, first)


@dataclass(frozen=True)
class Meetings(Sequence[Meeting]):
    """Games in columns, since a large round-robin has half a million of which nothing is said."""

    firsts: list[int] = field(default_factory=list)
    seconds: list[int] = field(default_factory=list)
    rounds: Sequence[int | None] = ()
    # Those that have a row or an outcome, by their place among all.
    stated: dict[int, Meeting] = field(default_factory=dict)

    @classmethod
    def of(cls, meetings: Iterable[Meeting]) -> "Meetings":
        if isinstance(meetings, Meetings):
            return meetings
        listed = list(meetings)
        firsts, seconds, rounds = (list(map(itemgetter(at), listed)) for at in range(3))
        stated = {at: m for at, m in enumerate(listed) if m.game or m.outcome != OPEN}
        return cls(firsts, seconds, rounds, stated)

    def __len__(self) -> int:
        return len(self.firsts)

    @overload
    def __getitem__(self, at: int) -> Meeting: ...
    @overload
    def __getitem__(self, at: slice) -> list[Meeting]: ...
    def __getitem__(self, at: int | slice) -> Meeting | list[Meeting]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        bare = self.firsts[at], self.seconds[at], self.rounds[at]
        return self.stated.get(at % len(self)) or Meeting(*bare)

    def __iter__(self) -> Iterator[Meeting]:
        bare = map(Meeting, self.firsts, self.seconds, self.rounds)
        return map(self.stated.get, range(len(self)), bare)

    def __add__(self, later: Iterable[Meeting]) -> "Meetings":
        more, start = Meetings.of(later), len(self)
        stated = self.stated | {start + at: meeting for at, meeting in more.stated.items()}
        if not (self and more):
            return replace(self or more, stated=stated)
        rounds = [*self.rounds, *more.rounds]
        return Meetings(self.firsts + more.firsts, self.seconds + more.seconds, rounds, stated)


def played_meeting(first: int, second: int, game: Game) -> Meeting:
    return Meeting(first, second, game.round, game, OUTCOMES[game.result or ""])


@dataclass(frozen=True)
class Record:
    """Each list is in order of play."""

    played: Sequence[Meeting] = ()
    to_come: Meetings = field(default_factory=Meetings)
    fixtures: int = 0  # the first so many to come are sure to be played, whatever else happens
    # What-ifs about games that are not yet fixtures, which count only if the two players meet.
    if_they_meet: Sequence[Meeting] = ()
    byes: Sequence[tuple[int, Game]] = ()  # those that the rules are expected to give

    @cached_property
    def meetings(self) -> dict[int, Meeting]:
        """All but the fixtures of which nothing is said, by line. Lines count through the lists."""
        start, end = len(self.played), len(self.played) + len(self.to_come)
        to_come = {start + at: meeting for at, meeting in sorted(self.to_come.stated.items())}
        return dict(enumerate(self.played)) | to_come | dict(enumerate(self.if_they_meet, end))

"""The referee of a replay, who answers from the record and never from the dice.

A game with no result is given a made-up one, so that the rules can go on to the games that do not
hang on it. Its two players are *waiting* from then on: whatever the rules do with either of them
is not real.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from simcore.base.dice import Dice
from simcore.base.limits import MAX_GAMES
from simcore.models.base import LOSS, WIN, Contest
from simcore.referee import NOBODY
from simcore.referee.lots import DrawKey, Lots, Pins
from simcore.referee.notebook import OUTSIDE, RecordingReferee
from simcore.referee.record import OPEN, Meeting, Record, pair_of


class Guesses(NamedTuple):
    """What a replay takes to have happened, where the record shows it only by what came next."""

    pins: Mapping[DrawKey, Pins] = {}
    winners: Mapping[int, int] = {}  # of level ties, by the line of their last game
    unpinned: frozenset[int] = frozenset()  # the slots whose games are taken to be unplayed


class Slot(NamedTuple):
    """A game that the rules asked for. A player who is not yet known is NOBODY."""

    first: int
    second: int
    stage: str | None
    number: int
    step: int
    line: int | None  # the game's place in the record's meetings, if it has one
    is_played: bool
    stand_ins: tuple[int, int] = (NOBODY, NOBODY)  # the players, if made-up results were real
    neutral: bool = False

    @property
    def is_due(self) -> bool:
        return not self.is_played and NOBODY not in (self.first, self.second)


class Stop(Exception):
    """Nothing further can be known."""


class Pin(Exception):
    """The record shows how some lots fell, so the replay must start again with that."""

    def __init__(self, readings: list[Guesses]) -> None:
        self.readings = readings


@dataclass
class NoDice(Dice):
    """Rules that roll these have come to something that the record cannot say."""

    draw_lots: Callable[[list[int], int], None] = lambda items, count: None

    def word(self) -> int:
        raise Stop

    def normal(self) -> float:
        return 0.0  # It moves a player's form, which no real result needs.

    def shuffle(self, items: list[int], count: int) -> None:
        self.draw_lots(items, count)


class ReplayReferee(RecordingReferee):
    """`points` and `above` are the table's own lists. In the stages for which `supposes` is true,
    what-ifs count as results.
    """

    def __init__(
        self,
        contest: Contest,
        record: Record,
        table: tuple[Sequence[int], Sequence[int]],
        guesses: Guesses,
        supposes: Callable[[str | None], bool] = lambda stage: False,
    ) -> None:
        super().__init__(contest, NoDice([], draw_lots=self._draw_lots))
        self.record, self.meetings = record, record.meetings
        self.points, self._above = table
        self.guesses, self._supposes = guesses, supposes
        self.lots = Lots(guesses.pins)
        self.slots: list[Slot] = []
        # The points of each waiting player, and how many stood above, when the wait began.
        self.waiting: dict[int, tuple[int, int]] = {}
        self.has_stopped = False
        self.unused = set(self.meetings)
        self.winners: dict[int, int] = {}
        self.undecided: list[int] = []  # the lines of level ties whose winners are not shown
        self.in_doubt: list[int] = []  # and of those that either player may have won
        self.other_readings: list[Guesses] = []
        self.hosted: set[tuple[int, int]] = set()  # the pairs whose listed sides the rules use
        self.takes_pairings = False
        self.expected: set[frozenset[int]] = set()
        self.drawings: list[tuple[int, DrawKey]] = []  # each with its step
        # The steps that a run cannot skip: these, and all from `first_blocked` on.
        self.open_steps: set[int] = set()
        self.first_blocked: int | None = None
        self._in_open_steps: set[int] = set()
        self._in_step: set[int] = set()
        self._line: int | None = None  # of the game just played, if it was real
        self._earliest = self._tosses = 0
        self._lines = list(self.meetings)
        # Each pair's lines that are not yet used, the next one last.
        self._of_pair: dict[tuple[int, int], list[int]] = defaultdict(list)
        for line, meeting in reversed(self.meetings.items()):
            self._of_pair[pair_of(meeting.first, meeting.second)].append(line)

    @cached_property
    def _of_player(self) -> dict[int, deque[int]]:
        lines: dict[int, deque[int]] = defaultdict(deque)
        for line, meeting in self.meetings.items():
            for player in meeting.pair if meeting.game else ():
                lines[player].append(line)
        return lines

    @cached_property
    def _real(self) -> set[int]:
        return set(map(id, self.record.played))

    def is_known(self, player: int) -> bool:
        return player not in self.waiting and player not in self.lots.pool_of

    def stop(self) -> None:
        self._block()
        self._wait(range(len(self.points)))
        self.has_stopped = True

    def enter(self, step: int) -> None:
        if self.step in self.open_steps:
            self._in_open_steps |= self._in_step
        self.step, self._in_step = step, set()

    def play_under(self, contest: Contest, first: int, second: int, neutral: bool = False) -> int:
        self._follow_lots(first, second)
        self._in_step.update((first, second))
        if first in self._in_open_steps or second in self._in_open_steps:
            self.open_steps.add(self.step)
        one, other, line, outcome, is_played = first, second, None, OPEN, False
        if not self._is_sure_pair(first, second):
            one, other = (p if self.is_known(p) else NOBODY for p in (first, second))
        elif queue := self._of_pair.get(pair_of(first, second)):
            self.unused.discard(line := queue.pop())
            meeting = self.meetings[line]
            outcome = meeting.outcome_for(first)
            is_real = line < len(self.record.played)
            is_played = is_real or (outcome != OPEN and self._supposes(self.stage))
            neutral = neutral or bool(meeting.game and meeting.game.neutral)
        stage, number, step = self.stage, self.number, self.step
        slot = Slot(one, other, stage, number, step, line, is_played, (first, second), neutral)
        self.slots.append(slot)
        self._line = line if is_played else None
        if is_played:
            return outcome
        self.open_steps.add(self.step)
        self._wait((first, second))
        if len(self.waiting) == len(self.points) or len(self.slots) > 2 * MAX_GAMES:
            raise Stop
        # One player wins every time, so that any series ends.
        return WIN if first < second else LOSS

    def goals(self) -> tuple[int, int]:
        if self._line is None:
            return 0, 0
        return self.meetings[self._line].goals_for(self.slots[-1].first)

    def sides(self, first: int, second: int) -> tuple[int, int]:
        self._follow_lots(first, second)
        queue = self._of_pair.get(pair_of(first, second))
        if not queue or not self.meetings[queue[-1]].game or not self._is_sure_pair(first, second):
            return first, second
        self.hosted.add(pair_of(first, second))
        return self.meetings[queue[-1]][:2]

    def has_pairing(self) -> bool:
        self.takes_pairings = True
        while self._earliest < len(self._lines) and self._lines[self._earliest] not in self.unused:
            self._earliest += 1
        return self._earliest < len(self._lines)

    def pairing(self) -> tuple[int, int]:
        if (line := self._lines[self._earliest]) >= len(self.record.played):
            self.unused.discard(line)  # It is a pairing even if its players are waiting.
        return self.meetings[line][:2]

    def toss(self) -> bool:
        self._tosses += 1
        return self._tosses % 2 == 1

    def extra_time(self, first: int, second: int, neutral: bool = False) -> int:
        return 0

    def given(self) -> int:
        if self._line is None or self.meetings[self._line].shootout_winner == NOBODY:
            return NOBODY
        self.winners[self._line] = self.meetings[self._line].shootout_winner
        return self.winners[self._line]

    def decide(self, first: int, second: int) -> int:
        """With no shoot-out to go by, the winner is taken to be whoever has more games ahead."""
        if self._line is None or self.given() != NOBODY:
            return first if self._line is None else self.given()
        ahead = {player: len(self._games_ahead(player)) for player in (first, second)}
        if not any(ahead.values()):
            self.undecided.append(self._line)
            self.open_steps.add(self.step)
            self._wait((first, second))
            return first
        likelier, other = sorted(ahead, key=lambda player: -ahead[player])
        if self._line not in self.guesses.winners:
            winners = {**self.winners, self._line: other}
            self.other_readings.append(self.guesses._replace(winners=winners))
        if self._of_pair.get(pair_of(first, second)):
            self.in_doubt.append(self._line)
        self.winners[self._line] = self.guesses.winners.get(self._line, likelier)
        return self.winners[self._line]

    def remark(self, what: str, player: int, number: int) -> None:
        super().remark(what, player if self.is_known(player) else NOBODY, number)

    def gather(self, players: list[int], count: int) -> None:
        if any(player in self.waiting for player in players[:count]):
            self._block()
            self._wait(players[:count])

    def follows_lots(self) -> bool:
        return True

    def replaying(self) -> "ReplayReferee":
        return self

    def keep_waiting(self, players: Iterable[int]) -> None:
        """For players whose next games are open for some reason that only the rules can see."""
        self._block()
        self._wait(players)

    def was_played(self) -> bool:
        """Whether the result just given was not made up."""
        return self._line is not None

    def expect(self, first: int, second: int, games: int) -> list[Meeting]:
        """The next so many results and fixtures of these two, which the rules undertake to play."""
        lines = reversed(self._of_pair.get(pair_of(first, second), ()))
        self.expected.add(frozenset((first, second)))
        return [self.meetings[line] for line in lines if self.meetings[line].game][:games]

    def is_real(self, meeting: Meeting) -> bool:
        return id(meeting) in self._real

    def _wait(self, players: Iterable[int]) -> None:
        for player in players:
            if player not in self.waiting:
                self.waiting[player] = (self.points[player], self._above[player])

    def _block(self) -> None:
        """This step differs from run to run, and any later one may hang on it."""
        if self.first_blocked is None and (self.step != OUTSIDE or not self.slots):
            self.first_blocked = max(self.step, 0)

    def _is_sure_pair(self, first: int, second: int) -> bool:
        if first in self.waiting or second in self.waiting:
            return False
        return not self.lots.pools or self.lots.is_sure_pair(first, second)

    def _draw_lots(self, items: list[int], count: int) -> None:
        if len({item for item in items[:count] if 0 <= item < len(self.points)}) < count:
            raise Stop  # These are not players.
        pools = len(self.lots.pools)
        key = self.lots.draw(items, count, self.waiting)
        if key is None or len(self.lots.pools) > pools:
            self._block()
        if key:
            self.drawings.append((self.step, key))

    def _games_ahead(self, player: int) -> deque[int]:
        """The player's lines, from the first that has not been used."""
        lines = self._of_player[player]
        while lines and lines[0] not in self.unused:
            lines.popleft()
        return lines

    def _follow_lots(self, first: int, second: int) -> None:
        """If lots put either player here, see whether the record shows whom they really put."""
        if not self.lots.pool_of:
            return
        pools = [pool for p in (first, second) if (pool := self.lots.pool_of.get(p))]
        if not pools or first in self.waiting or second in self.waiting:
            return
        if len(self.slots) in self.guesses.unpinned:
            return
        candidates = {first, second}.union(*(pool.positions for pool in pools))
        next_line = {p: lines[0] for p in candidates if (lines := self._games_ahead(p))}
        games = [
            self.meetings[line][:2]
            for line in sorted(set(next_line.values()))
            if all(next_line.get(player) == line for player in self.meetings[line].pair)
        ]
        readings = [
            self.guesses._replace(pins=pins)
            for players in (*games, *(game[::-1] for game in games))
            if (pins := self.lots.pinned((first, second), players))
        ]
        if readings:
            unpinned = self.guesses.unpinned | {len(self.slots)}
            raise Pin([*readings, self.guesses._replace(unpinned=unpinned)])

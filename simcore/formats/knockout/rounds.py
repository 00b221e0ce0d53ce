"""The rounds of a knockout as rule code. Each step is a tie, a bye or a draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simcore.formats.base.event import Reach
from simcore.formats.knockout.draws import Draw
from simcore.formats.knockout.ties import Tie
from simcore.ranking.table import Table
from simcore.referee import Referee
from simcore.wasm.subset import Tally

# In place of a seat: a step with no lower seat is a bye, and one with neither is a draw.
NONE = -1


class Round(NamedTuple):
    """One round of the main draw or the plate, or the tie for third place."""

    name: str
    stage: str
    number: int
    width: int  # its seats, empty ones included
    places: range  # within which all who come to it will finish


class Label(NamedTuple):
    """Where a step belongs. Seat s meets seat `width` − 1 − s, and the winner takes the first."""

    round: Round
    seat: int


@dataclass
class Rounds:
    """A tie's winner is left in its upper seat, and its loser in its lower one."""

    tie: Tie
    by_lot: bool  # the first seats are shuffled
    higher_seed_hosts: bool  # or else the player in the upper seat does
    counts_wins: bool  # as the table's points
    keeps_losers: bool
    entrants: list[int]  # the players, top seed first
    seed_of: list[int]  # by player
    opening: list[int]  # the seed who starts in each seat
    seats: list[int]
    draws: list[Draw]
    # By step. The first step fills the seats.
    upper: list[int]
    lower: list[int]
    above: list[int]  # the loser, in the table; or for a bye, its entry in `rested`
    level: list[int]
    labels: list[Label]
    prizes: list[list[int]]  # the seat of each last winner, and how many finish above them
    rounds: list[Round]
    rested: list[int]  # who had each bye
    byes: Tally  # by player and round
    bye_rounds: list[int]

    def step(self, step: int, table: Table, referee: Referee) -> None:
        if referee.keeps_notes():
            self.describe(step, referee)
        if self.lower[step] != NONE:
            self.play_tie(step, table, referee)
        elif len(self.rested) > 0 and self.upper[step] != NONE:
            self.rested[self.above[step]] = self.seats[self.upper[step]]
        elif step == 0:
            self.take_seats(referee)
        else:
            for draw in self.draws:
                if draw.step == step:
                    draw.make(self.seats, table, referee)

    def take_seats(self, referee: Referee) -> None:
        for seat in range(len(self.seats)):
            self.seats[seat] = self.entrants[self.opening[seat]]
        if self.by_lot:
            referee.dice.shuffle(self.seats, len(self.seats))

    def play_tie(self, step: int, table: Table, referee: Referee) -> None:
        """Losers in one round share their places."""
        upper, lower = self.seats[self.upper[step]], self.seats[self.lower[step]]
        higher_seed = upper if self.seed_of[upper] < self.seed_of[lower] else lower
        host = higher_seed if self.higher_seed_hosts else upper
        winner = self.tie.winner(host, upper + lower - host, higher_seed, referee)
        loser = upper + lower - winner
        referee.remark("through", winner, loser)
        table.place(loser, self.above[step], self.level[step])
        self.seats[self.upper[step]] = winner
        if self.keeps_losers:
            self.seats[self.lower[step]] = loser
        if self.counts_wins:
            table.points[winner] += 1

    def finish(self, table: Table, referee: Referee) -> None:
        for seat, above in self.prizes:
            table.place(self.seats[seat], above)
        for player, number in zip(self.rested, self.bye_rounds, strict=True):
            self.byes.add(referee.contest.lineup.known_as(player) * len(self.rounds) + number)

    def describe(self, step: int, referee: Referee) -> None:
        """Not rule code."""
        round, seat = self.labels[step]
        referee.announce(round.stage, round.number)
        if self.upper[step] == NONE:
            return
        player = self.seats[self.upper[step]]
        referee.remark("seat", player, seat)
        if self.lower[step] == NONE:
            referee.remark("bye", player, 0)
            referee.gather([player], 1)
        else:
            referee.remark("seat", self.seats[self.lower[step]], round.width - 1 - seat)

    def bands(self) -> dict[int, int]:
        ties = zip(self.lower, self.above, self.level, strict=True)
        lost = {above: level for lower, above, level in ties if lower != NONE}
        # A plate places its players again, and so does a tie for third place.
        return lost | {above: 1 for _, above in self.prizes}

    def rounds_reached(self, row: int, places: Sequence[float]) -> list[Reach]:
        """Whoever finishes within a round's places came to it, and played unless given a bye."""
        start, rounds = row * len(self.rounds), self.rounds
        byes = self.byes.counts[start : start + len(rounds)] or [0] * len(rounds)
        return [
            Reach(name, within, round(sum(places[within.start : within.stop])) - rested)
            for (name, *_, within), rested in zip(rounds, byes, strict=True)
        ]

"""Who meets whom in a Swiss round, who has White, and who has the bye."""

from collections.abc import Sequence
from dataclasses import dataclass

from simcore.pairing.matching import NOBODY, Pairing, new_pairing
from simcore.ranking.table import Table, new_table
from simcore.referee import Referee


@dataclass
class Arbiter:
    """Among players on one score the top half meets the bottom half, which in round one is the
    whole field. An odd one out drops to meet the best on the next score. Nobody meets an opponent
    twice or has a second bye, while there is any other way to pair the round.
    """

    by_lot: bool
    pairing: Pairing
    by_rating: list[int]  # the players, strongest first
    seeding: list[int]
    merit: list[int]
    standing: Table
    ranked: list[int]  # by points, and then by seeding
    leaders: list[int]  # the higher ranked of each pair, in that order
    surplus: list[int]  # of Whites over Blacks
    last_colour: list[int]  # 1 for White, −1 for Black
    white: list[int]  # on each board of this round
    black: list[int]
    noted: list[list[int]]  # the pairs that have first met in this run, byes included
    surplus_before: list[int]  # in the rounds that the real event has paired
    last_colour_before: list[int]
    absent: list[list[int]]  # in each round to pair, 1 for those who miss it; empty if nobody does
    present: int
    meetings: int = 0
    resting: int = NOBODY
    repeats: int = 0

    @property
    def size(self) -> int:
        """This is also the number that stands for the bye."""
        return len(self.ranked)

    def open(self) -> None:
        self.forget_meetings()
        self.surplus[:] = self.surplus_before
        self.last_colour[:] = self.last_colour_before
        self.repeats = 0

    def seed(self, referee: Referee) -> None:
        self.seeding[:] = self.by_rating
        if self.by_lot:
            referee.dice.shuffle(self.seeding, self.size)

    def pair(self, turn: int, points: list[int], referee: Referee) -> None:
        """Fill in `white`, `black` and `resting`, with the leader on the first board.

        `turn` counts the rounds that are paired here, from 0.
        """
        referee.gather(self.seeding, self.size)
        self.rank(points)
        if len(self.absent) > 0:
            self.leave_out_absent(turn)
        self.form_queue(points)
        self.pairing.pair()
        partner, board = self.pairing.matching.partner, 0
        self.list_leaders()
        for pair in range((self.present + 1) // 2):
            player = self.leaders[pair]
            other = partner[player]
            if self.pairing.matching.met.has(player, other):
                self.repeats += 1
                referee.remark("repeat", player, player if other == self.size else other)
            if len(partner) > self.size and other == self.size:
                self.resting = player
                self.note_meeting(player, other)
                referee.remark("bye", player, 0)
            else:
                self.seat(board, player, other, referee)
                board += 1

    def list_leaders(self) -> None:
        partner, pairs = self.pairing.matching.partner, 0
        for place in range(self.present):
            player = self.ranked[place]
            if partner[player] != NOBODY:
                partner[partner[player]], self.leaders[pairs] = NOBODY, player
                pairs += 1

    def rank(self, points: list[int]) -> None:
        for seed, player in enumerate(self.seeding):
            self.merit[player] = points[player] * self.size - seed
        self.standing.rank_by(self.merit)
        for player in range(self.size):
            self.ranked[self.standing.above[player]] = player

    def leave_out_absent(self, turn: int) -> None:
        pairing = self.pairing
        self.present = 0
        for place in range(self.size):
            player = self.ranked[place]
            self.ranked[self.present] = player
            pairing.matching.left_out[player] = self.absent[turn][player]
            self.present += 1 - self.absent[turn][player]
        odd = self.present % 2
        pairing.length, pairing.headed_by_bye = self.present + odd, odd == 1
        pairing.queue[0], pairing.matching.left_out[self.size] = self.size, 1 - odd

    def form_queue(self, points: list[int]) -> None:
        """Put each player just ahead of their natural opponent."""
        queue, odd = self.pairing.queue, self.present % 2
        playing, waiting = self.present - odd, self.ranked
        if odd == 1:
            self.set_aside_bye()
        start = 0
        while start < playing:
            end = start + 1
            while end < playing and points[waiting[end]] == points[waiting[start]]:
                end += 1
            half = (end - start) // 2
            for board in range(half):
                queue[odd + start + 2 * board] = waiting[start + board]
                queue[odd + start + 2 * board + 1] = waiting[start + half + board]
            start += 2 * half
            if start < end:
                queue[odd + start], queue[odd + end] = waiting[start], waiting[end]
                start += 2

    def set_aside_bye(self) -> None:
        """The lowest player who has not had the bye is first in line for it."""
        place = self.present - 1
        while place > 0 and self.pairing.matching.met.has(self.ranked[place], self.size):
            place -= 1
        resting = self.ranked[place]
        for later in range(place, self.present - 1):
            self.ranked[later] = self.ranked[later + 1]
        self.ranked[self.present - 1], self.pairing.queue[self.present] = resting, resting

    def seat(self, board: int, player: int, other: int, referee: Referee) -> None:
        """White goes to whoever has had it less, or else less lately, or else by lot."""
        claim = 4 * (self.surplus[other] - self.surplus[player])
        claim += self.last_colour[other] - self.last_colour[player]
        has_white = claim > 0 or (claim == 0 and referee.toss())
        white, black = referee.sides(player if has_white else other, other if has_white else player)
        self.white[board], self.black[board] = white, black
        self.note_game(white, black)

    def note_game(self, white: int, black: int) -> None:
        self.note_meeting(white, black)
        self.surplus[white] += 1
        self.surplus[black] -= 1
        self.last_colour[white], self.last_colour[black] = 1, -1

    def note_meeting(self, player: int, other: int) -> None:
        met = self.pairing.matching.met
        if not met.has(player, other):
            self.noted[self.meetings][0], self.noted[self.meetings][1] = player, other
            self.meetings += 1
            met.add(player, other)

    def forget_meetings(self) -> None:
        """Wiping only what has been noted is far less work, in a large field, than wiping all."""
        met = self.pairing.matching.met
        for player, other in self.noted:
            met.remove(player, other)
        self.meetings = 0


def new_arbiter(
    by_rating: list[int],
    rounds: int,
    by_lot: bool,
    games: Sequence[tuple[int, int]],
    byes: Sequence[int],
    absent: list[list[int]],
) -> Arbiter:
    """`games` and `byes` are those of the real event, in order. `rounds` are still to pair."""
    players = len(by_rating)
    absent = absent if any(map(any, absent)) else []
    pairing, surplus, last_colour = new_pairing(players, bool(absent)), [0] * players, [0] * players
    met = pairing.matching.met
    for white, black in games:
        met.add(white, black)
        surplus[white], surplus[black] = surplus[white] + 1, surplus[black] - 1
        last_colour[white], last_colour[black] = 1, -1
    for player in byes if len(met.rows) > players else ():  # An even field has no bye to give.
        met.add(player, players)
    return Arbiter(
        by_lot,
        pairing,
        by_rating,
        seeding=[0] * players,
        merit=[0] * players,
        standing=new_table(players),
        ranked=[0] * players,
        leaders=[0] * players,
        surplus=[0] * players,
        last_colour=[0] * players,
        white=[0] * (players // 2),
        black=[0] * (players // 2),
        noted=[[0, 0] for _ in range(max(rounds, 1) * ((players + 1) // 2))],
        surplus_before=surplus,
        last_colour_before=last_colour,
        absent=absent,
        present=players,
    )

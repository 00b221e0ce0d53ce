"""Who meets whom in a Swiss round, who has White, and who has the bye."""

from collections.abc import Sequence
from dataclasses import dataclass

from simcore.pairing.dutch.cards import BLACK, WHITE
from simcore.pairing.matching import NOBODY
from simcore.pairing.queue import Pairing, new_pairing
from simcore.ranking.table import Table, new_table
from simcore.referee import Referee


def after(colours: int, colour: int) -> int:
    """A player's entry in `Arbiter.colours` after one more game."""
    surplus = (colours + 1) // 4
    return 4 * (surplus + colour) + colour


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
    pair_at: list[int]  # for each place, the pair whose higher ranked player holds it
    order: list[int]  # of the pairs
    scores: list[int]  # of those in `ranked`
    group_start: list[int]  # by board: the first board on the same score
    colours: list[int]  # 4 for each White and −4 for each Black, and ±1 for the last of them
    white: list[int]  # on each board of this round
    black: list[int]
    noted: list[list[int]]  # the pairs that have first met in this run, byes included
    colours_before: list[int]  # in the rounds that the real event has paired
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
        self.colours[:] = self.colours_before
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
        self.form_queue()
        self.pairing.pair()
        self.order_pairs()
        line, board = self.pairing.line, 0
        for number in range((self.present + 1) // 2):
            pair = self.order[number]
            player, other = line[2 * pair], line[2 * pair + 1]
            if self.note_meeting(player, other):
                self.repeats += 1
                referee.remark("repeat", player, player if other == self.size else other)
            if self.is_bye(other):
                self.resting = player
                referee.remark("bye", player, 0)
            else:
                self.seat(board, player, other, referee)
                board += 1

    def is_bye(self, player: int) -> bool:
        return len(self.pairing.line) > self.size and player == self.size

    def order_pairs(self) -> None:
        """Put the higher ranked first in each pair, and the pairs in the order of those players."""
        line, pair_at = self.pairing.line, self.pair_at
        for place in range(len(pair_at)):
            pair_at[place] = NOBODY
        for pair in range((self.present + 1) // 2):
            one, other = line[2 * pair], line[2 * pair + 1]
            own, others = self.place_of(one), self.place_of(other)
            line[2 * pair] = one if own < others else other
            line[2 * pair + 1] = other if own < others else one
            pair_at[min(own, others)] = pair
        number = 0
        for pair in pair_at:
            self.order[number] = pair  # If it is none, the next takes its place.
            number += pair != NOBODY

    def place_of(self, player: int) -> int:
        return self.size + 1 if self.is_bye(player) else self.standing.above[player]

    def rank(self, points: list[int]) -> None:
        for seed, player in enumerate(self.seeding):
            self.merit[player] = points[player] * self.size - seed
        self.standing.rank_by(self.merit)
        for player in range(self.size):
            place = self.standing.above[player]
            self.ranked[place], self.scores[place] = player, points[player]

    def leave_out_absent(self, turn: int) -> None:
        pairing = self.pairing
        self.present = 0
        for place in range(self.size):
            player = self.ranked[place]
            self.ranked[self.present], self.scores[self.present] = player, self.scores[place]
            pairing.matching.left_out[player] = self.absent[turn][player]
            self.present += 1 - self.absent[turn][player]
        odd = self.present % 2
        pairing.length, pairing.headed_by_bye = self.present + odd, odd == 1
        pairing.queue[0], pairing.matching.left_out[self.size] = self.size, 1 - odd

    def form_queue(self) -> None:
        """Put each player just ahead of their natural opponent.

        Take the ranked players two by two, as boards. Boards on which everyone has the same score
        are a group, and so is a single board at which an odd one out meets the next score.
        """
        queue, odd, boards = self.pairing.queue, self.present % 2, self.present // 2
        if odd == 1:
            self.set_aside_bye()
        start = 0
        for board in range(boards):
            is_same = self.scores[2 * max(board - 1, 0)] == self.scores[2 * board + 1]
            start = start if is_same else board
            self.group_start[board] = start
        end = boards
        for board in range(boards - 1, -1, -1):
            start = self.group_start[board]
            queue[odd + 2 * board] = self.ranked[start + board]
            queue[odd + 2 * board + 1] = self.ranked[end + board]
            end = board if board == start else end

    def set_aside_bye(self) -> None:
        """The lowest player who has not had the bye is first in line for it."""
        place = self.present - 1
        while place > 0 and self.pairing.matching.met.has(self.ranked[place], self.size):
            place -= 1
        resting = self.ranked[place]
        for later in range(place, self.present - 1):
            self.ranked[later], self.scores[later] = self.ranked[later + 1], self.scores[later + 1]
        self.ranked[self.present - 1], self.pairing.queue[self.present] = resting, resting
        self.standing.above[resting] = self.size

    def seat(self, board: int, player: int, other: int, referee: Referee) -> None:
        """White goes to whoever has had it less, or else less lately, or else by lot."""
        own, others = self.colours[player], self.colours[other]
        has_white = referee.toss() if own == others else own < others
        white, black = referee.sides(player if has_white else other, other if has_white else player)
        self.white[board], self.black[board] = white, black
        colour = WHITE if white == player else BLACK
        self.colours[player], self.colours[other] = after(own, colour), after(others, -colour)

    def note_meeting(self, player: int, other: int) -> bool:
        """Whether they have met before. If so, this meeting leaves nothing to forget."""
        met = self.pairing.matching.met
        is_repeat = met.has(player, other)
        met.add(player, other)
        noted = self.noted[self.meetings]
        noted[0], noted[1] = player, player if is_repeat else other
        self.meetings += 1
        return is_repeat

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
    pairing, colours = new_pairing(players, bool(absent)), [0] * players
    met = pairing.matching.met
    for white, black in games:
        met.add(white, black)
        colours[white], colours[black] = after(colours[white], WHITE), after(colours[black], BLACK)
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
        pair_at=[0] * (players + 1),
        order=[0] * (players + 1),
        scores=[0] * players,
        group_start=[0] * (players // 2),
        colours=[0] * players,
        white=[0] * (players // 2),
        black=[0] * (players // 2),
        noted=[[0, 0] for _ in range(max(rounds, 1) * ((players + 1) // 2))],
        colours_before=colours,
        absent=absent,
        present=players,
    )

"""Pairs a queue of players who have not met, without the dead ends of greedy pairing.

The pairs are those of backtracking. Most dead ends lie near the end of the queue, and a few steps
back mend them. But backtracking can take an age to learn that a choice leads nowhere. So after
`MOST_STEPS` it gives way to a matching algorithm, which finds the same pairs.
"""

from dataclasses import dataclass

from simcore.pairing.matching import NOBODY, Matching, new_matching

MOST_STEPS = 1_000


@dataclass
class Pairing:
    """Each player in the queue takes the first behind them that leaves the rest a way to pair.

    In an odd field the queue is headed by the bye, which looks from the back instead.
    """

    queue: list[int]
    length: int  # of the part of it that is in use
    headed_by_bye: bool
    matching: Matching
    line: list[int]  # the pairs so far, two by two, and then the rest of the queue in order
    next_try: list[int]  # for each pair: the place in the line of the first player's next choice

    def pair(self) -> None:
        """Leaves the pairs in `line`. Where some must meet again, as few as possible do."""
        if not self.backtrack():
            self.matching.clear()
            self.pair_greedily()
            self.pair_the_rest()
            self.give_first_choices()
            self.line_up()

    def backtrack(self) -> bool:
        """Whether it has paired the whole line. It never takes the bye from its first choice."""
        line, first, pairs = self.line, int(self.headed_by_bye), self.length // 2
        for place in range(first, self.length - first):
            line[place + first] = self.queue[place]
        if self.headed_by_bye:
            line[0], line[1] = self.queue[0], self.queue[self.length - 1]
            if self.matching.met.has(line[0], line[1]):
                return False
        pair, is_paired = self.first_dead_end(first), False
        if pair == pairs:
            return True
        for _ in range(MOST_STEPS):
            pair += 1 if is_paired else -1
            if not first <= pair < pairs:
                break
            is_paired = self.choose(pair, 2 * pair + 1 if is_paired else self.next_try[pair])
        return pair == pairs

    def first_dead_end(self, first: int) -> int:
        for pair in range(first, self.length // 2):
            if not self.choose(pair, 2 * pair + 1):
                return pair
        return self.length // 2

    def choose(self, pair: int, start: int) -> bool:
        """Bring forward the first player from `start` on who will do, or put the line back."""
        line, second = self.line, 2 * pair + 1
        for place in range(start, self.length):
            line[second], line[place] = line[place], line[second]
            if not self.matching.met.has(line[second - 1], line[second]):
                self.next_try[pair] = place + 1
                return True
        for place in range(second + 1, self.length):
            line[place - 1], line[place] = line[place], line[place - 1]
        return False

    def choice(self, turn: int, number: int) -> int:
        if self.headed_by_bye and turn == 0:
            return self.queue[self.length - 1 - number]
        return self.queue[turn + 1 + number]

    def pair_greedily(self) -> None:
        matching = self.matching
        for turn in range(self.length):
            player = self.queue[turn]
            if matching.partner[player] == NOBODY:
                for number in range(self.length - 1 - turn):
                    other = self.choice(turn, number)
                    if matching.partner[other] == NOBODY and not matching.met.has(player, other):
                        matching.join(player, other)
                        break

    def pair_the_rest(self) -> None:
        matching, waiting = self.matching, NOBODY
        for turn in range(self.length):
            player = self.queue[turn]
            if matching.partner[player] == NOBODY:
                matching.find_partner(player)
        for turn in range(self.length):
            player = self.queue[turn]
            if matching.partner[player] == NOBODY:
                if waiting == NOBODY:
                    waiting = player
                else:
                    matching.settle(waiting, player)
                    waiting = NOBODY

    def give_first_choices(self) -> None:
        matching = self.matching
        for turn in range(self.length):
            player = self.queue[turn]
            if matching.settled[player] == 1:
                continue
            number = 0
            while not matching.may_meet(player, self.choice(turn, number)):
                number += 1
            other = self.choice(turn, number)
            if matching.partner[player] == other:
                matching.settle(player, other)
                continue
            matching.find_alternatives(player, wanted=other)
            while not (matching.is_open[other] == 1 and matching.may_meet(player, other)):
                number += 1
                other = self.choice(turn, number)
            matching.take(player, other)

    def line_up(self) -> None:
        partner, place = self.matching.partner, 0
        for player in range(len(partner)):
            if partner[player] > player:
                self.line[place], self.line[place + 1] = player, partner[player]
                place += 2


def new_pairing(players: int, may_be_odd: bool = False) -> Pairing:
    """In an odd field the bye is one more player, with the last number."""
    size = players + (may_be_odd or players % 2)
    queue, matching = [players] * size, new_matching(size)
    return Pairing(queue, size, size > players, matching, [0] * size, next_try=[0] * (size // 2))

"""Edmonds's blossom algorithm ("Paths, trees, and flowers", 1965), as rule code.

It answers the question "can the rest still be paired?" in one search.
"""

from dataclasses import dataclass

from simcore.pairing.met import Met, new_met

NOBODY = -1


@dataclass
class Matching:
    """Who is paired with whom, and the search that pairs two more by re-pairing others.

    The search grows a tree of paths from an unpaired player. A path goes by turns to someone new
    and on to that player's partner, who is then *open*: free to look for someone new. A loop of odd
    length, a blossom, can be walked either way, which opens everyone in it.
    """

    met: Met  # the pairs that may not be made
    partner: list[int]
    settled: list[int]  # 1 for a player whose partner may no longer change
    left_out: list[int]  # 1 for a player who is not to be paired
    came_from: list[int]
    blossom: list[int]  # leads, step by step, to the base of the player's blossom
    is_open: list[int]
    opened: list[int]  # the first `count` of these, in order
    passed: list[int]  # the last climb that passed each base
    count: int = 0
    climbs: int = 0

    def clear(self) -> None:
        for player in range(len(self.partner)):
            self.partner[player], self.settled[player] = NOBODY, self.left_out[player]

    def join(self, player: int, other: int) -> None:
        self.partner[player], self.partner[other] = other, player

    def settle(self, player: int, other: int) -> None:
        self.join(player, other)
        self.settled[player], self.settled[other] = 1, 1

    def may_meet(self, player: int, other: int) -> bool:
        return not self.met.has(player, other) and self.settled[other] == 0

    def find_partner(self, root: int) -> None:
        """Pair an unpaired player, if it can be done. Whoever had a partner still has one."""
        self.pair_along_path(self.search(root, wanted=NOBODY))

    def find_alternatives(self, player: int, wanted: int) -> None:
        """Part a player from their partner, and open everyone whom they could take instead.

        It is enough to learn that `wanted` is one of them.
        """
        left = self.partner[player]
        self.settled[player], self.partner[left] = 1, NOBODY
        self.search(left, wanted)

    def take(self, player: int, alternative: int) -> None:
        self.pair_along_path(self.partner[alternative])
        self.settle(player, alternative)

    def search(self, root: int, wanted: int) -> int:
        """An unpaired player whom a path reaches, or else NOBODY. Stops once `wanted` is open."""
        for player in range(len(self.partner)):
            self.came_from[player], self.blossom[player] = NOBODY, player
            self.is_open[player], self.passed[player] = 0, 0
        self.count, self.climbs, turn = 0, 0, 0
        self.open(root)
        while turn < self.count and (wanted == NOBODY or self.is_open[wanted] == 0):
            player = self.opened[turn]
            turn += 1
            for other in range(len(self.partner)):
                if not self.may_meet(player, other):
                    continue
                if self.is_open[other] == 1:
                    self.shrink(player, other)
                elif self.came_from[other] == NOBODY:
                    self.came_from[other] = player
                    if self.partner[other] == NOBODY:
                        return other
                    self.open(self.partner[other])
        return NOBODY

    def open(self, player: int) -> None:
        if self.is_open[player] == 0:
            self.is_open[player], self.opened[self.count] = 1, player
            self.count += 1

    def pair_along_path(self, end: int) -> None:
        while end != NOBODY:
            before = self.came_from[end]
            left = self.partner[before]
            self.join(before, end)
            end = left

    def base(self, player: int) -> int:
        while self.blossom[player] != player:
            self.blossom[player] = self.blossom[self.blossom[player]]
            player = self.blossom[player]
        return player

    def shrink(self, player: int, other: int) -> None:
        """Two open players close a loop. From now on it counts as one player, its base."""
        if self.base(player) != self.base(other):
            base = self.fork(player, other)
            self.absorb(player, other, base)
            self.absorb(other, player, base)

    def fork(self, player: int, other: int) -> int:
        """The base at which the two players' paths part, found by climbing each in turn."""
        self.climbs += 1
        while True:
            if player != NOBODY:
                player = self.base(player)
                if self.passed[player] == self.climbs:
                    return player
                self.passed[player] = self.climbs
                above = self.partner[player]
                player = NOBODY if above == NOBODY else self.came_from[above]
            player, other = other, player

    def absorb(self, player: int, across: int, base: int) -> None:
        """Take in one side of the loop, noting the way back round the other side."""
        while self.base(player) != base:
            self.came_from[player] = across
            across = self.partner[player]
            self.open(across)
            if self.blossom[player] == player:
                self.blossom[player] = base
            if self.blossom[across] == across:
                self.blossom[across] = base
            player = self.came_from[across]


def new_matching(size: int) -> Matching:
    return Matching(
        new_met(size),
        partner=[NOBODY] * size,
        settled=[0] * size,
        left_out=[0] * size,
        came_from=[NOBODY] * size,
        blossom=[0] * size,
        is_open=[0] * size,
        opened=[0] * size,
        passed=[0] * size,
    )

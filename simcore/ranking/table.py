"""The finishing order of an event. Players who are level share their places."""

from collections.abc import Sequence
from dataclasses import dataclass

from simcore.ranking.sorter import Sorter, new_sorter

# Up to about here comparing every pair beats sorting, for all four lanes fetch the same players.
MOST_COMPARED_IN_PAIRS = 100


@dataclass
class Table:
    """A group of level players holds the places from `above` + 1 to `above` + `level`."""

    unit: int  # of `points` to one real point: 2 where there are halves
    points: list[int]
    above: list[int]  # how many players stand above each
    level: list[int]  # how many are level with each, counting that player
    sorter: Sorter
    spare: list[int]
    tied_first: bool = False  # level at the top before any tie-break
    # Set to a dictionary to learn which tie-break drew the line above each place.
    reasons: dict[int, str | None] | None = None

    def rank_by(self, key: Sequence[int]) -> None:
        """Start afresh: the highest key is first."""
        size = len(self.above)
        if size > MOST_COMPARED_IN_PAIRS:
            self.make_level()
            self.sort_groups(key)
        else:
            for player in range(size):
                above, level = 0, 0
                for other in range(size):
                    above += key[other] > key[player]
                    level += key[other] == key[player]
                self.above[player], self.level[player] = above, level
        self.note_tie_for_first()
        self.credit(None)

    def separate(self, key: Sequence[int]) -> None:
        """Order each group of level players by the key, highest first."""
        size = len(self.above)
        if size > MOST_COMPARED_IN_PAIRS:
            self.sort_groups(key)
            return
        for player in range(size):
            above, level = self.above[player], 0
            for other in range(size):
                together = self.above[other] == self.above[player]
                above += together and key[other] > key[player]
                level += together and key[other] == key[player]
            self.spare[player], self.level[player] = above, level
        for player in range(size):
            self.above[player] = self.spare[player]

    def place(self, player: int, above: int, level: int = 1) -> None:
        """For a format that knows its order without ranking by a key."""
        self.above[player], self.level[player] = above, level

    def make_level(self) -> None:
        for player in range(len(self.above)):
            self.place(player, above=0, level=len(self.above))

    def note_tie_for_first(self) -> None:
        leaders = 0
        for above in self.above:
            leaders += above == 0
        self.tied_first = leaders > 1

    def ties(self) -> int:
        """How many ordered pairs of players are level: all but those with one above the other.

        Where lots end every tie, nothing then needs `level`, and the compiler leaves it out.
        """
        size = len(self.above)
        return size * (size - 1) - 2 * sum(self.above)

    def credit(self, tiebreak: str | None) -> None:
        """Put the lines drawn since the last call down to this tie-break."""
        if self.reasons is not None:
            for above in self.above:
                self.reasons.setdefault(above, tiebreak)

    def sort_groups(self, key: Sequence[int]) -> None:
        sorter, size = self.sorter, len(self.above)
        sorter.start()
        sorter.sort_by(key, highest_first=True)
        sorter.sort_by(self.above, highest_first=False)
        start, last = 0, sorter.order[0]
        for position, player in enumerate(sorter.order):
            if self.above[player] != self.above[last] or key[player] != key[last]:
                start = position
            self.spare[position], last = start, player
        end = size
        for position in range(size - 1, -1, -1):
            start = self.spare[position]
            self.place(sorter.order[position], above=start, level=end - start)
            end = start if start == position else end


@dataclass(kw_only=True)
class GroupTable(Table):
    """For groups that stand one above another, so that a player can be level only within one."""

    groups: list[list[list[int]]]  # those of each size together, so that their loops can unroll

    def separate(self, key: Sequence[int]) -> None:
        for alike in self.groups:
            for group in alike:
                for player in group:
                    above, level = self.above[player], 0
                    for other in group:
                        together = self.above[other] == self.above[player]
                        above += together and key[other] > key[player]
                        level += together and key[other] == key[player]
                    self.spare[player], self.level[player] = above, level
                for player in group:
                    self.above[player] = self.spare[player]


def new_group_table(groups: Sequence[Sequence[int]], unit: int) -> Table:
    table, sizes = new_table(sum(map(len, groups)), unit), sorted(set(map(len, groups)))
    if len(groups) == 1 or sizes[-1] > MOST_COMPARED_IN_PAIRS:
        return table
    by_size = [[list(group) for group in groups if len(group) == size] for size in sizes]
    return GroupTable(**vars(table), groups=by_size)


def new_table(players: int, unit: int = 1) -> Table:
    """A table with no points, in which everyone is level."""
    return Table(
        unit,
        points=[0] * players,
        above=[0] * players,
        level=[players] * players,
        sorter=new_sorter(players),
        spare=[0] * players,
    )

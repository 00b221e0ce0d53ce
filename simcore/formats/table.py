"""The finishing order of an event. Players who are level share their places."""

from collections.abc import Sequence
from dataclasses import dataclass

# Up to here comparing every pair beats sorting, for it has no branches. Measured, the two are
# level at about 64 players for one run at a time, and 250 for four.
MOST_COMPARED_IN_PAIRS = 100


@dataclass
class Table:
    """A group of level players holds the places from `above` + 1 to `above` + `level`."""

    unit: int  # of `points` to one real point: 2 where there are halves
    points: list[int]
    above: list[int]  # how many players stand above each
    level: list[int]  # how many are level with each, counting that player
    order: list[int]
    spare: list[int]
    tied_first: bool = False  # level at the top before any tie-break
    # Set to a dictionary to learn which tie-break drew the line above each place.
    reasons: dict[int, str | None] | None = None

    def rank_by(self, key: Sequence[float]) -> None:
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

    def separate(self, key: Sequence[float]) -> None:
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
        """How many ordered pairs of players are level."""
        pairs = 0
        for level in self.level:
            pairs += level - 1
        return pairs

    def credit(self, tiebreak: str | None) -> None:
        """Put the lines drawn since the last call down to this tie-break."""
        if self.reasons is not None:
            for above in self.above:
                self.reasons.setdefault(above, tiebreak)

    def sort_groups(self, key: Sequence[float]) -> None:
        self.merge_sort(key)
        size, start = len(self.order), 0
        while start < size:
            end = start + 1
            while end < size and not self.precedes(self.order[start], self.order[end], key):
                end += 1
            for position in range(start, end):
                self.place(self.order[position], above=start, level=end - start)
            start = end

    def precedes(self, player: int, other: int, key: Sequence[float]) -> bool:
        if self.above[player] != self.above[other]:
            return self.above[player] < self.above[other]
        return key[player] > key[other]

    def merge_sort(self, key: Sequence[float]) -> None:
        """Fill `order` with the players, best first."""
        size, width = len(self.order), 1
        for player in range(size):
            self.order[player] = player
        while width < size:
            start = 0
            while start < size:
                self.merge(start, min(start + width, size), min(start + 2 * width, size), key)
                start += 2 * width
            width *= 2

    def merge(self, start: int, middle: int, end: int, key: Sequence[float]) -> None:
        left, right = start, middle
        for position in range(start, end):
            if left == middle or (
                right < end and self.precedes(self.order[right], self.order[left], key)
            ):
                self.spare[position] = self.order[right]
                right += 1
            else:
                self.spare[position] = self.order[left]
                left += 1
        for position in range(start, end):
            self.order[position] = self.spare[position]


def new_table(players: int, unit: int = 1) -> Table:
    """A table with no points, in which everyone is level."""
    return Table(
        unit,
        points=[0] * players,
        above=[0] * players,
        level=[players] * players,
        order=[0] * players,
        spare=[0] * players,
    )

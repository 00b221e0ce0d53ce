"""How often each total of points comes up: a player's range, and what a goal needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress

from simcore.engine.forecast import PointsNeeded
from simcore.engine.runs import Watcher
from simcore.formats.base import Event
from simcore.referee import Referee
from simcore.wasm.subset import Tally

MOST_EXACT_COUNTERS = 1_000_000
MOST_EXACT_TOTALS = 4_096
# With no bounds known, totals this near to 0 have a counter each. From there on, every doubling has
# half as many, which is within 3%.
NEAR, DOUBLINGS = 64, 25
LEVELS = (0.5, 0.9, 0.99)


@dataclass
class Totals(Watcher):
    cells: int  # for each player, with a total of 0 in the middle
    is_exact: bool
    players: int
    counts: Tally  # by total and then by player, which keeps the common totals close together
    cuts: list[int]  # the last place of each goal
    # By goal and total: 2 for each run within the goal, and 1 for one level across its edge.
    halves: Tally

    def observe(self, event: Event, referee: Referee) -> None:
        table = event.table
        for player in range(len(table.above)):
            cell = self.cell(table.points[player])
            self.counts.add(cell * self.players + referee.contest.lineup.known_as(player))
            above, level = table.above[player], table.level[player]
            for goal in range(len(self.cuts)):
                halves = (above < self.cuts[goal]) + (above + level <= self.cuts[goal])
                self.halves.add(goal * self.cells + cell, halves)

    def cell(self, points: int) -> int:
        offset = points
        if not self.is_exact:
            size, skipped = abs(points), 0
            while size >= NEAR:
                size >>= 1
                skipped += NEAR // 2
            offset = size + skipped if points > 0 else -size - skipped
        return max(0, min(offset + self.cells // 2, self.cells - 1))

    # The rest is not rule code.

    def total(self, cell: int) -> int:
        offset = cell - self.cells // 2
        if self.is_exact:
            return offset
        doublings = max(abs(offset) // (NEAR // 2) - 1, 0)
        least = (abs(offset) - doublings * (NEAR // 2)) << doublings
        middle = least + ((1 << doublings) - 1) // 2
        return middle if offset > 0 else -middle

    def seen(self, row: int) -> list[tuple[int, int]]:
        """Each total that the row has had, and how often."""
        counts = self.counts.counts[row :: self.players]
        return [(self.total(cell), counts[cell]) for cell in compress(range(self.cells), counts)]

    def sums(self, row: int) -> tuple[int, int]:
        """Of the row's totals and of their squares, if those are exact."""
        seen = self.seen(row)
        return sum(n * total for total, n in seen), sum(n * total**2 for total, n in seen)

    def central(self, row: int, unit: int) -> tuple[float, float]:
        """The 10th and the 90th percentile."""
        totals, times = zip(*self.seen(row), strict=True)
        up_to = list(accumulate(times))
        low = next(total for total, n in zip(totals, up_to, strict=True) if 10 * n > up_to[-1])
        high = next(
            total for total, n in zip(totals, up_to, strict=True) if 10 * n >= 9 * up_to[-1]
        )
        return low / unit, high / unit

    def needed(self, goals: Mapping[str, int], unit: int) -> tuple[PointsNeeded, ...]:
        starts = range(0, self.cells * self.players, self.players)
        ended = [sum(self.counts.counts[start : start + self.players]) for start in starts]
        needs = []
        for at, (goal, places) in enumerate(goals.items()):
            blocks = _rising(self.halves.counts[at * self.cells : (at + 1) * self.cells], ended)
            fewest = (
                next((self.total(cell) / unit for cell, share in blocks if share >= level), None)
                for level in LEVELS
            )
            needs.append(PointsNeeded(goal, places, *fewest))
        return tuple(needs)


def _rising(halves: Sequence[int], ended: Sequence[int]) -> list[tuple[int, float]]:
    """Isotonic regression, since more points are never worse: each block's first cell and share."""
    blocks: list[tuple[int, int, int]] = []
    for cell, (within, runs) in enumerate(zip(halves, ended, strict=True)):
        if runs:
            start = cell
            while blocks and blocks[-1][1] * runs > within * blocks[-1][2]:
                start, earlier, earlier_runs = blocks.pop()
                within, runs = within + earlier, runs + earlier_runs
            blocks.append((start, within, runs))
    return [(start, within / (2 * runs)) for start, within, runs in blocks]


def goals_of(outcomes: Mapping[str, tuple[int, int]], players: int) -> dict[str, int]:
    """Each goal is a place down to some last one. To miss the places at the foot is "Safety"."""
    goals = {
        name: last for name, (first, last) in outcomes.items() if first == 1 < players - last + 1
    }
    if 1 not in goals.values():
        goals = {"Title": 1} | goals
    foot = players + 1
    for first, last in sorted(outcomes.values(), reverse=True):
        foot = first if last == foot - 1 and 2 * first > players + 2 else foot
    return goals | ({"Safety": foot - 1} if foot <= players else {})


def new_totals(event: Event, cuts: Sequence[int]) -> Totals:
    size, most = len(event.table.points), event.most_points()
    is_exact = most is not None and 2 * most < min(MOST_EXACT_TOTALS, MOST_EXACT_COUNTERS // size)
    doublings = DOUBLINGS if most is None else min((most // NEAR).bit_length(), DOUBLINGS)
    cells = 2 * ((most or 0) if is_exact else NEAR + doublings * NEAR // 2) + 1
    return Totals(cells, is_exact, size, Tally(size * cells), list(cuts), Tally(len(cuts) * cells))

"""Three ways to count the places, in which each of k level players has 1/k of each of their k.

All give the same figures. They differ in their speed, and in how many counters they need.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, compress
from typing import ClassVar

from simcore.wasm.subset import Tally

# One place, in the units in which shared places are counted. Every number up to 22 divides it.
WHOLE = 232_792_560
LARGEST_EXACT_GROUP = 22
# Larger groups leave a remainder, which is counted this much more finely.
FINE = 1 << 20
# Every counter is added up in Python after each batch.
MOST_SPARE_COUNTERS = 16**3

# Places from the first to before the second, and how many parts of a run each has had.
Span = tuple[int, int, int]


@dataclass
class Shares:
    """A row for each player."""

    largest_batch: ClassVar[int] = 1 << 20  # of runs, within which no counter can pass 64 bits

    places: int

    def add(self, row: int, above: int, level: int) -> None:
        raise NotImplementedError

    # The rest is not rule code.

    def spans(self, row: int) -> list[Span]:
        """The places that the row took."""
        raise NotImplementedError

    def counts(self, row: int) -> list[float]:
        """How often the row took each place."""
        return self.spread(self.spans(row))

    def spread(self, spans: list[Span], runs: int = 1) -> list[float]:
        """For each place, its count over `runs`."""
        counts = [0.0] * self.places
        for start, stop, parts in spans:
            counts[start:stop] = [parts / (WHOLE * FINE) / runs] * (stop - start)
        return counts


def share(level: int) -> int:
    """In units of 1 / (WHOLE × FINE)."""
    return WHOLE * FINE // level


@dataclass
class RunningShares(Shares):
    """A share is added where its places begin and taken away where they end. So the work is the
    same for any group, and the counters grow as the square of the field, not the cube.
    """

    largest_batch: ClassVar[int] = 1 << 15

    rows: int
    changes: Tally  # by place and then by row, so that a level group's are close together
    # By the size of the group. A share passes 32 bits, and so is added in two parts.
    coarse_share: list[int]
    fine_share: list[int]

    def add(self, row: int, above: int, level: int) -> None:
        start = above * self.rows + row
        if level == 1:
            self.changes.add(start, WHOLE, times=FINE)
            self.changes.add(start + self.rows, -WHOLE, times=FINE)
        else:
            end = start + level * self.rows
            self.changes.add(start, self.coarse_share[level], times=FINE)
            self.changes.add(end, self.coarse_share[level], times=-FINE)
            if self.places > LARGEST_EXACT_GROUP:
                self.changes.add(start, self.fine_share[level])
                self.changes.add(end, self.fine_share[level], times=-1)

    def spans(self, row: int) -> list[Span]:
        changes = self.changes.counts[row : self.rows * self.places : self.rows]
        edges = [*compress(range(self.places), changes), self.places]
        return list(zip(edges, edges[1:], accumulate(filter(None, changes)), strict=False))


@dataclass
class GroupShares(Shares):
    """A small field can afford a counter for each place and size of group, which is quicker."""

    groups: Tally

    def add(self, row: int, above: int, level: int) -> None:
        self.groups.add((row * self.places + level - 1) * self.places + above)

    def spans(self, row: int) -> list[Span]:
        parts, cells = [0] * self.places, self.places**2
        own = self.groups.counts[row * cells : (row + 1) * cells]
        for cell in compress(range(cells), own):
            others, above = divmod(cell, self.places)
            for place in range(above, above + others + 1):
                parts[place] += own[cell] * share(others + 1)
        return [(place, place + 1, each) for place, each in enumerate(parts)]


@dataclass
class BandShares(Shares):
    """Where the same places are shared in every run, a counter for each band will do."""

    bands: list[tuple[int, int]]  # by counter: how many stand above it, and how many are in it
    band_of: list[int]  # by how many stand above; empty if that is the counter's number too
    finishes: Tally

    def add(self, row: int, above: int, level: int) -> None:
        band = self.band_of[above] if len(self.band_of) > 0 else above
        self.finishes.add(row * len(self.bands) + band)

    def spans(self, row: int) -> list[Span]:
        own = self.finishes.counts[row * len(self.bands) : (row + 1) * len(self.bands)]
        taken = compress(zip(self.bands, own, strict=True), own)
        return [(above, above + level, times * share(level)) for (above, level), times in taken]


def new_shares(rows: int, places: int, bands: Mapping[int, int] | None = None) -> Shares:
    """`bands` are as `Event.bands` gives them."""
    if bands and (len(bands) == places or rows * places <= MOST_SPARE_COUNTERS):
        listed = [(above, bands.get(above, 0)) for above in range(places)]
        return BandShares(places, listed, [], Tally(rows * places))
    if bands:
        numbers = {above: number for number, above in enumerate(bands)}
        band_of = [numbers.get(above, 0) for above in range(places)]
        return BandShares(places, list(bands.items()), band_of, Tally(rows * len(bands)))
    if rows * places**2 <= MOST_SPARE_COUNTERS:
        return GroupShares(places, Tally(rows * places**2))
    cells, shares = rows * (places + 1), [0, *map(share, range(1, places + 1))]
    return RunningShares(
        places,
        rows,
        Tally(cells),
        coarse_share=[each // FINE for each in shares],
        fine_share=[each % FINE for each in shares],
    )

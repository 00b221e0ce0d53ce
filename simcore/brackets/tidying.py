"""Make an optimised bracket look as much like the given one as it can.

Annealing shuffles games that could as well have stayed put, and each needless change is a line that
a drawmaster has to redraw. Exchanging the names of two like games alters no figure at all.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from simcore.dice import seeded_dice
from simcore.formats.bracket_plan import NOWHERE, Plan

TRIES_PER_GAME = 80
# A winner's line has to be redrawn, where a loser's needs only a new label.
WORTH_KEEPING = (4, 1)


def tidied(
    found: Plan, given: Plan, kinds: Sequence[Hashable], draws: Sequence[int] | None
) -> Plan:
    """`found` with its games renamed. `kinds` says which exits may stand in for each other."""
    likeness = [
        (given.blocks[game], len(fed), draws and draws[game], *kinds[2 * game : 2 * game + 2])
        for game, fed in enumerate(given.entries)
    ]
    alike = [[game for game, its in enumerate(likeness) if its == own] for own in likeness]
    branches = [[way // 2 for way in fed if way % 2 == 0] for fed in found.entries]
    touching = [{2 * game, 2 * game + 1, *fed} for game, fed in enumerate(found.entries)]
    called = [*range(found.games), NOWHERE]  # The last item lets NOWHERE, or -1, keep its name.
    dice = seeded_dice(0)

    def with_branches(one: int, other: int) -> list[tuple[int, int]]:
        pairs = [(one, other)]
        for left, right in pairs:
            below = zip(branches[left], branches[right][:: dice.below(2) * 2 - 1], strict=False)
            pairs += [pair for pair in below if likeness[pair[0]] == likeness[pair[1]]]
        return pairs

    def exchange(pairs: list[tuple[int, int]]) -> None:
        for one, other in pairs:
            called[one], called[other] = called[other], called[one]

    def kept(exits: set[int]) -> int:
        return sum(
            WORTH_KEEPING[way % 2]
            for way in exits
            if given.exits[2 * called[way // 2] + way % 2] == called[found.exits[way]]
        )

    for step in range(TRIES_PER_GAME * found.games):
        one = step % found.games
        other = alike[one][dice.below(len(alike[one]))]
        if one != other:
            pairs = with_branches(one, other) if dice.below(4) else [(one, other)]
            exits = {way for pair in pairs for game in pair for way in touching[game]}
            before = kept(exits)
            exchange(pairs)
            if kept(exits) < before:
                exchange(pairs[::-1])
    renamed = list(found.exits)
    for way, to in enumerate(found.exits):
        renamed[2 * called[way // 2] + way % 2] = called[to]
    return replace(found, exits=tuple(renamed))

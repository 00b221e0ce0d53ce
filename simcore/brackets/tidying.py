"""Make an optimised bracket look as much like the given one as it can.

Annealing shuffles games that could as well have stayed put, and each needless change is a line that
a drawmaster has to redraw. Exchanging the names of two like games alters no figure at all.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from simcore.dice import CERTAIN, seeded_dice
from simcore.formats.bracket_plan import NOWHERE, Plan

TRIES_PER_GAME = 300


def tidied(
    found: Plan, given: Plan, kinds: Sequence[Hashable], draws: Sequence[int] | None
) -> Plan:
    """`found` with its games renamed. `kinds` says which exits may stand in for each other."""
    alike: defaultdict[Hashable, list[int]] = defaultdict(list)
    for game in range(given.games):
        kind = (given.blocks[game], len(given.entries[game]), *kinds[2 * game : 2 * game + 2])
        alike[kind, draws[game] if draws else 0].append(game)
    choices = [games for games in alike.values() if len(games) > 1 for _ in games]
    # The last item gives NOWHERE, which is -1, its own name.
    called = [*range(found.games), NOWHERE]
    touching = [{2 * game, 2 * game + 1, *found.entries[game]} for game in range(found.games)]

    def unchanged(exits: set[int]) -> int:
        return sum(
            given.exits[2 * called[way_out // 2] + way_out % 2] == called[found.exits[way_out]]
            for way_out in exits
        )

    dice = seeded_dice(0)
    tries = TRIES_PER_GAME * len(choices)
    best, gained, most_gained = list(called), 0, 0
    for step in range(tries):
        games = choices[dice.below(len(choices))]
        one, other = (games[index] for index in dice.pair(len(games)))
        exits = touching[one] | touching[other]
        before = unchanged(exits)
        called[one], called[other] = called[other], called[one]
        gain = unchanged(exits) - before
        # Whole branches must change places, so early on a step may go backwards.
        if gain >= 0 or dice.roll() << -2 * gain < CERTAIN * (tries - step) // tries:
            gained += gain
            if gained > most_gained:
                best, most_gained = list(called), gained
        else:
            called[one], called[other] = called[other], called[one]
    renamed = list(found.exits)
    for way_out, to in enumerate(found.exits):
        renamed[2 * best[way_out // 2] + way_out % 2] = best[to]
    return replace(found, exits=tuple(renamed))

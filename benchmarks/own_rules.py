"""The traditional conker rule as a user writes it, with its checks, against the built-in one."""

from dataclasses import replace
from operator import truediv

import simcore as sc
from benchmarks.tables import spread
from benchmarks.timing import Disagreement, engines, race
from conkers_site.live.race import EVENTS


def gain(winner: int, loser: int) -> int:
    return 1 + loser


def ratios() -> list[float]:
    built_in = sc.Scenario.from_dict(EVENTS["conkers"])
    own = replace(built_in, format=built_in.format._with(takes=gain))
    if sc.simulate(own, 1_000).players != sc.simulate(built_in, 1_000).players:
        raise Disagreement("the user's conker rule and ours give different figures")
    rivals = {"own": engines(own)["compiled"], "built in": engines(built_in)["compiled"]}
    timed = race(rivals, rounds=31)
    return list(map(truediv, timed["own"].rates, timed["built in"].rates))


if __name__ == "__main__":
    print(f"A user's conker rule runs at {spread(ratios())} ours; the target is at least 0.7")

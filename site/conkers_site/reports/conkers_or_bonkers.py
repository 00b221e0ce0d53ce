"""Conkers or bonkers: all the formats at equal games."""

from dataclasses import replace
from typing import Any

import simcore as sc
from simcore.comparison.fitting import Entrant, Fitter
from simcore.comparison.verdict import AIMS, fairness, within_noise

SEED = 2003
RUNS, OTHER_RUNS = 40_000, 5_000
PLAYERS, SPREAD, GAMES = 12, 100, 70
OTHER_SPREADS = (50, 400)
LONGER = 4
OTHER_CONKERS = {
    "winner takes half": sc.Conkers(GAMES, takes=50),
    "winner takes nothing": sc.Conkers(GAMES, takes=0),
    "best win rate": sc.Conkers(GAMES, champion="win-rate"),
}


def club(spread: int, runs: int) -> sc.Scenario:
    return sc.Scenario(field=sc.Field(PLAYERS, spread=spread), model=sc.Elo(), seed=SEED, runs=runs)


def measured(entrants: list[Entrant]) -> list[dict[str, Any]]:
    """Each format's figures, and for each aim whether no fair format clearly beats it."""
    formats = sc.compare([entrant.scenario for entrant in entrants]).formats
    fair = [each for each in formats if not each.knows_order]
    best = {aim: max(fairness(each, aim) for each in fair) for aim in AIMS}
    return [
        vars(each)
        | {name: getattr(entrant, name) for name in ("key", "name", "detail", "phrase")}
        | {"leads": {a: each in fair and within_noise(*fairness(each, a), *best[a]) for a in AIMS}}
        for entrant, each in zip(entrants, formats, strict=True)
    ]


def fair_formats(spread: int, games: int) -> dict[str, Any]:
    entrants, _ = Fitter(club(spread, OTHER_RUNS)).fit_all(games)
    formats = measured([entrant for entrant in entrants if not entrant.knows_order])
    return {"spread": spread, "games": games, "formats": formats}


def compute() -> dict[str, Any]:
    entrants, _ = Fitter(club(SPREAD, RUNS)).fit_all(GAMES)
    tradition = next(entrant for entrant in entrants if entrant.key == "conkers")
    variants = [
        replace(tradition, detail=detail, scenario=replace(tradition.scenario, format=rules))
        for detail, rules in OTHER_CONKERS.items()
    ]
    form = {"size": PLAYERS, "spread": SPREAD, "games": GAMES, "runs": RUNS, "seed": SEED}
    return {
        "seed": SEED,
        "runs": {f"each format in {GAMES} games": RUNS, "each in the other cases": OTHER_RUNS},
        "scenario": next(e for e in entrants if e.key == "knockout").scenario.to_dict(),
        "view": {"who": "drawn", **form},
        "formats": measured(entrants),
        "variants": measured(variants),
        "cases": [
            *(fair_formats(spread, GAMES) for spread in OTHER_SPREADS),
            fair_formats(SPREAD, LONGER * GAMES),
        ],
    }

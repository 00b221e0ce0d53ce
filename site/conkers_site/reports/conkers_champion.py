"""Does the strongest member become conkers champion, under each rule and length of season?"""

from dataclasses import replace
from typing import Any

import simcore as sc

SEED = 2003
RUNS = 100_000
MEMBERS = {name: strength for strength, name in enumerate("ABCDEFGHIJ", 1)}
LENGTHS = (10, 25, 50, 100, 200, 400)
USUAL_LENGTH = 200
RULES = {
    "Winner takes 100%": sc.Conkers(takes=100),
    "Winner takes 50%": sc.Conkers(takes=50),
    "Winner takes 50%, loser resets": sc.Conkers(takes=50, loser="resets"),
    "Winner takes 0%": sc.Conkers(takes=0),
    "Most wins": sc.Conkers(champion="wins"),
    "Best win rate": sc.Conkers(champion="win-rate"),
}


def season(rule: sc.Conkers, games: int) -> sc.Scenario:
    return sc.Scenario(MEMBERS, format=replace(rule, games=games), seed=SEED, runs=RUNS)


def strongest_wins(rule: sc.Conkers, games: int) -> dict[str, Any]:
    strongest = sc.simulate(season(rule, games)).players[-1]
    return {"x": games, "y": strongest.win, "interval": strongest.win_interval}


def compute() -> dict[str, Any]:
    traditional = season(sc.Conkers(), USUAL_LENGTH)
    total = sum(MEMBERS.values())
    return {
        "seed": SEED,
        "runs": RUNS,
        "scenario": traditional.to_dict(),
        "usual": LENGTHS.index(USUAL_LENGTH),
        "rules": [
            {"name": name, "points": [strongest_wins(rule, games) for games in LENGTHS]}
            for name, rule in RULES.items()
        ],
        "members": [
            {
                "name": member.name,
                "strength": MEMBERS[member.name],
                "share": MEMBERS[member.name] / total,
                "win": member.win,
                "interval": member.win_interval,
            }
            for member in sc.simulate(traditional).players
        ],
    }

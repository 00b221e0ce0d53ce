"""What do many draws do to a knockout?"""

from dataclasses import replace
from math import exp
from typing import Any

import simcore as sc
from conkers_site.reports.sweep_figures import along, change, series

SEED = 2003
RUNS = 100_000
PLAYERS = dict(zip("ABCDEFGH", range(8, 0, -1), strict=True))
DRAW_RATES = (0, 0.25, 0.5, 0.75, 0.9)
USUAL_RATE = 0.5
SEEDING_ERRORS = (0, 0.25, 0.5, 0.75, 1, 1.5)  # standard deviations of log-strength
RULES = {
    "Replay": sc.Knockout(drawn_game="replay"),
    "Toss a coin": sc.Knockout(drawn_game="coin"),
    "Coin, best of 3": sc.Knockout(drawn_game="coin", best_of=3),
    "Higher seed": sc.Knockout(drawn_game="higher-seed"),
}


def cup(rules: sc.Knockout) -> sc.Scenario:
    return sc.Scenario(PLAYERS, sc.Strength(draw_rate=USUAL_RATE), rules, seed=SEED, runs=RUNS)


def compute() -> dict[str, Any]:
    lines = {name: along(cup(rule), "model.draw_rate", DRAW_RATES) for name, rule in RULES.items()}
    usual = DRAW_RATES.index(USUAL_RATE)
    in_doubt = {
        name: along(cup(RULES[name]), "model.uncertainty", SEEDING_ERRORS)
        for name in ("Replay", "Toss a coin", "Higher seed")
    }
    replays, _, seeds = (line["best_wins"] for line in in_doubt.values())
    failing = [a["x"] for a, b in zip(seeds, replays, strict=True) if change(b, a) < 0]
    even = replace(cup(RULES["Higher seed"]), players=tuple(sc.Player(name, 1) for name in PLAYERS))
    top_seed = sc.simulate(even).players[0]
    return {
        "seed": SEED,
        "runs": RUNS,
        "scenario": cup(RULES["Toss a coin"]).to_dict(),
        "players": len(PLAYERS),
        "rate": USUAL_RATE,
        "rules": [
            {
                "name": name,
                "without": line["best_wins"][0],
                "best": line["best_wins"][usual],
                "at_most": line["best_wins"][-1],
                "change": change(line["best_wins"][0], line["best_wins"][usual]),
                "games_without": line["mean_games"][0],
                "games": line["mean_games"][usual],
                "games_at_most": line["mean_games"][-1],
            }
            for name, line in lines.items()
        ],
        "by_rate": series(lines, "best_wins"),
        "series_against_replays": change(
            lines["Replay"]["best_wins"][usual], lines["Coin, best of 3"]["best_wins"][usual]
        ),
        "by_doubt": [
            line | {"colour": list(RULES).index(line["name"])}
            for line in series(in_doubt, "best_wins")
        ],
        "seeding_fails_at": min(failing, default=None),
        "error_factor": round(exp(min(failing, default=0)), 1),
        "top_of_equals": {"y": top_seed.win, "interval": top_seed.win_interval},
    }

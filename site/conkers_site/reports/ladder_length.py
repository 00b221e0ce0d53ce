"""How long should a ladder run, and should it be split into sub-ladders?"""

from dataclasses import replace
from itertools import pairwise
from math import log10
from typing import Any

import simcore as sc
from conkers_site.reports.sweep_figures import Point, along, change, point, series
from simcore.formats.ladder import GAMES_A_MEMBER_BETWEEN_PROMOTIONS

SEED = 2003
RUNS = 5_000
SIZES, USUAL_SIZE = (6, 12, 24), 12
GAMES_EACH = (2, 4, 8, 16, 32, 64, 128, 256, 512)
SETTLED = 0.9  # of the agreement that a ladder has after the most games tried
SPLIT_SIZE, SPLIT_GAMES_EACH, SPLIT_RUNS = 24, 40, 10_000
SUB_LADDERS = (1, 2, 4, 6)
REACHES = (1, 3, SPLIT_SIZE - 1)


def club(size: int, games_each: int = 0, runs: int = RUNS) -> sc.Scenario:
    """Strengths run evenly from `size` down to 1."""
    players = {chr(ord("A") + rank): size - rank for rank in range(size)}
    return sc.Scenario(players, format=sc.Ladder(games_each * size // 2), seed=SEED, runs=runs)


def over_time(size: int, rules: sc.Ladder) -> dict[str, list[Point]]:
    lengths = [each * size // 2 for each in GAMES_EACH]
    line = along(replace(club(size), format=rules), "format.games", lengths)
    return {
        measure: [found | {"x": each} for found, each in zip(points, GAMES_EACH, strict=True)]
        for measure, points in line.items()
    }


def games_to_settle(agreement: list[Point]) -> int:
    """Games each, read off the line between the two lengths on either side, to two figures."""
    goal = SETTLED * agreement[-1]["y"]
    before, after = next(pair for pair in pairwise(agreement) if pair[1]["y"] >= goal)
    way = max((goal - before["y"]) / (after["y"] - before["y"]), 0)
    games = before["x"] * (after["x"] / before["x"]) ** way
    return int(round(games, min(0, 1 - int(log10(games)))))


def splits() -> list[dict[str, Any]]:
    vary = {"format.reach": REACHES, "format.sub_ladders": SUB_LADDERS}
    rows = sc.sweep(club(SPLIT_SIZE, SPLIT_GAMES_EACH, SPLIT_RUNS), vary).rows
    found = []
    for reach in REACHES:
        whole, *parted = (
            point(row, "rank_agreement", row.values["format.sub_ladders"])
            for row in rows
            if row.values["format.reach"] == reach
        )
        best = max(parted, key=lambda split: split["y"])
        found.append(
            {"reach": reach, "points": [whole, *parted], "best": best, "gain": change(whole, best)}
        )
    return found


def compute() -> dict[str, Any]:
    by_size = {size: over_time(size, sc.Ladder()) for size in SIZES}
    starts = {
        "Random start": by_size[USUAL_SIZE],
        "Start in true order": over_time(USUAL_SIZE, sc.Ladder(start="listed")),
        "Random start, reach of 3": over_time(USUAL_SIZE, sc.Ladder(reach=3)),
    }
    sizes: list[dict[str, Any]] = [
        {
            "size": size,
            "settles": games_to_settle(line["rank_agreement"]),
            "order": line["rank_agreement"][-1],
            "best": line["best_wins"][-1],
            "still_rising": change(*line["rank_agreement"][-2:]) > 0,
        }
        for size, line in by_size.items()
    ]
    random_start, true_start, long_reach = (line["rank_agreement"] for line in starts.values())
    usual = sizes[SIZES.index(USUAL_SIZE)]
    ahead = [a["x"] for a, b in zip(long_reach, random_start, strict=True) if change(b, a) > 0]
    split_rows = splits()
    best_split = max((row["best"] for row in split_rows), key=lambda split: split["y"])
    best_whole = max(split_rows, key=lambda row: row["points"][0]["y"])
    return {
        "seed": SEED,
        "runs": {"each length of ladder": RUNS, "each way of splitting": SPLIT_RUNS},
        "scenario": club(USUAL_SIZE, usual["settles"], 100_000).to_dict(),
        "settled": SETTLED,
        "sizes": sizes,
        "usual": usual,
        "starts": series(starts, "rank_agreement"),
        "start_remembered": change(random_start[-1], true_start[-1]) > 0,
        "reach_ahead_until": max(ahead, default=0),
        "reach_in_the_end": change(random_start[-1], long_reach[-1]),
        "split_size": SPLIT_SIZE,
        "split_games_each": SPLIT_GAMES_EACH,
        "promote_every": GAMES_A_MEMBER_BETWEEN_PROMOTIONS * SPLIT_SIZE,
        "splits": split_rows,
        "best_split": best_split,
        "best_reach": best_whole["reach"],
        "splitting_gains": change(best_whole["points"][0], best_split),
    }

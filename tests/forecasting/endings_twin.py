"""Every way in which a small round-robin can end, by listing them. It shares no code with ours."""

import random
from itertools import groupby, permutations, product

import simcore as sc

NARROW = [(1, 0), (0, 0), (0, 1)]
WIDE = [*NARROW, (30, 0), (0, 30), (70, 0), (0, 70), (30, 30), (31, 30), (30, 31)]
RESULT = {(1, 0): "1-0", (0, 0): "1/2-1/2", (0, 1): "0-1"}


def random_event(seed, left, scores=NARROW, **rules):
    """A double round-robin, its games played as (first, second, score), and its games left."""
    rng = random.Random(seed)
    names = "ABCDEF"[: rng.randint(3 + (left > 5), 5)]
    pairs = list(permutations(names, 2))
    rng.shuffle(pairs)
    played = [(*pair, rng.choice(scores)) for pair in pairs[left:]]
    games = [sc.Game(a, b, goals=score) for a, b, score in played]
    rules = sc.RoundRobin(cycles=2, **rules)
    return sc.Scenario(dict.fromkeys(names), sc.Goals(), rules, results=games), played, pairs[:left]


def groups_in_order(names, games, rules, champion):
    """Groups of level players, best first; `champion` wins any play-off that they are in."""
    win, draw, loss = rules.points
    views = [(a, b, x, y) for a, b, (x, y) in games] + [(b, a, y, x) for a, b, (x, y) in games]

    def earned(own, other):
        return win if own > other else draw if own == other else loss

    def total(worth, name, among=names):
        return sum(worth(b, x, y) for a, b, x, y in views if a == name and b in among)

    points = {
        name: total(lambda b, x, y: earned(x, y), name) - rules.deductions.get(name, 0)
        for name in names
    }
    worths = {
        "head-to-head": lambda b, x, y: earned(x, y),
        "head-to-head-goal-difference": lambda b, x, y: x - y,
        "wins": lambda b, x, y: x > y,
        "sonneborn-berger": lambda b, x, y: earned(x, y) * points[b],
        "goal-difference": lambda b, x, y: x - y,
        "goals-for": lambda b, x, y: x,
        "lots": lambda b, x, y: 0,
    }

    def split(group, key):
        return [list(same) for _, same in groupby(sorted(group, key=key, reverse=True), key)]

    def apply(tiebreak, group):
        among = group if tiebreak.startswith("head") else names
        parts = split(group, lambda name: total(worths[tiebreak], name, among))
        if tiebreak == "head-to-head" and len(parts) > 1:
            return [smaller for part in parts for smaller in apply(tiebreak, part)]
        return parts

    groups = split(names, points.get)
    if champion is not None:
        if champion not in groups[0]:
            return []
        groups[:1] = split(groups[0], lambda name: name == champion)
    for tiebreak in rules.tiebreaks:
        groups = [part for group in groups for part in apply(tiebreak, group)]
    return groups


def possible_places(scenario, played, left, scores=NARROW):
    places = {name: set() for name in scenario.names}
    champions = scenario.names if scenario.format.first_place == "playoff" else [None]
    for ending, champion in product(product(scores, repeat=len(left)), champions):
        games = played + [(*pair, score) for pair, score in zip(left, ending, strict=True)]
        above = 0
        for group in groups_in_order(scenario.names, games, scenario.format, champion):
            for name in group:
                places[name].update(range(above + 1, above + len(group) + 1))
            above += len(group)
    return list(places.values())

"""The measures of one finished event, worked out from their definitions."""

from functools import cache
from itertools import combinations


def measures_of(strengths, ranks, games):
    """`strengths` and `ranks` map each player to a number; `games` lists pairs in order of play."""
    champions = [player for player in ranks if ranks[player] == min(ranks.values())]
    best = [player for player in champions if strengths[player] == max(strengths.values())]
    pairs = list(combinations(ranks, 2))
    products = [(strengths[a] - strengths[b]) * (ranks[b] - ranks[a]) for a, b in pairs]

    @cache
    def chain_from(game):
        later = range(game + 1, len(games))
        linked = [chain_from(other) for other in later if set(games[game]) & set(games[other])]
        return 1 + max(linked, default=0)

    return {
        "best_wins": len(best) / len(champions),
        "rank_agreement": sum((p > 0) - (p < 0) for p in products) / len(pairs),
        "mean_games": len(games),
        "fewest_games": min(sum(player in game for game in games) for player in ranks),
        "rounds": max(map(chain_from, reversed(range(len(games)))), default=0),
    }

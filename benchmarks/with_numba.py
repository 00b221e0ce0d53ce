"""The six events in Numba, written as the C baseline is: its dice, no branch on a roll, and sizes
that are constants. Each fills counts by player, players above and size of the level group.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from benchmarks.events import Sheet
from benchmarks.with_numpy import Array, thresholds

U = np.uint64
Play = Callable[[int, Array], None]


@njit(inline="always")
def roll(state: Any) -> tuple[Any, Any, Any]:
    """SplitMix64: the next state, and two rolls."""
    state += U(0x9E3779B97F4A7C15)
    mixed = (state ^ state >> U(30)) * U(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> U(27)) * U(0x94D049BB133111EB)
    mixed ^= mixed >> U(31)
    return state, np.int64(mixed >> U(32)), np.int64(mixed & U(0xFFFFFFFF))


@njit(inline="always")
def count_places(counts: Array, keys: Array, size: int) -> None:
    for player in range(size):
        above, level = 0, 0
        for other in range(size):
            above += keys[other] > keys[player]
            level += keys[other] == keys[player]
        counts[player, U(above), U(level)] += 1


def conkers(sheet: Sheet) -> Play:
    wins, size, games = thresholds(sheet["wins"]), len(sheet["wins"]), sheet["games"]

    def play(runs: int, counts: Array) -> None:
        state, score = U(1), np.zeros(size, np.int32)
        for _ in range(runs):
            score[:] = 0
            for _ in range(games):
                state, pick, luck = roll(state)
                one, other = pick * size >> 32, (pick * size & 0xFFFFFFFF) * (size - 1) >> 32
                first, second = U(one), U(other + (other >= one))
                won, pot = luck < wins[first, second], score[first] + score[second] + 1
                score[first], score[second] = pot * won, pot * (not won)
            count_places(counts, score, size)

    return play


def candidates(sheet: Sheet) -> Play:
    wins, holds, size = thresholds(sheet["wins"]), thresholds(sheet["holds"]), len(sheet["wins"])

    def play(runs: int, counts: Array) -> None:
        state, halves, keys = U(1), np.zeros((size, size), np.int32), np.zeros(size, np.int64)
        points, won = np.zeros(size, np.int32), np.zeros(size, np.int32)
        for _ in range(runs):
            points[:], won[:] = 0, 0
            for a in range(size):
                for b in range(a + 1, size):
                    state, out, back = roll(state)
                    home = int(out < wins[a, b]) + int(out < holds[a, b])
                    away = 2 - int(back < wins[b, a]) - int(back < holds[b, a])
                    halves[a, b], halves[b, a] = home + away, 4 - home - away
                    points[a] += home + away
                    points[b] += 4 - home - away
                    won[a] += int(home == 2) + int(away == 2)
                    won[b] += int(home == 0) + int(away == 0)
            for a in range(size):
                berger = 0
                for b in range(size):
                    berger += halves[a, b] * points[b]
                state, lot, _ = roll(state)
                keys[a] = (points[a] << 14 | berger << 4 | won[a]) << 32 | lot
            count_places(counts, keys, size)

    return play


def league(sheet: Sheet) -> Play:
    at_most, games = thresholds(sheet["at_most"]), np.array(sheet["games"], np.uint32)
    size, levels = len(sheet["points"]), len(sheet["at_most"][0][0])
    points, scored, conceded = (np.array(sheet[name]) for name in ("points", "scored", "conceded"))
    # Points, goal difference and goals share one number.
    start = ((points << 20) + (scored - conceded + 512 << 10) + scored).astype(np.int32)

    def play(runs: int, counts: Array) -> None:
        state, keys = U(1), start.copy()
        for _ in range(runs):
            for team in range(size):
                keys[team] = start[team]
            for game in range(len(games)):
                state, out, back = roll(state)
                home, away = 0, 0
                for level in range(levels):
                    home += np.uint32(out) > at_most[game, 0, level]
                    away += np.uint32(back) > at_most[game, 1, level]
                margin, drawn = home - away, int(home == away)
                keys[games[game, 0]] += (3 * (margin > 0) + drawn << 20) + (margin << 10) + home
                keys[games[game, 1]] += (3 * (margin < 0) + drawn << 20) - (margin << 10) + away
            count_places(counts, keys, size)

    return play


def knockout(sheet: Sheet) -> Play:
    wins, size = thresholds(sheet["wins"]), len(sheet["wins"])

    def play(runs: int, counts: Array) -> None:
        state, seats = U(1), np.zeros(size, np.uint32)
        for _ in range(runs):
            for seat in range(size):
                seats[seat] = seat
            through = size // 2
            while through:
                for seat in range(through):
                    first, second = seats[U(seat)], seats[U(2 * through - 1 - seat)]
                    state, luck, _ = roll(state)
                    swap = (first ^ second) * U(luck < wins[first, second])
                    seats[U(seat)] = second ^ swap
                    counts[first ^ swap, U(through), U(through)] += 1
                through //= 2
            counts[seats[0], 0, 1] += 1

    return play


def ladder(sheet: Sheet) -> Play:
    wins, size, games = thresholds(sheet["wins"]), len(sheet["wins"]), sheet["games"]

    def play(runs: int, counts: Array) -> None:
        state, rungs = U(1), np.arange(size).astype(np.uint32)
        for _ in range(runs):
            for last in range(size - 1, 0, -1):
                state, pick, _ = roll(state)
                other = U(pick * (last + 1) >> 32)
                rungs[last], rungs[other] = rungs[other], rungs[last]
            for _ in range(games):
                state, pick, luck = roll(state)
                upper = U(pick * (size - 1) >> 32)
                challenger, defender = rungs[upper + U(1)], rungs[upper]
                swap = (challenger ^ defender) * U(luck < wins[challenger, defender])
                rungs[upper], rungs[upper + U(1)] = defender ^ swap, challenger ^ swap
            for rung in range(size):
                counts[rungs[rung], rung, 1] += 1

    return play


def bracket(sheet: Sheet) -> Play:
    wins, size, games = thresholds(sheet["wins"]), len(sheet["wins"]), len(sheet["winner_seat"])
    first_seat, winner_seat, loser_seat, above, level = (
        np.array(sheet[name], np.uint32)
        for name in ("first_seat", "winner_seat", "loser_seat", "above", "level")
    )

    def play(runs: int, counts: Array) -> None:
        state, seats = U(1), np.zeros(2 * games + size, np.uint32)
        for team in range(size):
            seats[first_seat[team]] = team
        for _ in range(runs):
            for game in range(games):
                first, second = seats[2 * game], seats[2 * game + 1]
                state, luck, _ = roll(state)
                swap = (first ^ second) * U(luck < wins[first, second])
                seats[winner_seat[game]], seats[loser_seat[game]] = second ^ swap, first ^ swap
            for finish in range(size):
                counts[seats[2 * games + finish], above[finish], level[finish]] += 1

    return play


EVENTS = {
    event.__name__: event for event in (conkers, candidates, league, knockout, ladder, bracket)
}


def simulator(name: str, sheet: Sheet, size: int) -> Callable[[int], Array]:
    play: Any = njit(EVENTS[name](sheet))

    def simulate(runs: int) -> Array:
        counts = np.zeros((size, size, size + 1), np.int64)
        play(runs, counts)
        return counts

    simulate(1)  # Compiling is not timed, theirs or ours.
    return simulate

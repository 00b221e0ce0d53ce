"""Sorts a round-robin's results into games played, games to come and play-off games.

Nothing here depends on the order of the rows.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import chain, starmap
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from simcore.base.errors import InputError, quoted
from simcore.base.notes import Note
from simcore.base.records import Game
from simcore.formats.base import Setup
from simcore.formats.round_robin.playoff import PLAYOFF_STAGES
from simcore.models.base import OUTCOMES, WIN
from simcore.pairing.berger import Fixture, berger_columns, fixtures_left
from simcore.ranking.crosstable import Scoring
from simcore.referee.record import Meeting, Meetings

Pair = tuple[int, int]


class Fixtures(NamedTuple):
    played: list[Game]
    to_come: Meetings  # the round is None where the results do not say
    play_off: list[Game]  # in order, with any that are still to come
    is_over: bool


def sort_results(
    setup: Setup, cycles: int | None, scoring: Scoring, start: Sequence[int]
) -> Fixtures:
    """With no `cycles`, only the listed games are played. `start` is the points before any."""
    games = [game for game in setup.results if game.second and game.stage not in PLAYOFF_STAGES]
    marked = [*setup.play_off, *(g for g in setup.results if g.stage in PLAYOFF_STAGES)]
    if any(game.second is None and game.result not in (None, "0-1") for game in setup.results):
        setup.notes.append("Byes score nothing in a round-robin, so their points are left out.")
    games.sort(key=setup.sides)
    games.sort(key=lambda game: inf if game.round is None else game.round)

    games = _without_postponed(setup, games, cycles or 1)
    regular, later = _split_after_last_round(setup, games, cycles) if cycles else (games, [])
    if later and not _is_play_off(setup, regular, later, scoring, start):
        regular, later = games, []
    if _have_met_twice(regular):
        regular = _without_repeats(setup, regular, cycles or 1)
        if cycles:
            _refuse_surplus(setup, regular, cycles)
    if not (cycles or regular):
        fix = "Give the fixtures as results, with no scores."
        raise InputError("no fixtures are listed", fix, key=("format", "fixtures"))

    played = [game for game in regular if setup.is_known(game)]
    listed = Meetings.of(setup.meeting(game) for game in regular if not setup.is_known(game))
    regular += setup.never_played(regular, cycles or 0)
    missing = cycles * setup.size * (setup.size - 1) // 2 - len(regular) if cycles else 0
    unlisted = _unlisted(setup, cycles, regular) if cycles and missing else []
    if any(setup.is_known(game) for game in later):
        setup.notes.append(
            f"The games from round {later[0].round} on are a play-off between players level "
            "on points, and are no part of the table."
        )
    play_off = sorted((g for g in (*later, *marked) if g.second), key=lambda g: g.round or 0)
    return Fixtures(played, listed + unlisted, play_off, not (listed or missing))


def points_from(setup: Setup, games: Iterable[Game], scoring: Scoring) -> list[int]:
    points = [0] * setup.size
    for game in games:
        first, second = setup.sides(game)
        outcome = OUTCOMES[game.result or ""]
        points[first] += scoring.earned(outcome)
        points[second] += scoring.earned(WIN - outcome)
    return points


def _without_postponed(setup: Setup, games: list[Game], cycles: int) -> list[Game]:
    """Drop a blank game that was played, with the same colours, in a later round."""
    if cycles > 2 or all(game.result for game in games):
        return games
    played_in = {setup.sides(game): game.round for game in games if game.result and game.round}
    return [
        game
        for game in games
        if game.result or game.round is None or played_in.get(setup.sides(game), 0) <= game.round
    ]


def _split_after_last_round(
    setup: Setup, games: list[Game], cycles: int
) -> tuple[list[Game], list[Game]]:
    """The games up to the round that completes the last cycle, and any after it."""
    short = setup.size * (setup.size - 1) // 2
    if len(games) <= short * cycles or any(game.round is None for game in games):
        return games, []
    met: Counter[frozenset[int]] = Counter()
    for number, sides in dict.fromkeys((g.round or 0, setup.sides(g)) for g in games):
        met[frozenset(sides)] += 1
        short -= met[frozenset(sides)] == cycles
        if short == 0:
            end = sum((game.round or 0) <= number for game in games)
            return games[:end], games[end:]
    return games, []


def _is_play_off(
    setup: Setup, regular: list[Game], later: list[Game], scoring: Scoring, start: Sequence[int]
) -> bool:
    """Whether the later games are all between level players, and are not just another cycle."""
    results = {(game.round, setup.sides(game)): game for game in regular if game.result}
    if len(results) < len({(game.round, setup.sides(game)) for game in regular}):
        return False
    earned = points_from(setup, results.values(), scoring)
    pairs = [setup.sides(game) for game in later]
    level = all(start[a] + earned[a] == start[b] + earned[b] for a, b in pairs)
    return level and len({player for pair in pairs for player in pair}) < setup.size


def _have_met_twice(games: list[Game]) -> bool:
    pairs = set(map(attrgetter("first", "second"), games))
    return len(pairs) < len(games) or not pairs.isdisjoint(map(itemgetter(1, 0), pairs))


def _without_repeats(setup: Setup, games: list[Game], cycles: int) -> list[Game]:
    """Merge rows that can only be one game: the same round, players and colours."""
    kept: dict[object, Game] = {}
    for row, game in enumerate(games):
        key = row if game.round is None else (game.round, setup.sides(game))
        earlier = kept.setdefault(key, game)
        if earlier is game or game.result is None:
            continue
        name = f"{quoted(game.first)} against {quoted(game.second)} in round {game.round}"
        other = f" (see {earlier.place})" if earlier.place else ""
        if earlier.result is None:
            kept[key] = game
        elif (earlier.result, earlier.goals) != (game.result, game.goals):
            cause = f"{name} has two different results{other}"
            raise InputError(cause, "Keep the right one.", game.place, ("results",))
        elif cycles > 2:
            fix = "Delete one, or give each game a round of its own."
            raise InputError(f"{name} is listed twice{other}", fix, game.place, ("results",))
        else:
            setup.notes.append(f"{name} is listed twice, and counts once.")
    return list(kept.values())


def _refuse_surplus(setup: Setup, games: list[Game], cycles: int) -> None:
    met: Counter[Pair] = Counter()
    for game in games:
        first, second = setup.sides(game)
        met[first, second] += 1
        if met[first, second] + met[second, first] > cycles:
            times = sum({*setup.sides(each)} == {first, second} for each in games)
            cause = f"meet {times} times, but cycles = {cycles}"
            fix = f"Set cycles = {times} under [format], or delete the extra game."
        elif met[first, second] > (cycles + 1) // 2 and game.round is None:
            cause = f"meet {met[first, second]} times with the same colours or ground"
            fix = "Delete the game if it is a repeat. If it is not, number the rounds."
        else:
            continue
        names = f"{quoted(game.first)} and {quoted(game.second)}"
        raise InputError(f"{names} {cause}", fix, game.place, ("results",))


def _unlisted(setup: Setup, cycles: int, games: list[Game]) -> Sequence[Meeting]:
    """The games that the results do not mention."""
    if setup.purpose == "standings":
        return []
    if not games:
        return Meetings(*berger_columns(setup.size, cycles))
    if setup.purpose == "next":
        listed = [Fixture(*setup.sides(game), game.round) for game in games]
        left = Meetings.of(starmap(Meeting, fixtures_left(range(setup.size), cycles, listed)))
    else:
        pairs = _missing_pairs(setup.size, cycles, [setup.sides(game) for game in games])
        firsts, seconds = (list(map(itemgetter(side), pairs)) for side in (0, 1))
        left = Meetings(firsts, seconds, [None] * len(pairs))
    added = f"{len(left):,} games are" if len(left) > 1 else "1 game is"
    fix = 'If no more are to be played than are listed, set fixtures = "listed" under [format].'
    note = f"{added} added to the {len(games):,} listed, so that all play all. {fix}"
    setup.notes.append(Note(note, "added fixtures"))
    return left


def _missing_pairs(players: int, cycles: int, listed: list[Pair]) -> list[Pair]:
    have = Counter(listed)
    owed: list[Pair] = []
    free: list[Pair] = []  # in an odd cycle, either player may be first
    firsts, seconds, _ = berger_columns(players)
    for first, second in zip(firsts, seconds, strict=True):
        left = cycles - have.get((first, second), 0) - have.get((second, first), 0)
        for pair in ((first, second), (second, first)) if cycles > 1 else ():
            short = max(min(cycles // 2 - have[pair], left), 0)
            owed += [pair] * short
            left -= short
        free += [(first, second)] * left
    return owed + _even_colours(free, listed + owed)


def _even_colours(free: list[Pair], fixed: list[Pair]) -> list[Pair]:
    """Turn chains of free games round until nobody's Whites and Blacks can be made more even."""
    excess = Counter(map(itemgetter(0), chain(fixed, free)))
    excess.subtract(Counter(map(itemgetter(1), chain(fixed, free))))
    blacks: dict[int, set[int]] = defaultdict(set)  # whom each meets, as White, in a free game
    for first, second in free:
        blacks[first].add(second)
    improved = True
    while improved:
        improved = False
        for player in sorted(blacks):
            if excess[player] > min(excess.values()) + 2:
                improved |= _pass_on_a_white(player, blacks, excess)
    return [(a, b) if b in blacks[a] else (b, a) for a, b in free]


def _pass_on_a_white(start: int, blacks: dict[int, set[int]], excess: Counter[int]) -> bool:
    reached_from = {start: start}
    queue = deque([start])
    while queue:
        white = queue.popleft()
        for player in sorted(blacks[white] - reached_from.keys()):
            reached_from[player] = white
            queue.append(player)
            if excess[player] + 2 < excess[start]:
                excess[start] -= 2
                excess[player] += 2
                _turn_round(player, reached_from, blacks)
                return True
    return False


def _turn_round(player: int, reached_from: dict[int, int], blacks: dict[int, set[int]]) -> None:
    while (white := reached_from[player]) != player:
        blacks[white].remove(player)
        blacks[player].add(white)
        player = white

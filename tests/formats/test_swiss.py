import random
from collections import Counter
from functools import cache
from itertools import combinations, product
from math import prod

import pytest

import simcore as sc
from simcore.pairing.queue import new_pairing
from tests.known import near_share

RUNS = 50_000


def backtrack(queue, met):
    """The first pairing with no repeat that trying every choice in turn comes to."""
    if not queue:
        return []
    first, *rest = queue
    for other in rest[::-1] if first == "bye" else rest:
        if {first, other} not in met:
            pairs = backtrack([player for player in rest if player != other], met)
            if pairs is not None:
                return [{first, other}, *pairs]
    return None


def fewest_repeats(players, met):
    @cache
    def fewest(left):
        return left and min(
            ({left[0], other} in met) + (fewest(tuple(p for p in left[1:] if p != other)) or 0)
            for other in left[1:]
        )

    return fewest(tuple(players))


def swiss(size, seed=1, **keys):
    players = {str(number): 2000 - 20 * number for number in range(1, size + 1)}
    return sc.play(sc.Scenario(players, sc.Chess(), sc.Swiss(**keys)), seed)


def pairs_of(sample, number):
    """With the bye as one more player."""
    pairs = [{game.first, game.second} for game in sample.games if game.round == number]
    resting = {row.name for row in sample.table}.difference(*pairs)
    return pairs + [{name, "bye"} for name in resting]


@pytest.mark.parametrize("most_steps", [0, 1_000])
@pytest.mark.parametrize("size", range(2, 13))
def test_the_pairs_are_those_of_backtracking_or_repeat_least(size, most_steps, monkeypatch):
    monkeypatch.setattr("simcore.pairing.queue.MOST_STEPS", most_steps)
    luck, pairing = random.Random(size), new_pairing(size)
    names = [*range(size), "bye"][: size + size % 2]
    for _ in range(150):
        pairing.queue[size % 2 :] = luck.sample(range(size), size)
        density = luck.uniform(0.3, 0.85)
        met = [{a, b} for a, b in combinations(names, 2) if luck.random() < density]
        for (row, a), (column, b) in product(enumerate(names), repeat=2):
            pairing.matching.met.rows[row][column] = int({a, b} in met)
        pairing.pair()
        assert sorted(pairing.line) == list(range(len(names)))
        line = [names[player] for player in pairing.line]
        pairs = set(map(frozenset, zip(line[::2], line[1::2], strict=True)))
        if (expected := backtrack([names[player] for player in pairing.queue], met)) is not None:
            assert pairs == set(map(frozenset, expected))
        else:
            assert sum(pair in met for pair in pairs) == fewest_repeats(names, met)


@pytest.mark.parametrize("size", range(2, 11))
def test_a_repeat_is_only_ever_forced_and_is_reported(size):
    for seed in range(25):
        sample, met, repeats = swiss(size, seed, rounds=size - 1), [], 0
        for number in range(1, size):
            pairs = pairs_of(sample, number)
            assert len(pairs) == (size + 1) // 2
            again = [pair for pair in pairs if pair in met]
            assert len(again) == fewest_repeats(sorted(set().union(*pairs)), met)
            assert not (again and number <= (size + 1) // 2)
            assert not any("bye" in pair for pair in again)
            met, repeats = met + pairs, repeats + len(again)
        assert sample.forced_repeats == repeats
        assert any("forced repeat" in note for note in sample.notes) == (repeats > 0)


def test_a_simulation_counts_the_repeats_of_its_runs():
    scenario = sc.Scenario(dict.fromkeys("ABCDEF", 1), format=sc.Swiss(rounds=4, draw="random"))
    each = [sc.play(scenario, run=run).forced_repeats for run in range(200)]
    forecast = sc.simulate(scenario, 200)
    assert forecast.to_dict()["forced_repeats"] == sum(each) / 200 > 0
    assert f"in {sum(map(bool, each))} of the 200 runs" in forecast.notes[0]


def test_round_one_is_top_half_against_bottom_and_the_last_seed_rests():
    first_round = [{"1", "5"}, {"2", "6"}, {"3", "7"}, {"4", "8"}, {"9", "bye"}]
    assert pairs_of(swiss(9), 1) == first_round


def test_like_scores_meet_top_half_against_bottom():
    players = {str(seed): 1e-15**seed for seed in range(1, 9)}
    sample = sc.play(sc.Scenario(players, format=sc.Swiss()))
    assert pairs_of(sample, 2) == [{"1", "3"}, {"2", "4"}, {"5", "7"}, {"6", "8"}]
    assert pairs_of(sample, 3)[0] == {"1", "2"}


def test_without_draws_a_field_of_sixteen_splits_like_a_coin():
    scenario = sc.Scenario(field=sc.Field(16), format=sc.Swiss(draw="random"))
    for seed in range(10):
        table = sc.play(scenario, seed).table
        assert [row.points for row in table[:2]] == [4, 3]
    assert sc.simulate(scenario, 2_000).tied_first == 0


def test_a_bye_scores_a_win_and_buchholz_counts_a_dummy_for_it():
    sample = swiss(7, rounds=4, points=[3, 1, 0], tiebreaks=["buchholz"])
    points = {row.name: row.points for row in sample.table}
    for row in sample.table:
        assert row.points == 3 * (row.wins + 4 - row.played) + row.draws
        pairs = [{g.first, g.second} for g in sample.games if row.name in (g.first, g.second)]
        opponents = sum(points[(pair - {row.name}).pop()] for pair in pairs)
        assert row.tiebreaks["buchholz"] == opponents + (4 - row.played) * min(row.points, 4)
    merits = [(row.points, row.tiebreaks["buchholz"]) for row in sample.table]
    assert merits == sorted(merits, reverse=True)


def test_white_goes_to_whoever_has_had_it_less():
    surplus = Counter()
    for game in swiss(20, rounds=9).games:
        assert surplus[game.first] <= surplus[game.second]
        surplus[game.first] += 1
        surplus[game.second] -= 1


def test_a_large_field_is_paired_to_the_last_possible_round():
    scenario = sc.Scenario(field=sc.Field(101), format=sc.Swiss(rounds=100))
    assert sc.simulate(scenario, 4).mean_games == 50 * 100


def test_an_event_that_would_take_minutes_to_pair_is_refused():
    with pytest.raises(sc.InputError, match="Use 200 or fewer"):
        sc.play(sc.Scenario(field=sc.Field(1000), format=sc.Swiss(rounds=999)))


FOUR = {"A": 4, "B": 3, "C": 2, "D": 1}
ROUND_ONE = [sc.Game("A", "C", "0-1", round=1), sc.Game("D", "B", "0-1", round=1)]


def exact_titles(scored, to_come):
    won = Counter()
    for way in product(*[[pair, pair[::-1]] for pair in to_come]):
        points = Counter(scored) + Counter(winner for winner, _ in way)
        top = [name for name in points if points[name] == max(points.values())]
        for name in top:
            won[name] += prod(FOUR[a] / (FOUR[a] + FOUR[b]) for a, b in way) / len(top)
    return [near_share(won[name], RUNS) for name in FOUR]


@pytest.mark.parametrize(
    ("more", "keys", "to_come"),
    [
        ([], {"rounds": 2}, ["BC", "AD"]),
        ([], {"rounds": 3}, ["BC", "AD", "AB", "CD"]),
        ([sc.Game("A", "B", round=2), sc.Game("C", "D", round=2)], {"rounds": 2}, ["AB", "CD"]),
    ],
    ids=["by score", "no repeats", "as paired"],
)
def test_a_forecast_plays_the_rounds_left(more, keys, to_come):
    scenario = sc.Scenario(FOUR, format=sc.Swiss(**keys), results=ROUND_ONE + more)
    assert [p.win for p in sc.simulate(scenario, RUNS).players] == exact_titles("BC", to_come)


def test_pairings_after_through_round_are_not_peeked_at():
    later = [sc.Game("A", "B", "1-0", round=2), sc.Game("C", "D", round=2)]
    scenario = sc.Scenario(FOUR, format=sc.Swiss(2), results=ROUND_ONE + later, through_round=1)
    assert [p.win for p in sc.simulate(scenario, RUNS).players] == exact_titles("BC", ["BC", "AD"])


def test_real_byes_score_as_written_and_a_full_one_is_not_given_twice():
    byes = [("C", "1/2-1/2"), ("D", "0-1"), ("E", "1-0")]
    results = [sc.Game("A", "B", "1-0", round=1), *(sc.Game(n, None, r, round=1) for n, r in byes)]
    scenario = sc.Scenario(FOUR | {"E": 0}, format=sc.Swiss(4), results=results)
    points = {row.name: row.points for row in sc.standings(scenario).table}
    assert points == {"A": 1, "B": 0, "C": 0.5, "D": 0, "E": 1}
    assert sc.simulate(scenario, 1_000).players[-1].mean_score == 1


def test_a_real_swiss_adds_up_to_its_published_points(shared_data, tmp_path):
    trf = shared_data / "chess" / "online-blitz-2020.trf"
    lines = [line for line in trf.read_text().splitlines() if line.startswith("001")]
    path = tmp_path / "swiss.toml"
    path.write_text(f"results = '{trf}'\n[format]\nkind = 'swiss'\nrounds = 9\n")
    table = sc.standings(sc.load_scenario(path)).table
    published = {line[14:47].strip(): float(line[80:84]) for line in lines}
    assert {row.name: row.points for row in table} == published


@pytest.mark.parametrize(
    ("keys", "results", "reason"),
    [
        ({"rounds": 4}, [], "4 rounds are too many for 4 players"),
        ({"rounds": 0}, [], "rounds cannot be 0"),
        ({"tiebreaks": ["goals-for"]}, [], "needs a model with goals"),
        ({"rounds": 1}, [sc.Game("A", "B", "1-0", round=2)], "the results reach round 2"),
        ({}, [sc.Game("A", "B", "1-0")], "needs every game's round"),
        ({}, [*ROUND_ONE, sc.Game("A", "B", round=1)], '"A" is in round 1 twice'),
    ],
)
def test_what_cannot_work_is_refused(keys, results, reason):
    with pytest.raises(sc.InputError, match=reason):
        sc.play(sc.Scenario(FOUR, format=sc.Swiss(**keys), results=results))


@pytest.mark.parametrize("engine", ["compiled", "python"])
def test_a_field_that_notes_meetings_in_bits_is_paired_in_the_same_way(engine, monkeypatch):
    scenario = sc.Scenario({f"P{n}": 1500 + 9 * n for n in range(19)}, sc.Elo(), sc.Swiss(14))
    with_numbers = sc.simulate(scenario, 30, engine=engine)
    monkeypatch.setattr("simcore.pairing.met.MOST_WITH_A_NUMBER_EACH", 0)
    assert sc.simulate(scenario, 30, engine=engine) == with_numbers

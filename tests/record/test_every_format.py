"""What holds for every format: a real event is a simulated one whose dice are known."""

from dataclasses import replace

import pytest

import simcore as sc
from tests.marks import first_and_extended
from tests.record.events import (
    BY_LOT,
    EVENTS,
    FIXED,
    MODELS,
    STAGED,
    after,
    as_result,
    event,
    pairs,
    turned,
)

SEEDS = range(4)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", FIXED)
def test_any_first_part_of_a_sample_leads_back_to_its_next_game(name, model):
    scenario = event(name, model)
    for seed in SEEDS:
        games = sc.play(scenario, seed).games
        for played, game in enumerate(games):
            due = sc.next_games(after(scenario, games[:played])).games
            found = [(g.stage, g.round) for g in due if pairs([g]) == pairs([game])]
            assert found == [(game.stage, game.round)], (seed, played)
        ending = sc.next_games(after(scenario, games))
        assert (ending.games, ending.over) == ((), True)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", BY_LOT)
def test_where_lots_decide_the_next_game_is_due_once_it_is_drawn(name, model):
    scenario = event(name, model)
    for seed in SEEDS:
        games = sc.play(scenario, seed).games
        for played, game in enumerate(games):
            so_far = after(scenario, games[:played])
            if pairs([game])[0] in pairs(sc.next_games(so_far).games):
                continue
            drawn = sc.Game(game.first, game.second, round=game.round, stage=game.stage)
            due = sc.next_games(replace(so_far, results=(*so_far.results, drawn)))
            assert pairs([game])[0] in pairs(due.games), (seed, played, due.notes)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", EVENTS)
def test_a_sample_goes_on_from_any_first_part(name, model):
    scenario = event(name, model)
    for seed in SEEDS[:2]:
        games = sc.play(scenario, seed).games
        for played in range(1, len(games) + 1, 2):
            sample = sc.play(after(scenario, games[:played]), seed + 9)
            real = [game for game in sample.games if not game.simulated]
            if len(real) < played:  # A play-off that is over has only its winner kept.
                assert name == "play-off" and played == len(games)
                continue
            assert sorted(map(repr, map(as_result, real))) == sorted(
                map(repr, map(as_result, games[:played]))
            )
            # The rest is one that could follow: it fits, and leaves nothing to play.
            assert sc.next_games(after(scenario, sample.games)).games == (), (seed, played)


@pytest.mark.parametrize("name", [name for name in EVENTS if name not in ("coin", "random groups")])
def test_all_of_a_samples_games_give_its_table_whoever_is_written_first(name):
    scenario = event(name)
    for seed in SEEDS:
        sample = sc.play(scenario, seed)
        results = [
            turned(as_result(game)) if n % 3 else as_result(game)
            for n, game in enumerate(sample.games)
        ]
        if isinstance(scenario.format, sc.RoundRobin):
            results = [as_result(game) for game in sample.games]
        table = sc.standings(replace(scenario, results=results)).table
        expected = {row.name: (row.rank, row.points) for row in sample.table}
        found = {row.name: (row.rank, row.points) for row in table}
        if isinstance(scenario.format, sc.Groups):  # Lots among those who are out leave no trace.
            expected, found = (
                {n: v for n, v in t.items() if expected[n][0] < 5} for t in (expected, found)
            )
        elif name in STAGED:
            expected, found = (
                {n: (min(rank, 3), points) for n, (rank, points) in t.items()}
                for t in (expected, found)
            )
        assert found == expected, seed


@pytest.mark.parametrize("model", first_and_extended(MODELS))
@pytest.mark.parametrize("name", EVENTS)
def test_both_engines_go_on_alike_from_results_and_a_what_if(name, model):
    scenario = event(name, model)
    games = sc.play(scenario, 3).games
    half = len(games) // 2
    fixed = {"first": games[half].second, "second": games[half].first, "result": "1-0"}
    scenario = replace(after(scenario, games[:half]), format=scenario.format._with(what_if=[fixed]))
    compiled = sc.simulate(scenario, 24, workers=1)
    assert compiled.players == sc.simulate(scenario, 24, engine="python").players
    is_drawn = any("only in the runs in which the two meet" in note for note in compiled.notes)
    for run in range(4):
        met = [
            g
            for g in sc.play(scenario, run=run).games
            if g.simulated and pairs([g]) == pairs([games[half]])
        ]
        assert fixed["first"] in [game.winner for game in met[:2]] or (is_drawn and not met)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in EVENTS
        if name not in ("conkers", "real club", "ladder", "sub-ladders", "play-off")
    ],
)
def test_through_round_is_as_if_the_later_results_were_not_there(name):
    scenario = event(name)
    games = sc.play(scenario, 2).games
    early = [game for game in games if game.round == 1 and game.stage != "knockout round"]
    early = [game for game in early if name not in STAGED or game.stage == games[0].stage]
    cut = replace(after(scenario, games), through_round=1)
    assert (
        sc.standings(cut).table == sc.standings(after(scenario, early)).table
        or name == "random groups"
    )
    assert sum(not game.simulated for game in sc.play(cut).games) == len(early)

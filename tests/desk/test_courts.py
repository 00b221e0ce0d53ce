"""Who is on which court, and when."""

import random
import tomllib

import pytest

import simcore as sc
from conkers_site.live.brackets import page as brackets
from conkers_site.live.brackets.state import FRESH
from tests.brackets.examples import basic
from tests.desk.organiser import NAMES, Organiser


def slots_played(organiser):
    """Each slot's games by court, if all of them end together."""
    slots, chance = [], random.Random(1)
    while "data-champion" not in organiser.parts["head"]:
        while organiser.drawing:
            organiser.draw()
        slots.append(organiser.courts)
        assert slots[-1]
        for game in slots[-1].values():
            organiser.win(game, chance.choice(game[:2]))
    return slots


@pytest.mark.extended
def test_each_plan_for_a_day_is_run_in_its_slots():
    for plan in sc.plan(8, courts=2, hours=3, minutes=15, at_least=4).plans[:2]:
        organiser = Organiser.from_link(tomllib.loads(plan.scenario))
        assert "This plan is for 8 players" in organiser.text("names")
        organiser.do("starting.name_players", names="\n".join(NAMES[:8]))
        slots = slots_played(organiser)
        assert len(slots) <= plan.slots
        for slot in slots:
            assert len({name for game in slot.values() for name in game[:2]}) == 2 * len(slot)
        assert min(row.played for row in sc.standings(organiser.scenario).table) > 0


def test_a_plan_asks_before_it_takes_another_number_of_names():
    organiser = Organiser.from_link({"field": {"size": 6}, "format": {"kind": "round-robin"}})
    question = organiser.do("starting.name_players", names="Ann\nBob\nCy")["question"]
    assert "for 6 players, and there are 3 names" in question["text"]
    organiser.choose("Go on with 3")
    assert organiser.scenario.names == ["Ann", "Bob", "Cy"]


def test_the_first_games_are_those_of_the_timetable_and_the_next_is_the_one_announced():
    organiser = Organiser(8, courts="3")
    planned = sc.next_games(organiser.scenario).games
    assert {court: game[:2] for court, game in organiser.courts.items()} == {
        game.court: (game.first, game.second) for game in planned if game.slot == 1
    }
    before, announced = organiser.courts, organiser.games()[3]
    organiser.win(before[2])
    assert organiser.courts == before | {2: announced}


def test_losing_a_court_moves_only_its_game():
    organiser = Organiser(8, courts="3", minutes="20", start="14:00")
    organiser.win(organiser.courts[1])
    before, results = organiser.courts, organiser.scenario.results
    organiser.do("settings.court", court=2)
    organiser.choose("Close court 2")
    assert organiser.courts == {1: before[1], 3: before[3]}
    assert organiser.scenario.results == results
    organiser.win(before[3])
    assert organiser.courts[3] == before[2]
    organiser.do("settings.court", court=1, way="close")
    with pytest.raises(sc.InputError, match="last one open"):
        organiser.do("settings.court", court=3, way="close")
    organiser.do("settings.court", court=2, way="open")
    assert organiser.courts.keys() == {2, 3}


def test_running_late_moves_only_games_that_have_not_been_called():
    organiser = Organiser(4, courts="1", minutes="20", start="14:00")
    organiser.do("settings.change", name="late", value="15")
    assert "Round 1 · 14:00" in organiser.text("now")
    assert "about 14:35" in organiser.text("now")
    organiser.win(organiser.courts[1])
    assert "Court 1 Round 1 · 14:35" in organiser.text("now")


def test_another_game_can_go_first():
    organiser = Organiser(6, courts="1")
    first, second = organiser.games()[:2]
    organiser.do("settings.court", court=1)
    organiser.choose(f"Play {second.first} v {second.second} here")
    organiser.win(organiser.courts[1])
    assert organiser.scenario.results[0].first == second.first
    assert organiser.courts[1] == first


def test_a_court_waits_for_those_who_need_a_rest():
    organiser = Organiser(3, courts="1", minutes="10", start="09:00")
    organiser.do("settings.change", name="venue.rest", value="2")
    played = organiser.courts[1]
    organiser.win(played)
    [again] = played.pair & organiser.courts[1].pair
    assert "09:30" in organiser.text("now")
    assert f"After a rest for {again}" in organiser.text("now")


def test_a_bonspiel_keeps_the_timetable_that_was_pinned_up():
    state = FRESH | {"bracket": basic(12, (1, 1, 2)), "sheets": "3", "start": "Fri 18:00"}
    state = brackets.show({"state": state})["state"]
    state["timetable"]["sheets"] = [4 - sheet for sheet in state["timetable"]["sheets"]]
    shared = brackets.to_desk({"state": state})
    organiser = Organiser.from_link(**shared)
    assert "Fri 18:00" in organiser.text("now")
    sheets = {game.name: sheet for slot in slots_played(organiser) for sheet, game in slot.items()}
    assert sheets == {name: sheet for name, _, sheet in shared["view"]["courts"]["booked"]}
    assert "Qualified:" in organiser.text("head")


def test_a_damaged_view_costs_no_result():
    organiser = Organiser(6, courts="2")
    organiser.win(organiser.courts[1])
    junk = [None, -1, 10**30, "x", [], {}, [[1]], [[9, "Ann", "Bob", 0, 1, 0]], [[0, 0]], ["Ann"]]
    for value in junk:
        view = {"courts": dict.fromkeys(organiser.state["courts"], value), "called": value}
        opened = Organiser.from_link(organiser.state["scenario"], view | {"withdrawn": [value]})
        assert (len(opened.courts), opened.scenario) == (2, organiser.scenario)

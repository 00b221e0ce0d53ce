from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import simcore as sc
from simcore.brackets.times import start_times
from tests.brackets.examples import any_bracket, basic
from tests.brackets.twin import Twin


@settings(max_examples=40)
@given(any_bracket(most_games=16), st.integers(1, 5), st.integers(0, 2))
@example(basic(23, (3, 3, 2)), 6, 0)
@example(basic(23, (3, 3, 2)), 5, 1)
@example(basic(64, (2, 2, 4)), 12, 0)
def test_feeders_come_first_and_no_sheet_is_idle_while_a_game_is_ready(text, sheets, rest):
    schedule = sc.schedule_bracket(sc.Bracket(text=text), sheets, rest=rest)
    to, booked = Twin(text).to, {row.game: row for row in schedule.timetable}
    assert sorted(row.game for row in schedule.timetable) == sorted(to)
    assert len({(row.draw, row.sheet) for row in booked.values()}) == len(to)
    assert all(1 <= row.sheet <= sheets for row in booked.values())
    in_use = Counter(row.draw for row in booked.values())
    assert schedule.draws == max(in_use)
    for game, row in booked.items():
        ready = max((booked[g].draw + 1 + rest for g in to if game in to[g]), default=1)
        assert row.draw >= ready
        assert all(in_use[draw] == sheets for draw in range(ready, row.draw))
    steps = [(booked[g], booked[later]) for g in to for later in to[g] if later != "-"]
    assert schedule.back_to_back == sum(b.draw == a.draw + 1 for a, b in steps)
    assert schedule.repeated_sheets == sum(b.sheet == a.sheet for a, b in steps)


def test_a_real_bracket_takes_the_fewest_draws_with_little_strain(curling):
    bracket = sc.Bracket(file=curling / "32_gpinter21.txt")
    schedule = sc.schedule_bracket(bracket, 6)
    assert schedule.draws == 14  # 82 games on 6 sheets can take no fewer.
    # A team goes on to another game 132 times. Sheets given at random would repeat in 22.
    assert schedule.back_to_back <= 16
    assert schedule.repeated_sheets == 0
    assert sc.schedule_bracket(bracket, 100).draws == 7


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("Fri 18:00", ["Fri 18:00", "Fri 20:30", "Sat 08:00"]),
        ("sunday 7.30pm, Mon 9", ["Sun 19:30", "Mon 09:00", "Mon 11:30"]),
        ("12 am,12pm,9:00", ["Day 1 00:00", "Day 1 12:00", "Day 2 09:00"]),
        ("2031-12-31T20:00", ["2031-12-31 20:00", "2032-01-01 08:00", "2032-01-01 10:30"]),
    ],
)
def test_start_times(start, expected):
    assert start_times(3, start) == expected


@pytest.mark.parametrize(
    "keys",
    [
        {"start": "25:00"},
        {"start": "Blursday 9:00"},
        {"start": "Sat 14:00, Sat 9:00"},
        {"start": "9:00, Sat 9:00"},
        {"hours": "21:00-8:00"},
        {"minutes": 0},
    ],
)
def test_bad_times_name_their_key(keys):
    with pytest.raises(sc.InputError) as caught:
        start_times(3, **{"start": "9:00", **keys})
    assert caught.value.key == tuple(keys)

import json
from itertools import product

import pytest

import simcore as sc
from simcore.brackets.generator import best_split
from tests.brackets.examples import basic
from tests.brackets.twin import assert_triple_knockout


def splits(teams):
    return [
        (a, b, c)
        for a, b, c in product(range(1, teams), repeat=3)
        if 2 * a <= teams and 2 * b <= teams - a and 2 * c <= teams - a - b
    ]


def test_every_request_for_a_small_field_has_a_true_draft():
    for teams in range(4, 13):
        for qualifiers in splits(teams):
            assert_triple_knockout(basic(teams, qualifiers), teams, qualifiers)


def test_every_field_has_a_true_draft():
    for teams in range(13, 65):
        options = splits(teams)
        qualifiers = (2, 2, 4) if teams % 2 else options[teams**3 % len(options)]
        assert_triple_knockout(basic(teams, qualifiers), teams, qualifiers)


@pytest.mark.parametrize(
    ("teams", "qualifiers"), [(4, (1, 1, 1)), (7, (1, 1, 1)), (8, (4, 2, 1)), (14, (2, 2, 2))]
)
def test_the_search_keeps_it_true_and_no_less_fair(teams, qualifiers):
    first = assert_triple_knockout(basic(teams, qualifiers), teams, qualifiers)
    found = assert_triple_knockout(sc.generate_bracket(teams, qualifiers).text, teams, qualifiers)
    assert found.chain <= first.chain
    assert found.gap <= first.gap
    assert all(min(found.wins[road]) >= min(first.wins[road]) for road in range(3))


@pytest.mark.parametrize("name", ["16_ibdc22", "24_ibdc19", "32_gpinter21"])
def test_it_matches_or_beats_the_real_optimised_brackets(name, curling):
    real = json.loads((curling / "expected.json").read_text())[f"{name}.optimized.txt"]
    qualifiers = tuple(real["qualifiers_per_road"].values())
    text = sc.generate_bracket(real["teams"], qualifiers).text
    ours = assert_triple_knockout(text, real["teams"], qualifiers)
    assert ours.double_encounters() <= real["double_encounters"]
    assert ours.gap <= real["max_qualifying_chance"] - real["min_qualifying_chance"]
    assert ours.chain <= real["fewest_draws"]
    assert min(map(min, ours.wins.values())) >= real["min_wins"]


def test_the_small_gap_that_byes_leave_is_a_note_and_a_large_one_a_warning():
    bracket = sc.generate_bracket(23, (3, 3, 2))
    without_bye = sorted(assert_triple_knockout(bracket.text, 23, (3, 3, 2)).chances)[:-1]
    assert 0.01 < without_bye[-1] - without_bye[0] < 0.02
    check = sc.check_bracket(bracket)
    assert (len(check.notes), check.warnings) == (1, ())
    lopsided = sc.check_bracket(sc.Bracket(text=basic(13, (3, 3, 2))))
    assert any("slots are unequal" in warning for warning in lopsided.warnings)


def test_a_seed_gives_one_bracket():
    one, other = (sc.generate_bracket(11, (1, 1, 2), 7, workers=workers) for workers in (1, 2))
    assert one == other


@pytest.mark.parametrize(
    ("teams", "wanted", "why"),
    [
        (8, (5, 1, 1), "the A road cannot qualify 5"),
        (10, (2, 2, 4), "takes 8 teams, and it has only 6"),
        (16, (4, 0, 4), "the B road needs a qualifier"),
        (6, (9, 9, 9), "the A road"),
    ],
)
def test_an_impossible_request_is_explained_with_the_nearest_that_works(teams, wanted, why):
    with pytest.raises(sc.InputError, match=why) as caught:
        sc.generate_bracket(teams, wanted)
    offered = tuple(map(int, caught.value.fix.split()[-1].rstrip(".").split(",")))
    best = min(abs(sum(split) - sum(wanted)) for split in splits(teams))
    assert offered in splits(teams)
    assert abs(sum(offered) - sum(wanted)) == best


def test_a_total_is_split_whenever_it_can_be():
    assert best_split(16, 8) == (2, 3, 3)
    assert best_split(24, 8)[0] == 3  # Three brackets of eight need no byes.
    for teams in range(4, 20):
        most = max(map(sum, splits(teams)))
        assert best_split(teams, most) in splits(teams)
        with pytest.raises(sc.InputError, match=f"from 3 to {most}"):
            best_split(teams, most + 1)

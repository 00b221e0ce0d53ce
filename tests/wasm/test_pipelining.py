from random import Random
from textwrap import indent

import pytest

import simcore as sc
from simcore.brackets.api import generate_bracket
from simcore.engine.simulation import Simulation
from simcore.wasm.ir import steps
from tests.wasm.engines import assert_engines_agree, in_lanes, small_job

ROLL = "self.word = (self.word * 1664525 + 1013904223) & WORD_MASK"
DRAW = f"{ROLL}; at = self.word * 5 >> 32"
PIECES = (
    DRAW,
    f"{ROLL}; luck = self.word >> 28",
    f"{ROLL}; at = self.word * (turn % 5 + 1) >> 32",
    "self.items[at] = (self.items[at] + luck + turn) % 97",
    "self.items[at], self.items[4 - at] = self.items[4 - at], self.items[at]",
    "luck = self.items[at] % 16",
    "self.word ^= self.items[at] & 1",
    "self.grid[self.items[at] % 3][luck % 2] += 1",
    "self.grid[at % 3][0] += 2",
    "luck += self.grid[1][0] & 1",
    "self.out.add(at % 4, luck, turn + 1)",
    "if luck > 7: self.count += at",
    "if turn % 3 == 0: self.count += luck",
    "assert self.items[at] >= 0",
    "if luck == 15 and turn > 30: break",
)


def looping(body, turns=41, runs_that_loop="True"):
    """The dice, the last draw and every list are all counted after the loop."""
    return small_job(f"""
self.word, self.count, at, luck = n * 2654435761 & WORD_MASK, 0, 0, 0
for place in range(5): self.items[place] = place
for row in self.grid: row[:] = (0, 0)
if {runs_that_loop}:
    for turn in range({turns}):
{indent(body, " " * 8)}
self.out.add(0, (self.word >> 8) + at + luck + self.count)
self.out.add(1, sum(item * (place + 1) for place, item in enumerate(self.items)))
self.out.add(2, sum(row[0] + 7 * row[1] for row in self.grid) + 99 * self.grid[1][0])
""")


def is_pipelined(job):
    return any(step.op == "park" for step in steps(in_lanes(job)[0]))


@pytest.mark.parametrize("turns", [40, 41, "n % 3 * 20 + 1"])
@pytest.mark.parametrize("runs_that_loop", ["True", "n % 3 > 0"])
def test_the_dice_end_where_they_would_have(turns, runs_that_loop):
    job = looping(f"{DRAW}\n{PIECES[3]}", turns, runs_that_loop)
    assert is_pipelined(job) == isinstance(turns, int)
    assert any(assert_engines_agree(job))


def test_dice_that_depend_on_the_last_game_are_not_rolled_early():
    job = looping(f"{DRAW}\n{PIECES[3]}\nself.word ^= self.items[at] & 1")
    assert not is_pipelined(job)
    assert any(assert_engines_agree(job))


@pytest.mark.parametrize("is_read", [False, True])
def test_a_count_is_made_a_turn_late_unless_the_loop_reads_it(is_read):
    body = "at = (at + self.items[at] + n) % 5\nself.grid[at % 3][0] += 1"
    job = looping(body + "\nluck += self.grid[1][0]" * is_read)
    assert is_pipelined(job) != is_read
    assert any(assert_engines_agree(job))


@pytest.mark.parametrize("seed", range(20))
def test_any_mixture_of_steps_counts_as_python_does(seed):
    luck = Random(seed)
    body = "\n".join([DRAW, *luck.choices(PIECES, k=luck.randint(1, 4))])
    job = looping(body, luck.choice([33, 40]), luck.choice(["True", "n % 3 > 0"]))
    assert any(assert_engines_agree(job))


@pytest.mark.parametrize(
    "format", [sc.Ladder(), sc.Conkers(games=200), generate_bracket(16, (2, 1, 1))]
)
def test_the_formats_whose_dice_choose_the_players_are_pipelined(format):
    players = {f"P{number}": 2500 + 10 * number for number in range(16)}
    assert is_pipelined(Simulation(sc.Scenario(players, sc.Elo(), format)).job)

import pytest

import simcore as sc
from simcore.files.scenario_file import parse_scenario
from tests.files.fuzzing import FILES, SCENARIOS, TRIALS, faults


@pytest.mark.parametrize("trial", TRIALS)
def test_only_our_input_error_comes_out(trial):
    assert list(faults(trial, count=400, seed=1)) == []


@pytest.mark.parametrize("text", SCENARIOS, ids=range(len(SCENARIOS)))
def test_the_scenarios_that_are_damaged_start_out_sound(text):
    assert sc.simulate(parse_scenario(text, files=FILES), runs=2, engine="python").runs == 2

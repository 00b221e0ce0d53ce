from random import Random

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from simcore.wasm.compile import THOROUGH_RUNS
from tests.wasm.engines import assert_engines_agree, load
from tests.wasm.programs import Writer


def check(random):
    source = Writer(random).program()
    note(source)
    assert_engines_agree(load(source), runs=random.choice([0, THOROUGH_RUNS]))


@settings(max_examples=40)
@given(st.randoms(use_true_random=False))
def test_short_programs_count_as_python_does(random):
    """Hypothesis makes each choice, so a failure shrinks to a few lines."""
    check(random)


@pytest.mark.extended
@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_long_programs_count_as_python_does(seed):
    check(Random(seed))

"""Which cases of a slow test run by default."""

import pytest


def first_and_extended(cases):
    """The first always runs, and the others only with `-m extended`."""
    first, *others = cases
    return [first, *(pytest.param(case, marks=pytest.mark.extended) for case in others)]

"""Figures that are known from outside the code."""

import json
from math import sqrt
from pathlib import Path

import pytest

KNOWN = json.loads((Path(__file__).parent / "data" / "known-answers.json").read_text())

# The Women's Candidates 2024: each player's Elo, and her share of 20 million titles, ties shared.
CANDIDATES = {
    "Goryachkina": (2553, 0.2155),
    "Lei": (2550, 0.2017),
    "Koneru": (2546, 0.1841),
    "Lagno": (2542, 0.1677),
    "Tan": (2521, 0.0994),
    "Muzychuk": (2520, 0.0968),
    "Vaishali": (2475, 0.0277),
    "Salimova": (2432, 0.0071),
}
CANDIDATE_RATINGS = {name: elo for name, (elo, _) in CANDIDATES.items()}


def near_share(share, runs, slack=1e-9):
    """Matches a simulated share within four standard errors of the true one, plus `slack`."""
    return pytest.approx(share, abs=4 * sqrt(max(share * (1 - share), 0) / runs) + 1 / runs + slack)

"""Turns the rows of a sweep into the points that charts and sentences are made from."""

from collections.abc import Mapping, Sequence
from typing import Any

import simcore as sc
from simcore.comparison.verdict import within_noise
from simcore.sweeps.result import SweepRow

Point = dict[str, Any]


def point(row: SweepRow, measure: str, x: float = 0) -> Point:
    return {"x": x, "y": getattr(row, measure), "interval": getattr(row, f"{measure}_interval")}


def along(scenario: sc.Scenario, key: str, values: Sequence[float]) -> dict[str, list[Point]]:
    """The line that each measure draws as one key varies."""
    rows = sc.sweep(scenario, {key: values}).rows
    return {
        measure: [point(row, measure, row.values[key]) for row in rows]
        for measure in ("best_wins", "rank_agreement", "mean_games")
    }


def series(lines: Mapping[str, dict[str, list[Point]]], measure: str) -> list[dict[str, Any]]:
    return [{"name": name, "points": line[measure]} for name, line in lines.items()]


def change(before: Point, after: Point) -> int:
    """1 for a rise, −1 for a fall, and 0 for a difference that is within the noise."""
    if within_noise(before["y"], before["interval"], after["y"], after["interval"]):
        return 0
    return 1 if after["y"] > before["y"] else -1

"""Searches along one number, for the fits."""

from collections.abc import Callable
from math import sqrt

Curve = Callable[[float], float]

GOLDEN = (sqrt(5) - 1) / 2
MOST_STEPS = 60


def summit(curve: Curve, start: float, step: float, low: float, high: float) -> float:
    """Where a curve with one peak is highest, to a thousandth of `step`. It may have corners."""
    left, right = _around_summit(curve, start, step, low, high)
    inner, outer = right - GOLDEN * (right - left), left + GOLDEN * (right - left)
    at_inner, at_outer = curve(inner), curve(outer)
    while right - left > step / 1000:
        if at_inner >= at_outer:
            right, outer, at_outer = outer, inner, at_inner
            inner = right - GOLDEN * (right - left)
            at_inner = curve(inner)
        else:
            left, inner, at_inner = inner, outer, at_outer
            outer = left + GOLDEN * (right - left)
            at_outer = curve(outer)
    return low if left == low else high if right == high else (left + right) / 2


def _around_summit(
    curve: Curve, middle: float, step: float, low: float, high: float
) -> tuple[float, float]:
    """Walk uphill with doubling strides until the ground falls."""
    height = curve(middle)
    if curve(min(middle + step, high)) <= height:
        step = -step
    behind = min(max(middle - step, low), high)
    while True:
        ahead = min(max(middle + step, low), high)
        if ahead == middle or (next_height := curve(ahead)) <= height:
            return min(behind, ahead), max(behind, ahead)
        behind, middle, height, step = middle, ahead, next_height, 2 * step


def crossing(curve: Curve, start: float, step: float, limit: float) -> float:
    """Where a nearly straight curve, 0 at `start`, reaches 1 on the way to `limit`; or `limit`."""
    inside, outside = start, None
    span = abs(limit - start)
    toward = 1 if limit > start else -1
    distance = min(step, span)
    for _ in range(MOST_STEPS):
        here = start + toward * distance
        height = curve(here)
        if distance == span and height <= 1:
            return limit
        if abs(height - 1) < 1e-3:
            break
        inside, outside = (here, outside) if height < 1 else (inside, here)
        distance = min(distance / max(height, 0.1), span)
        if outside is not None and not abs(inside - start) < distance < abs(outside - start):
            distance = abs((inside + outside) / 2 - start)
    return here

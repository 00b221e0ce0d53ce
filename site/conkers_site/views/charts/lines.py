"""Lines, with a band wherever the points have intervals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import NotRequired, TypedDict

from markupsafe import Markup

from conkers_site.views import wording
from conkers_site.views.charts.axes import Frame, key_below, linear_scale, log_scale
from conkers_site.views.charts.figure import Unit, draw, interval_text, value_text

MOST_TABLE_ROWS = 60
MOST_DOTS = 16


class Point(TypedDict):
    x: float
    y: float
    interval: NotRequired[wording.Interval | None]  # of y
    text: NotRequired[str]  # shown in the table in place of y
    label: NotRequired[str]  # in a scatter chart


class Series(TypedDict):
    name: str
    points: Sequence[Point]
    colour: NotRequired[int]


def frame_around(
    points: Sequence[Point],
    titles: tuple[str, str],
    unit: Unit,
    *,
    log_x: bool,
    from_zero: bool,
    snug: bool,
) -> Frame:
    xs = [point["x"] for point in points]
    ys = [y for point in points for y in (point["y"], *(point.get("interval") or ()))]
    x = log_scale(xs) if log_x else linear_scale(xs, snug=snug)
    return Frame(x, linear_scale([0, *ys] if from_zero else ys, unit), *titles)


def point_text(point: Point, unit: Unit) -> str:
    interval = point.get("interval")
    text = value_text(point["y"], interval, unit)
    return point.get("text") or (f"{text} ({interval_text(interval, unit)})" if interval else text)


def line_chart(
    title: str,
    series: Sequence[Series],
    *,
    x_title: str,
    y_title: str,
    unit: Unit = "share",
    log_x: bool = False,
    from_zero: bool = True,
    x_labels: Mapping[float, str] | None = None,
    note: str = "",
) -> Markup:
    """One line for each series. `x_labels` replaces the ticks along the bottom."""
    points = [point for line in series for point in line["points"]]
    titles = (x_title, y_title)
    frame = frame_around(points, titles, unit, log_x=log_x, from_zero=from_zero, snug=True)
    labels = {float(x): text for x, text in (x_labels or {}).items()}
    if labels:
        frame = replace(frame, x=replace(frame.x, ticks=list(labels.items())))
    key = key_below([line["name"] for line in series] if len(series) > 1 else [], frame.height)
    by_x = [{point["x"]: point for point in line["points"]} for line in series]
    xs = sorted({point["x"] for point in points})
    table = [[x_title, *(line["name"] for line in series)]]
    for x in xs[::-1][:: max(1, ceil(len(xs) / MOST_TABLE_ROWS))][::-1]:
        cells = [point_text(line[x], unit) if x in line else "" for line in by_x]
        table.append([labels.get(x, wording.number(x)), *cells])
    return draw(
        "lines",
        title,
        note=note,
        summary=f"{y_title} against {x_title}, in {wording.count(len(series), 'line')}",
        table=table,
        height=key.bottom,
        frame=frame,
        key=key,
        lines=[_shapes(line, line.get("colour", n), frame) for n, line in enumerate(series)],
    )


def _shapes(line: Series, colour: int, frame: Frame) -> dict[str, object]:
    def path(pairs: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{frame.across(x):g},{frame.down(y):g}" for x, y in pairs)

    points = sorted(line["points"], key=lambda point: point["x"])
    spans = [(point["x"], span) for point in points if (span := point.get("interval"))]
    outline = [(x, span[0]) for x, span in spans] + [(x, span[1]) for x, span in spans[::-1]]
    dotted = points if len(points) <= MOST_DOTS else points[-1:]
    # A point in the middle of a level stretch adds nothing, and a season has thousands.
    corners = [
        point
        for n, point in enumerate(points)
        if n in (0, len(points) - 1) or not points[n - 1]["y"] == point["y"] == points[n + 1]["y"]
    ]
    return {
        "colour": colour,
        "path": path((point["x"], point["y"]) for point in corners),
        "band": path(outline),
        "dots": [(frame.across(point["x"]), frame.down(point["y"])) for point in dotted],
    }

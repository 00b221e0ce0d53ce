"""The ratios that the project holds itself to, and the tables that show the measurements."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

Measurements = dict[str, Any]
RIVALS = {
    "c": "C",
    "numba": "Numba",
    "numpy": "NumPy",
    "javascript": "JavaScript",
    "python": "plain Python",
}
TIMING_NOISE = 1.1
MAIN_EVENTS = {"candidates": "Candidates", "conkers": "Conkers"}


class Target(NamedTuple):
    what: str
    ratio: float
    limit: float
    at_most: bool = False

    @property
    def met(self) -> bool:
        return self.ratio <= self.limit if self.at_most else self.ratio >= self.limit


def targets(measured: Measurements) -> Iterator[Target]:
    desktop, browser = measured["desktop"], measured["chromium"]["rates"]

    def lead(rates: dict[str, float], rival: str) -> float:
        return rates["compiled"] / rates[rival]

    for event, name in MAIN_EVENTS.items():
        own, there = desktop[event], browser[event]
        yield Target(f"{name} against C", lead(own, "c"), 1.2 if event == "candidates" else 0.75)
        yield Target(f"{name} against Numba", lead(own, "numba"), 1)
        yield Target(f"{name} against NumPy", lead(own, "numpy"), 1)
        yield Target(
            f"{name}, Chromium against the desktop", there["compiled"] / own["compiled"], 0.8
        )
        yield Target(f"{name} in Chromium against plain Python", lead(there, "python"), 30)
    yield Target(
        "Conkers in Chromium against JavaScript", lead(browser["conkers"], "javascript"), 3
    )
    yield Target("Two workers against one, desktop", measured["two_workers"], 1.6)
    gain = 1 / lead(browser["conkers"], "together")
    yield Target(f"{measured['chromium']['workers']} workers against one, Chromium", gain, 1.6)
    gains = [*measured["formats"].values(), *(lead(rates, "python") for rates in desktop.values())]
    yield Target("The format that gains least, against plain Python", min(gains), 20)
    yield Target("Peak memory, for ten times the runs", measured["memory"]["growth"], 1.1, True)


def keeps_pace(growth: dict[str, float]) -> bool:
    return growth["time"] <= TIMING_NOISE * max(growth["games"], growth["sorting"])


def figure(value: float) -> str:
    """At most three digits, the last of which is already within the noise."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.{0 if rounded >= 100 else 1 if rounded >= 10 else 2}f}"


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """In Markdown, and lined up for a terminal."""
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    lines = (
        [line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]
        for line in (heads, rule, *rows)
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def race_table(measured: Measurements, rates: dict[str, dict[str, float]]) -> str:
    rivals = [rival for rival in RIVALS if rival in rates["conkers"]]
    return table(
        ["Event", "Runs a second", *(f"Against {RIVALS[rival]}" for rival in rivals)],
        [
            [measured["titles"][event], figure(rate["compiled"])]
            + [f"{figure(rate['compiled'] / rate[r])}×" if r in rate else "" for r in rivals]
            for event, rate in rates.items()
        ],
    )


def headline(measured: Measurements) -> str:
    def row(event: str, name: str) -> list[str]:
        here, there = measured["desktop"][event], measured["chromium"]["rates"][event]
        leads = [here["compiled"] / here[rival] for rival in ("c", "numba", "numpy")]
        leads += [there["compiled"] / there["javascript"]]
        return [name, figure(here["compiled"]), *(f"{figure(lead)}×" for lead in leads)]

    heads = [
        "On one core",
        "Runs a second",
        "Against C",
        "Numba",
        "NumPy",
        "JavaScript, in Chromium",
    ]
    return table(heads, [row(*event) for event in MAIN_EVENTS.items()])


def sections(measured: Measurements) -> dict[str, str]:
    """Each part of the results, by the name that a page asks for it by."""
    machine = measured["machine"]
    software = ", ".join(f"{name} {version}" for name, version in machine["software"].items())
    compiling = sorted(1000 * time for time in measured["chromium"]["compiling_seconds"].values())
    return {
        "machine": f"Measured on {measured['date']}, on {machine['cores']} cores of "
        f"{machine['processor']} under {machine['system']}, with a load of {machine['load']:.1f} "
        f"beforehand. {software}.",
        "headline": headline(measured),
        "targets": table(
            ["Ratio", "Measured", "Target", "Met"],
            [
                [
                    target.what,
                    f"{figure(target.ratio)}×",
                    f"{'at most' if target.at_most else 'at least'} {target.limit:g}×",
                    "yes" if target.met else "no",
                ]
                for target in targets(measured)
            ],
        ),
        "desktop": race_table(measured, measured["desktop"]),
        "chromium": race_table(measured, measured["chromium"]["rates"])
        + f"\n\nCompiling one in Pyodide takes {compiling[0]:.0f} to {compiling[-1]:.0f} ms.",
        "formats": table(
            ["Format", "Against plain Python"],
            [[name, f"{figure(gain)}×"] for name, gain in measured["formats"].items()],
        ),
        "growth": table(
            ["Change", "Time", "Games", "Sorting", "Within them"],
            [
                [name]
                + [f"{figure(growth[part])}×" for part in ("time", "games", "sorting")]
                + ["yes" if keeps_pace(growth) else "no"]
                for name, growth in measured["tenfold"].items()
            ],
        ),
        **{name: f"```text\n{text.strip()}\n```" for name, text in measured["others"].items()},
    }

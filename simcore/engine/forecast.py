"""The result of a simulation."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import dist, fsum
from typing import TYPE_CHECKING

from simcore.base import checks, figures
from simcore.base.figures import Interval
from simcore.base.printable import HIDDEN, OPTIONAL, Printable, TextTable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

NEEDED_HEADINGS = ("An even chance", "9 times in 10", "99 in 100")


@dataclass(frozen=True)
class PlayerForecast:
    """A title or a place that k players share counts 1/k for each. Intervals are 95%.

    `proven` is "clinched" or "out" once the games left cannot change the title, or who qualifies.
    `reach` is the chance of playing in each round that only some players come to. For those that
    are beyond doubt, `certain` has "yes", "bye" or "no". It has the same for `outcomes`, which
    are the chances of a league's named bands of places. `points` are those won so far,
    and `score_range` is the central 80% of final points.
    """

    name: str
    win: float
    win_interval: Interval
    places: tuple[float, ...]
    mean_score: float
    mean_score_interval: Interval
    qualify: float | None = field(default=None, metadata=OPTIONAL)
    qualify_interval: Interval | None = field(default=None, metadata=OPTIONAL)
    proven: str | None = field(default=None, metadata=OPTIONAL)
    reach: Mapping[str, float] = field(default_factory=dict, hash=False)
    certain: Mapping[str, str] = field(default_factory=dict, hash=False, metadata=HIDDEN)
    outcomes: Mapping[str, float] | None = field(default=None, hash=False, metadata=OPTIONAL)
    points: float | None = field(default=None, metadata=OPTIONAL)
    score_range: Interval | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True)
class PointsNeeded:
    """The fewest final points with which a player ends in the first `places` half of the time,
    nine times in ten and 99 times in 100. None, if no total in the runs did so.
    """

    goal: str
    places: int
    even: float | None
    likely: float | None
    safe: float | None

    @property
    def totals(self) -> tuple[float | None, ...]:
        return self.even, self.likely, self.safe


@dataclass(frozen=True)
class Forecast(Printable):
    """`capped` says that the runs ran out before the precision asked for was reached."""

    title: str | None
    runs: int
    seed: int
    engine: str
    mean_games: float
    mean_games_interval: Interval
    tied_first: float
    tied_first_interval: Interval
    players: tuple[PlayerForecast, ...]
    capped: bool
    notes: tuple[str, ...]
    forced_repeats: float | None = field(default=None, metadata=OPTIONAL)
    outcomes: Mapping[str, tuple[int, int]] | None = field(
        default=None, hash=False, metadata=OPTIONAL
    )
    points_needed: tuple[PointsNeeded, ...] | None = field(default=None, metadata=OPTIONAL)
    # Whether the printed table has each `score_range`, and the points needed.
    is_season: bool = field(default=False, metadata=HIDDEN)

    def band(self, first: int, last: int) -> dict[str, tuple[float, Interval]]:
        """Each player's chance, with its interval, of a place from `first` to `last`."""
        first = checks.whole_number(("the first place",), first, 1, len(self.players))
        last = checks.whole_number(("the last place",), last, first, len(self.players))
        return {p.name: band_chance(p.places[first - 1 : last], self.runs) for p in self.players}

    def to_numpy(self) -> "NDArray[np.float64]":
        """The chance of each place: a row for each player, in the scenario's order."""
        import numpy as np  # Not in the browser.

        return np.array([player.places for player in self.players])

    def ranked(self) -> list[PlayerForecast]:
        """The likeliest first, and those who are out last."""
        return sorted(
            self.players, key=lambda p: (-(p.qualify or p.win), p.proven == "out", -p.mean_score)
        )

    def open_rounds(self) -> list[str]:
        """The rounds of `reach` that are still in doubt for somebody."""
        rounds = self.players[0].reach
        return [name for name in rounds if any(name not in p.certain for p in self.players)]

    def columns(self) -> list[str]:
        """The outcomes, and then the open rounds that are not one of them under another name."""
        named = [[(p.outcomes or {})[name] for p in self.players] for name in self.outcomes or ()]
        rounds = [
            name
            for name in self.open_rounds()
            if all(dist(each, [p.reach[name] for p in self.players]) > 1e-9 for each in named)
        ]
        return [*(self.outcomes or ()), *rounds]

    def reach_in_words(self, player: PlayerForecast, round: str) -> str:
        """`round` may also be one of the `outcomes`."""
        outcomes = player.outcomes or {}
        share = outcomes[round] if round in outcomes else player.reach[round]
        return player.certain.get(round) or _in_words(share, self.runs)

    def text_tables(self) -> list[TextTable]:
        qualifying = self.players[0].qualify is not None
        rows = []
        for player in self.ranked():
            chance = player.win if player.qualify is None else player.qualify
            interval = player.qualify_interval or player.win_interval
            rows.append(
                (
                    player.name,
                    player.proven or figures.percent(chance, interval),
                    "" if player.proven else figures.percent_range(interval),
                    figures.mean(player.mean_score, player.mean_score_interval),
                    *[range_in_words(player.score_range)] * self.is_season,
                )
            )
        prize = "qualifying" if qualifying else "the title"
        what = f"Chance of {prize}: {self.runs:,} run{'s' * (self.runs != 1)}, seed {self.seed}"
        title = f"{self.title}. {what}" if self.title else what
        headings = (
            "Player",
            "Chance",
            "95% interval",
            "Mean score",
            *["80% range"] * self.is_season,
        )
        first = TextTable(title, headings, rows, "<><>" + ">" * self.is_season)
        *tables, last = filter(None, (first, self._second_table(), self._needed_table()))
        return [*tables, replace(last, notes=self.notes)]

    def _needed_table(self) -> TextTable | None:
        if not (self.is_season and self.points_needed):
            return None
        rows = [
            (need.goal, *("" if n is None else figures.exact(n) for n in need.totals))
            for need in self.points_needed
        ]
        return TextTable("Points needed", ("For", *NEEDED_HEADINGS), rows, "<>>>")

    def _second_table(self) -> TextTable | None:
        if not (columns := self.columns()):
            return None
        has_points = self.players[0].points is not None
        players = self.ranked()
        if self.outcomes:
            players.sort(
                key=lambda player: fsum(n * share for n, share in enumerate(player.places))
            )
        rows = [
            (
                player.name,
                *([figures.exact(player.points or 0)] if has_points else []),
                *(self.reach_in_words(player, name) for name in columns),
            )
            for player in players
            if self.outcomes or any(player.certain.get(name) != "no" for name in columns)
        ]
        title = "Chance of each outcome" if self.outcomes else "Chance of playing in each round"
        headings = ("Player", *(["Points"] if has_points else []), *columns)
        return TextTable(title, headings, rows, "<" + ">" * (len(headings) - 1))


@lru_cache(maxsize=1024)  # In a large field, most players share a few chances.
def _in_words(share: float, runs: int) -> str:
    return figures.percent(share, figures.wilson(share * runs, runs))


def range_in_words(points: Interval | None) -> str:
    return " to ".join(dict.fromkeys(map(figures.exact, points or ())))


def band_chance(places: tuple[float, ...], runs: int) -> tuple[float, Interval]:
    chance = min(fsum(places), 1.0)
    return chance, figures.wilson(chance * runs, runs)

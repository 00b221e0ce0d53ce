"""Many runs of a scenario, for as long as was asked or until the figures are precise enough."""

from collections.abc import Callable

from simcore.base import checks
from simcore.base.dice import Dice
from simcore.base.errors import located
from simcore.base.figures import Interval, mean_interval, wilson
from simcore.base.limits import MAX_RUNS, MAX_SEED
from simcore.base.notes import Note
from simcore.engine.forecast import Forecast, PlayerForecast, band_chance
from simcore.engine.reach import Certainties
from simcore.engine.resume import Resumed
from simcore.engine.runs import Moments, Watcher, new_runs
from simcore.engine.totals import Totals, goals_of, new_totals
from simcore.engine.work import Work
from simcore.formats.base import Event
from simcore.models.base import Contest
from simcore.ranking.tiebreaks import in_units
from simcore.referee import Referee
from simcore.scenario import Scenario, check_scenario

DEFAULT_SEED = 1
DEFAULT_RUNS = 100_000
DEFAULT_CAP = 20_000_000
# Precision is judged at fixed numbers of runs, so that batches and workers cannot move the end.
FIRST_LOOK = 1_000
OVERCONFIDENT = (
    "These chances are overconfident, as the ratings fitted to the results are taken as certain. "
    "Set fit_uncertainty = true under [model], or better, give a history."
)


def chosen_seed(scenario: Scenario, seed: int | None) -> int:
    check_scenario(scenario)
    if seed is None:
        return DEFAULT_SEED if scenario.seed is None else scenario.seed
    return checks.whole_number(("seed",), seed, 0, MAX_SEED)


class Simulation(Work):
    """With `width` or `min_wins`, `runs` is a cap.

    `watch` makes watchers for the event, and `referee` may be a subclass that counts more.
    Without `totals` there is no `score_range`, and a run is a little quicker.
    """

    def __init__(
        self,
        scenario: Scenario,
        runs: int | None = None,
        seed: int | None = None,
        *,
        width: float | None = None,
        min_wins: int | None = None,
        watch: Callable[[Event], list[Watcher]] = lambda event: [],
        referee: Callable[[Contest, Dice], Referee] = Referee,
        totals: bool = True,
    ) -> None:
        self.scenario = scenario
        self.seed = chosen_seed(scenario, seed)
        self.width = None if width is None else checks.number(("width",), width, 1e-6, 1)
        self.min_wins = None
        if min_wins is not None:
            self.min_wins = checks.whole_number(("min_wins",), min_wins, 1, MAX_RUNS)
        self._until_precise = width is not None or min_wins is not None
        if runs is None:
            runs = DEFAULT_CAP if self._until_precise else scenario.runs or DEFAULT_RUNS
        runs = checks.whole_number(("runs",), runs, 1, MAX_RUNS)
        self._goal = min(runs, FIRST_LOOK) if self._until_precise else runs

        self.resumed = Resumed(scenario)
        self.setup, self.event = self.resumed.setup, self.resumed.event
        slots = self.resumed.position.referee.slots
        self._has_points = any(s.is_played and not self.event.needs_winner(s.stage) for s in slots)
        self._certainties = Certainties(self.resumed.supposed, self.resumed.prospects)
        with located(scenario.places):
            self.outcomes = scenario.format._outcomes(self.setup.size)
            umpire = self.resumed.referee(referee, self.seed)
            is_league = scenario.format.kind == "round-robin" and not self.setup.anonymous
            has_race = is_league and (self._has_points or scenario.model.has_goals)
            self._goals = goals_of(self.outcomes, self.setup.size) if has_race else {}
            self._totals = new_totals(self.event, list(self._goals.values())) if totals else None
            watchers = [*watch(self.event), *([self._totals] if self._totals else [])]
            exact = self._totals if self._totals and self._totals.is_exact else None
            self.counts = new_runs(self.event, umpire, watchers, sums_points=exact is None)
            self._points = exact or self.counts.points
        super().__init__(self.counts, runs)
        self.largest_batch = self.counts.places.largest_batch

    def goal(self) -> int:
        return self._goal

    def advance(self, runs: int) -> None:
        super().advance(runs)
        if self.done == self._goal < self.runs and not self._is_precise():
            self._goal = min(self.runs, self.done + max(self.done // 4000, 1) * FIRST_LOOK)

    def _is_precise(self) -> bool:
        titles = [self.counts.places.counts(row)[0] for row in range(self.setup.size)]
        widest = max(high - low for low, high in (wilson(won, self.done) for won in titles))
        return widest <= (self.width or 1) and min(titles) >= (self.min_wins or 0)

    def result(self, engine: str = "compiled") -> Forecast:
        """The figures from the runs so far, of which there must be at least one."""
        runs, notes = self.done, self.setup.notes + self.event.notes(self.done)
        capped = self._until_precise and runs == self.runs and not self._is_precise()
        if capped:
            notes.append(f"Stopped at the cap of {runs:,} runs, before {self._aim()}.")
        games, games_interval = self._mean(self.counts.games, 0)
        before = len(self.setup.counted)
        if self._is_overconfident(before, games):
            notes.append(Note(OVERCONFIDENT, "overconfident"))
        needed = self._totals.needed(self._goals, self.event.table.unit) if self._totals else ()
        tied = self.counts.tied_first.counts[0]
        return Forecast(
            title=self.scenario.title,
            runs=runs,
            seed=self.seed,
            engine=engine,
            mean_games=before + games,
            mean_games_interval=(before + games_interval[0], before + games_interval[1]),
            tied_first=tied / runs,
            tied_first_interval=wilson(tied, runs),
            players=tuple(self._player(row) for row in range(self.setup.size)),
            capped=capped,
            notes=tuple(notes),
            forced_repeats=self.event.forced_repeats(runs),
            outcomes=self.outcomes or None,
            points_needed=needed if needed and games else None,
            is_season=bool(
                self._totals and games and self.setup.model.has_goals and (needed or self.outcomes)
            ),
        )

    def _is_overconfident(self, played: int, to_come: float) -> bool:
        """Whether ratings fitted to the results are taken as certain, with much still to play."""
        model = self.setup.model
        if not model.has_goals or self.setup.learns or getattr(model, "fit_uncertainty", True):
            return False
        is_sure = any(p.rating is None and not model._uncertainty(p) for p in self.setup.players)
        return is_sure and 0 < played < 10 * to_come

    def _player(self, row: int) -> PlayerForecast:
        shares = self.counts.places
        spans = shares.spans(row)
        counts, places = shares.spread(spans), tuple(shares.spread(spans, self.done))
        qualifiers = self.scenario.format.qualifiers()
        qualify = band_chance(places[:qualifiers], self.done) if qualifiers else (None, None)
        rounds, points = self.event.rounds_reached(row, counts), self.resumed.position.points[row]
        outcomes = {
            name: band_chance(places[a - 1 : b], self.done)[0]
            for name, (a, b) in self.outcomes.items()
        }
        proven = self.resumed.verdicts.get(row)
        certain = self._certainties.of(row, rounds, self.done, proven == "out")
        return PlayerForecast(
            self.setup.players[row].name,
            places[0],
            wilson(counts[0], self.done),
            places,
            *self._mean(self._points, row, self.event.table.unit),
            qualify[0],
            qualify[1],
            proven=proven,
            reach={each.name: each.runs / self.done for each in rounds},
            certain=certain | self._certainties.of_outcomes(row, rounds, self.outcomes, outcomes),
            outcomes=outcomes or None,
            points=in_units(points, self.event.table.unit) if self._has_points else None,
            score_range=self._totals.central(row, self.event.table.unit) if self._totals else None,
        )

    def _mean(
        self, counts: Moments | Totals | None, row: int, unit: int = 1
    ) -> tuple[float, Interval]:
        assert counts
        total, squares = counts.sums(row)
        low, high = mean_interval(total, squares, self.done)
        return total / self.done / unit, (low / unit, high / unit)

    def _aim(self) -> str:
        aims = [f"every interval was within a width of {self.width:g}"] if self.width else []
        aims += [f"every player had won {self.min_wins:,} times"] if self.min_wins else []
        return " and ".join(aims)

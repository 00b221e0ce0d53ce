"""Everyone plays everyone, once in each cycle: chess events and leagues."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from simcore.base import checks
from simcore.base.errors import names_code
from simcore.base.limits import MAX_GAMES
from simcore.base.records import Game
from simcore.base.settings import IMPLIED
from simcore.formats.base import Format, Setup, SteppedEvent
from simcore.formats.base.league_keys import check_deductions, check_outcomes, deductions_by_player
from simcore.formats.round_robin.fixtures import sort_results
from simcore.formats.round_robin.playoff import PLAYOFF_STAGES, FirstPlace, Unplayed
from simcore.formats.round_robin.playoff_results import playoff_so_far
from simcore.formats.round_robin.presets import DEFAULTS
from simcore.formats.round_robin.presets import PRESETS as PRESETS
from simcore.ranking.crosstable import Crosstable, check_points, new_crosstable, new_scoring
from simcore.ranking.goal_checks import check_model_has_goals, check_results_have_goals
from simcore.ranking.table import new_table
from simcore.ranking.tiebreaks import (
    Tiebreaks,
    before_lots,
    check_tiebreaks,
    goal_tiebreak,
    new_tiebreaks,
)
from simcore.referee import Referee
from simcore.referee.record import Meetings


@dataclass
class League(SteppedEvent):
    games: Crosstable  # the real results first, then the games to come
    games_before: int
    rounds: list[int]  # of each game, or 0 where it is not known
    opening_points: list[int]  # what deductions leave each player to start from
    first_place: FirstPlace
    tiebreaks: Tiebreaks
    ends_in_lots: bool

    def steps(self) -> int:
        return len(self.rounds)

    def start(self, referee: Referee) -> None:
        self.table.points[:] = self.opening_points

    def step(self, step: int, referee: Referee) -> None:
        referee.announce("round", self.rounds[step])
        self.games.play(step, referee, self.table.points)

    def finish(self, referee: Referee) -> None:
        table = self.table
        table.rank_by(table.points)
        if table.tied_first:
            self.first_place.settle(table, referee)
        self.tiebreaks.apply(self.games, table, referee.dice)
        self.first_place.after_tiebreaks(table)

    def points_before(self) -> list[int]:
        """Before the games to come. Not rule code."""
        return self.progress.held[0].saved if self.progress.held else self.opening_points

    def most_points(self) -> int:
        return max(map(abs, self.opening_points)) + self.games.most_points()

    def bands(self) -> dict[int, int] | None:
        is_decided = self.ends_in_lots and not isinstance(self.first_place, Unplayed)
        return dict.fromkeys(range(len(self.opening_points)), 1) if is_decided else None

    def is_league(self, stage: str | None) -> bool:
        return True

    def counts_in_table(self, stage: str | None) -> bool:
        return stage not in PLAYOFF_STAGES

    def sum_up_real_games(self) -> None:
        self.tiebreaks.sum_up(self.games_before, self.games, self.table)

    def tiebreak_values(self) -> dict[str, list[float | None]]:
        return self.tiebreaks.values(self.games, self.table)

    def notes_so_far(self, setup: Setup) -> list[str]:
        if setup.purpose != "standings":
            return []
        table, notes = self.table, []
        awaits_playoff = isinstance(self.first_place, Unplayed) and table.tied_first
        if awaits_playoff:
            notes.append("The leaders share first place, which a play-off would decide.")
        if any(n > 1 and (table.above[p] or not awaits_playoff) for p, n in enumerate(table.level)):
            notes.append(
                "Players whom only lots would part share a rank, for none is drawn here."
                if self.ends_in_lots
                else "Players whom no listed tie-break parts share a rank."
            )
        return notes


@dataclass(frozen=True)
class _Keys:
    """Apart from RoundRobin, so that `what_if` keeps its place among the arguments."""

    cycles: int = IMPLIED
    points: Sequence[float] = IMPLIED
    tiebreaks: Sequence[str] = IMPLIED
    first_place: str = IMPLIED
    deductions: Mapping[str, float] = field(default=IMPLIED, hash=False)
    rules: str | None = None


@dataclass(frozen=True)
class RoundRobin(Format, _Keys):
    """`rules` names a preset, which the other keys override."""

    kind: ClassVar[str] = "round-robin"

    what_if: Sequence[Mapping[str, Any]] = field(default=IMPLIED, hash=False)
    fixtures: str = field(default=IMPLIED, kw_only=True)
    annulled: Sequence[str] = field(default=IMPLIED, kw_only=True)
    outcomes: Mapping[str, Sequence[int]] = field(default=IMPLIED, kw_only=True, hash=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rules is not None:
            self._check_choice("rules", PRESETS)
        self._imply(**DEFAULTS | PRESETS.get(self.rules or "", {}), deductions={})
        self._imply(fixtures="all-play-all", annulled=(), outcomes={})
        self._check_whole("cycles", 1, MAX_GAMES)
        self._set("tiebreaks", check_tiebreaks(self.tiebreaks, may_be_own=True))
        self._check_choice("first_place", ("tiebreaks", "playoff"))
        if names_code(self.points):
            self._adopt_points()
        else:
            self._set("points", check_points(self.points))
        self._set("deductions", check_deductions(self.deductions))
        self._set("outcomes", check_outcomes(self.outcomes))
        self._check_choice("fixtures", ("all-play-all", "listed"))
        self._set("annulled", checks.names(("format", "annulled"), self.annulled))

    def _adopt_points(self) -> None:
        from simcore.own import kinds

        self._set("points", rule := kinds.own_rule(self.points, ("format", "points")))
        self._set("_own_points", (kinds.points(rule), (kinds.MOST_POINTS, 0, -kinds.MOST_POINTS)))
        if "koya" in self.tiebreaks or self.first_place == "playoff":
            cause = "Koya and a play-off need to know what a win is worth"
            raise self._refuse("points", cause, "Leave them out, or give three numbers.")

    def _left_out(self) -> Sequence[str]:
        return self.annulled

    def event(self, setup: Setup) -> League:
        """For standings no lot is drawn and no play-off imagined: those level share a rank."""
        cycles = None if self.fixtures == "listed" else self.cycles
        self._check_games((cycles or 0) * setup.size * (setup.size - 1) // 2, "cycles")
        own_points, points = vars(self).get("_own_points", (None, self.points))
        scoring = new_scoring(points, list(self.deductions.values()))
        if own_points and scoring.unit > 1:
            raise self._refuse("deductions", "your own points are whole", "Deduct whole points.")
        table = new_table(setup.size, scoring.unit)
        counted = {
            name: lost for name, lost in self.deductions.items() if name not in self.annulled
        }
        for player, lost in deductions_by_player(counted, setup).items():
            table.points[player] = -round(lost * scoring.unit)

        fixtures = sort_results(setup, cycles, scoring, table.points)
        tiebreaks = before_lots(self.tiebreaks) if setup.purpose == "standings" else self.tiebreaks
        check_results_have_goals(tiebreaks, fixtures.played)
        if fixtures.to_come and setup.simulates:
            check_model_has_goals(tiebreaks, setup.model)
        first_place, playoff_games = FirstPlace(), list[Game]()
        if self.first_place == "playoff":
            first_place, playoff_games = playoff_so_far(setup, fixtures, scoring, table.points)
        played = [*fixtures.played, *filter(setup.is_known, playoff_games)]
        listed = [game for game in playoff_games if not setup.is_known(game)]
        record = setup.record = setup.new_record(played, fixtures.to_come, listed, is_complete=True)

        real = record.played[: len(fixtures.played)]
        meetings = Meetings.of(real) + (fixtures.to_come if record.fixtures else ())
        keeps_goals = bool(
            goal_tiebreak(tiebreaks) or any(map(names_code, (self.points, *tiebreaks)))
        )
        games = new_crosstable(setup.size, meetings.firsts, meetings.seconds, scoring, keeps_goals)
        games.own_points = own_points
        rounds = [number or 0 for number in meetings.rounds]
        games.describe([meeting.game for meeting in real], rounds, setup.players)
        # Koya's line is half of the whole event's points, however many games are played so far.
        games.played = [max((cycles or 0) * (setup.size - 1), *games.played)] * setup.size
        return League(
            table,
            games,
            games_before=len(fixtures.played),
            rounds=rounds,
            opening_points=list(table.points),
            first_place=first_place,
            tiebreaks=new_tiebreaks(tiebreaks, games, max(map(abs, table.points))),
            ends_in_lots="lots" in self.tiebreaks,
        )

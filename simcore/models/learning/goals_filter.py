"""Attack and defence that learn from goals, from shots, and from the odds of games now played.

A team's rating is attack + defence and its tilt is attack − defence. A game's two scores tell of
the difference of the two ratings, and of the sum of the two tilts.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from math import sqrt

from simcore.base.maths import exp, log
from simcore.base.records import Player
from simcore.models.base import Contest
from simcore.models.goals import Goals, score_of
from simcore.models.learning.contests import DriftingGoalsContest
from simcore.models.learning.evidence import Observation
from simcore.models.learning.filter import (
    DAYS_A_YEAR,
    NODES,
    WEIGHTS,
    Filter,
    averaged,
    deviation,
    held,
    implied_chances,
    mean,
)
from simcore.models.learning.goals_tuning import TUNED, Tuning
from simcore.models.learning.network import Network
from simcore.models.learning.team import Team
from simcore.models.lineup import line_up
from simcore.models.scores import HIGHEST_MEAN, Chances, result_chances, score_chances

ESTABLISHED_GAMES = 10
GIVEN_ERROR, LEAST_PROMOTED_ERROR = 0.25, 0.1
OPENING_DAYS = 30
GAMES_BETWEEN_CORRECTIONS = 300
# Among more teams than a league has, a newcomer may be of any strength at all.
LARGEST_LEAGUE, POOL_SPREAD = 36, 1.5
USUAL_GOALS, LEVEL_ERROR = 1.3, 0.2
USUAL_HOME_ADVANTAGE, HOME_ERROR = 0.25, 0.06
# A first game with more goals than this is not football, and sets the level itself.
MOST_FOOTBALL_GOALS = 14
# The usual number of shots is a running mean over about so many sides' games.
SHOTS_REMEMBERED = 60
# How far one set of odds may pull, in case it is a slip.
WIDEST_GAP = 1.5


class GoalsFilter(Filter[Team]):
    """The logarithms of the two sides' mean goals are (total ± lead) / 2."""

    def __init__(self, model: Goals, players: Sequence[Player], tuning: Tuning = TUNED) -> None:
        super().__init__(players, tuning.drift if model.drift is None else model.drift)
        self.model, self.tuning = model, tuning
        passing = self.drift * self.drift * (1 - tuning.lasting_share)
        self.form_variance = min(passing * tuning.form_years / 2, POOL_SPREAD * POOL_SPREAD)
        self.home, self.home_variance = USUAL_HOME_ADVANTAGE, HOME_ERROR * HOME_ERROR
        if model.home_advantage is not None:
            self.home, self.home_variance = model.home_advantage, 0.0
        # The total between equal teams with no tilt.
        self.level, self.level_variance = 2 * log(USUAL_GOALS), 4 * LEVEL_ERROR * LEVEL_ERROR
        if model.away_goals is not None:
            self.level, self.level_variance = 2 * log(model.away_goals) + self.home, 0.0
        self.games = 0
        self.network, self._corrected = Network(), (0, 0)  # after so many games, and on that day
        self.usual_shots = [(0.0, 0), (0.0, 0)]  # all, and on target: a mean, and of how many
        self._league: tuple[tuple[int, int | None], tuple[float, float, float]] | None = None

    def shift(self, amount: float) -> None:
        super().shift(amount)
        self._league = None

    def league(self) -> tuple[float, float, float]:
        """The mean rating and tilt of this season's and last season's teams, and their spread."""
        if self._league is None or self._league[0] != (self.season, self.today):
            teams = [
                team
                for team in self.beliefs.values()
                if team.games >= ESTABLISHED_GAMES and team.season >= self.season - 1
            ]
            ratings = [team.rating for team in teams]
            figures = (self.centre, 0.0, 0.0)
            if len(teams) > 3:
                figures = (mean(ratings), mean(t.tilt for t in teams), deviation(ratings))
            self._league = ((self.season, self.today), figures)
        return self._league[1]

    def newcomer(self) -> Team:
        tuning, (rating, tilt, spread) = self.tuning, self.league()
        error, tilt_error = max(tuning.first_spread, spread), tuning.tilt_spread
        if self._is_pool():
            error, tilt_error = max(POOL_SPREAD, spread), tuning.pool_tilt_spread
        if spread and self.season and (self.today or 0) - self.season_began < OPENING_DAYS:
            error = max(tuning.promoted_spread * spread, LEAST_PROMOTED_ERROR)
            tilt_error = tuning.promoted_tilt_spread
        return Team(
            rating - tuning.newcomer_gap * spread,
            _widened(error * error, error * error + self.form_variance),
            tilt=tilt,
            tilt_variance=tilt_error * tilt_error,
            form_variance=self.form_variance,
            covariance=self.form_variance,
        )

    def _is_pool(self) -> bool:
        return sum(team.season == self.season for team in self.beliefs.values()) > LARGEST_LEAGUE

    def given_error(self, player: Player) -> float:
        if player.uncertainty is None:
            return self.model.uncertainty or GIVEN_ERROR
        return player.uncertainty

    def start_from(self, belief: Team, player: Player) -> None:
        before = belief.variance
        super().start_from(belief, player)
        belief.covariance *= min(belief.variance / before, 1.0)
        error = min(self.given_error(player), self.tuning.tilt_spread)
        belief.tilt, belief.tilt_variance = player.tilt, error * error

    def aged(self, belief: Team, days: int) -> Team:
        tuning, summers = self.tuning, self.season - belief.season
        if summers > 1 and self.league()[2]:  # It has been away, as a relegated team is.
            return replace(self.newcomer(), games=belief.games)
        if not (self.drift and (days or summers)):
            return belief
        before, years, pace = belief.variance, days / DAYS_A_YEAR, self.drift * self.drift
        belief.fade_form(_kept(days, tuning.form_years), self.form_variance)
        growth = pace * tuning.lasting_share * years
        growth += tuning.summer_drift * tuning.summer_drift * bool(summers)
        belief.variance = _widened(before, belief.variance + growth)
        kept = _kept(days, tuning.tilt_years)
        usual = min(pace * tuning.tilt_drift * tuning.tilt_drift * tuning.tilt_years / 2, 1.0)
        belief.tilt *= kept
        belief.tilt_variance = usual + kept * kept * (belief.tilt_variance - usual)
        return belief

    def pass_days(self, days: int) -> None:
        growth = self.tuning.level_drift * self.tuning.level_drift * days / DAYS_A_YEAR
        self.home_variance += growth * (self.model.home_advantage is None)
        self.level_variance += growth * (self.model.away_goals is None)
        if self.games >= self._corrected[0] + GAMES_BETWEEN_CORRECTIONS:
            self._correct_regions(self.today or 0)

    def _correct_regions(self, today: int) -> None:
        days = today - (self._corrected[1] or today)
        self._corrected = self.games, today
        if self._is_pool() and not self.has_given_ratings:  # The network knows nothing of those.
            ratings = {name: team.rating for name, team in self.beliefs.items()}
            for name, change in self.network.corrections(ratings).items():
                self.beliefs[name].rating += change
        self.network.fade(self.tuning.network_fading * self.step(days))

    def chances(self, first: Team, second: Team, host: int) -> Chances:
        means = self._means_at_nodes(first, second, host)
        return averaged([result_chances(*pair, self.tuning.low_draws) for pair in means])

    def score_chances(self, first: str, second: str, host: int) -> dict[tuple[int, int], float]:
        chances: dict[tuple[int, int], float] = {}
        means = self._means_at_nodes(self.belief(first), self.belief(second), host)
        for weight, pair in zip(WEIGHTS, means, strict=True):
            for score, chance in score_chances(*pair, self.tuning.low_draws).items():
                chances[score] = chances.get(score, 0.0) + weight * chance
        return chances

    def _means_at_nodes(self, first: Team, second: Team, host: int) -> list[tuple[float, float]]:
        lead, total = self._lead_and_total(first, second, host)
        error = sqrt(first.variance + second.variance)
        return [_means(lead + node * error, total) for node in NODES]

    def update(self, first: Team, second: Team, seen: Observation) -> None:
        game, tuning = seen.game, self.tuning
        scored, conceded = score_of(game)
        if not self.games and self.level_variance and scored + conceded > MOST_FOOTBALL_GOALS:
            self.level = 2 * log((scored + conceded) / 2)
        self.games += 1
        if game.odds:
            self._follow_odds(first, second, seen.host, implied_chances(game.odds))
        lead, total = self._lead_and_total(first, second, seen.host)
        goals_power = 1 - tuning.margin_shortfall
        own, other = _means(goals_power * lead, total)
        weight = tuning.goals_weight if game.shots or game.on_target else 1.0
        damping = 1 + tuning.dispersion * min((own + other) / 2, USUAL_GOALS * 2)
        counts = [(weight / damping, goals_power, scored, conceded, own, other)]
        for kind, (shots, worth) in enumerate(
            ((game.shots, tuning.shots_weight), (game.on_target, tuning.on_target_weight))
        ):
            if shots and (expected := self._expected_shots(kind, shots, lead, total)):
                counts.append((worth, tuning.shots_power, *shots, *expected))
        lead_slope = total_slope = information = 0.0
        for worth, power, ours, theirs, our_mean, their_mean in counts:
            lead_slope += worth * power * (ours - our_mean - theirs + their_mean) / 2
            total_slope += worth * power * (ours - our_mean + theirs - their_mean) / 2
            # Newton's step would overshoot after a far higher score than was expected.
            expected_sum = our_mean + their_mean
            size = max(expected_sum, (expected_sum + ours + theirs) / 3)
            information += worth * power * power * size / 4
        suggested = first.rating - second.rating + lead_slope / information
        self.network.add(seen.first, seen.second, suggested, information)
        self._move_lead(first, second, seen.host, lead_slope, information)
        self._move_total(first, second, total_slope, information)

    def _lead_and_total(self, first: Team, second: Team, host: int) -> tuple[float, float]:
        return (
            first.rating - second.rating + self.home * host,
            self.level + first.tilt + second.tilt,
        )

    def _expected_shots(
        self, kind: int, shots: tuple[int, int], lead: float, total: float
    ) -> tuple[float, float] | None:
        """Also keeps up the usual number, since those who count shots change their minds."""
        power = self.tuning.shots_power
        own, other = _means(power * lead, power * (total - self.level))
        usual, games = self.usual_shots[kind]
        step = ((shots[0] + shots[1]) / (own + other) - usual) / min(games + 1, SHOTS_REMEMBERED)
        self.usual_shots[kind] = (usual + step, games + 1)
        return (usual * own, usual * other) if games >= ESTABLISHED_GAMES else None

    def _follow_odds(self, first: Team, second: Team, host: int, market: Chances) -> None:
        tuning, (lead, total) = self.tuning, self._lead_and_total(first, second, host)
        own, other = _means(lead, total)
        win, draw, loss = result_chances(own, other, self.tuning.low_draws)
        if min(win, draw, loss) < 1e-6:
            return
        # The log-odds of a win against a loss grow with the lead at about this rate.
        slope = sqrt(1 + 0.6 * (own + other))
        gap = ((1 + tuning.odds_stretch) * log(market[0] / market[2]) - log(win / loss)) / slope
        information = 1 / (tuning.odds_error * tuning.odds_error)
        gap = max(-WIDEST_GAP, min(gap, WIDEST_GAP))
        self._move_lead(first, second, host, gap * information, information)
        # Beside the geometric mean of the other two, a draw's chance tells of the total alone.
        ratio = (market[1] * market[1] * win * loss) / (draw * draw * market[0] * market[2])
        gap = max(-WIDEST_GAP, min(-log(ratio) / 0.7, WIDEST_GAP))
        information = 1 / (tuning.odds_total_error * tuning.odds_total_error)
        spread = first.tilt_variance + second.tilt_variance
        step = gap * information / (1 + information * spread)
        first.tilt += first.tilt_variance * step
        second.tilt += second.tilt_variance * step

    def _move_lead(
        self, first: Team, second: Team, host: int, slope: float, information: float
    ) -> None:
        """`slope` and `information` are the log-likelihood's gradient and curvature."""
        home = self.home_variance * host
        damping = 1 + information * (first.variance + second.variance + home * host)
        step, shrink = slope / damping, information / damping
        first.move(step, shrink)
        second.move(-step, shrink)
        self.home += home * step
        self.home_variance -= home * home * shrink

    def _move_total(self, first: Team, second: Team, slope: float, information: float) -> None:
        spread = first.tilt_variance + second.tilt_variance + self.level_variance
        damping = 1 + information * spread
        step, shrink = slope / damping, information / damping
        for team in (first, second):
            team.tilt += team.tilt_variance * step
            team.tilt_variance *= 1 - team.tilt_variance * shrink
        self.level += self.level_variance * step
        self.level_variance *= 1 - self.level_variance * shrink

    def rated(self, players: Sequence[Player]) -> list[Player]:
        low, high = self.model.lowest, self.model.highest
        teams = [self.belief(player.name) for player in players]
        return [
            player.with_parts(held(t.rating, low, high), held(t.tilt, low, high), sqrt(t.variance))
            for player, t in zip(players, teams, strict=True)
        ]

    def fitted_model(self) -> Goals:
        away_goals = held(exp((self.level - self.home) / 2), 0.01, 200)
        home = held(self.home, -3, 3)
        return replace(self.model, home_advantage=home, away_goals=away_goals, learn=True)

    def contest(
        self, players: Sequence[Player], hosts: Collection[str], neutral: bool, gap_days: float
    ) -> Contest:
        teams = [self.belief(player.name) for player in players]
        home_goals, away_goals = _means(0.0 if hosts or neutral else self.home, self.level)
        swing = [exp(self.home / 2 * (player.name in hosts)) for player in players]
        contest = DriftingGoalsContest(
            line_up(self.model, [t.rating for t in teams], [sqrt(t.variance) for t in teams]),
            listed_tilt=[team.tilt for team in teams],
            tilt_uncertainty=[sqrt(team.tilt_variance) for team in teams],
            away_goals=away_goals,
            home_goals=home_goals,
            hosting=[],
            tilt=[team.tilt for team in teams],
            scoring=[1.0] * len(teams),
            leaking=[1.0] * len(teams),
            neutral_goals=exp(self.level / 2),
            low_draws=self.tuning.low_draws,
            step=exp(self.step(gap_days) / 2),
            opening_swing=swing,
            swing=list(swing),
        )
        for team in range(len(teams)):
            contest.set_form(team, 0.0)
        return contest


def _widened(variance: float, wanted: float) -> float:
    """Time alone never leaves a team less known than a stranger is."""
    return min(wanted, max(variance, POOL_SPREAD * POOL_SPREAD))


@lru_cache(maxsize=1024)
def _kept(days: int, years: float) -> float:
    return exp(-days / (years * DAYS_A_YEAR))


def _means(lead: float, total: float) -> tuple[float, float]:
    return min(exp((total + lead) / 2), HIGHEST_MEAN), min(exp((total - lead) / 2), HIGHEST_MEAN)

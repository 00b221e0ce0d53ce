"""Ratings that learn from wins, draws and losses, much as Glickman's Glicko does."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import sqrt
from typing import ClassVar

from simcore.base.maths import log
from simcore.base.records import Player
from simcore.models.base import DRAW, OUTCOMES, WIN, Contest
from simcore.models.chess import Chess
from simcore.models.elo import ELO_PER_LOG_ODDS, Elo
from simcore.models.learning.contests import DriftingContest
from simcore.models.learning.evidence import Observation
from simcore.models.learning.filter import (
    DAYS_A_YEAR,
    NODES,
    WEIGHTS,
    Belief,
    Filter,
    averaged,
    deviation,
    held,
)
from simcore.models.lineup import line_up
from simcore.models.outcomes import OutcomeModel
from simcore.models.scores import Chances
from simcore.models.strength import Strength

# Standard deviations, in Elo points.
NEWCOMER_ERROR, ADVANTAGE_ERROR = 200.0, 20.0
DRAW_ODDS_ERROR = 0.2  # in pawns
LEAST_DRAW_ODDS, MOST_DRAW_ODDS = 0.02, 20.0
# A draw rate that is given counts as so many games.
GAMES_BEHIND_DRAW_RATE = 20
FEWEST_TO_JUDGE_BY = 6
LEAST_VARIANCE = 1e-9


class OutcomeFilter(Filter[Belief]):
    """An unscented filter on the first player's score. The model's own keys learn too."""

    unit: ClassVar[float] = 1.0  # an Elo point, on the scale of the beliefs
    usual_drift: ClassVar[float] = 70.0
    usual_error: ClassVar[float] = 100.0

    def __init__(self, model: OutcomeModel, players: Sequence[Player]) -> None:
        super().__init__(
            players, self.usual_drift * self.unit if model.drift is None else model.drift
        )
        self.model = model._with(learn=True)
        if not self._given:
            self.centre = self.on_scale(model.typical_rating)
        # Where ratings are given, a newcomer is taken to be like those who have them.
        self.newcomer_variance = NEWCOMER_ERROR * self.unit * NEWCOMER_ERROR * self.unit
        if len(self._given) >= FEWEST_TO_JUDGE_BY:
            spread = deviation([rating for _, rating in self._given.values()])
            error = self.usual_error * self.unit
            self.newcomer_variance = spread * spread + error * error
        # A copy that can be changed without being checked after every game.
        self.live = replace(self.model.at_neutral_ground())
        self.advantage = self.advantage_variance = 0.0
        self.games = self.draws = 0

    def off_scale(self, rating: float) -> float:
        return rating

    def given_error(self, player: Player) -> float:
        if player.uncertainty is None:
            return self.model.uncertainty or self.usual_error * self.unit
        return player.uncertainty

    def newcomer(self) -> Belief:
        return Belief(self.centre, self.newcomer_variance)

    def aged(self, belief: Belief, days: int) -> Belief:
        widest = max(belief.variance, self.newcomer_variance)
        growth = self.drift * self.drift * days / DAYS_A_YEAR
        belief.variance = min(belief.variance + growth, widest)
        return belief

    def at_lead(self, first: Belief, second: Belief, extra: float) -> Chances:
        own, other = first.rating + extra / 2, second.rating - extra / 2
        win, draw = self.live.chances(self.off_scale(own), self.off_scale(other))
        return win, draw, max(1 - win - draw, 0.0)

    def at_nodes(self, first: Belief, second: Belief, host: int) -> list[Chances]:
        error = sqrt(first.variance + second.variance)
        return [self.at_lead(first, second, self.lift(host) + node * error) for node in NODES]

    def lift(self, host: int) -> float:
        return self.advantage * host

    def chances(self, first: Belief, second: Belief, host: int) -> Chances:
        return averaged(self.at_nodes(first, second, host))

    def update(self, first: Belief, second: Belief, seen: Observation) -> None:
        outcome = OUTCOMES[seen.game.result or ""]
        self.learn_draws(first, second, seen.host, outcome == DRAW)
        at_nodes = self.at_nodes(first, second, seen.host)
        win, draw, _ = averaged(at_nodes)
        expected = win + draw / 2
        variance = max(win + draw / 4 - expected * expected, LEAST_VARIANCE)
        error = sqrt(first.variance + second.variance)
        low, _, high = (chances[0] + chances[1] / 2 for chances in at_nodes)
        # How fast the expected score grows with the lead.
        slope = WEIGHTS[2] * NODES[2] * (high - low) / error if error else 0.0
        step, shrink = slope * (outcome / WIN - expected) / variance, slope * slope / variance
        first.move(step, shrink)
        second.move(-step, shrink)
        advantage = self.advantage_variance * self.side(seen.host)
        self.advantage += advantage * step
        self.advantage_variance *= max(1 - abs(advantage) * shrink, 0.0)

    def side(self, host: int) -> int:
        """Who has the advantage, as `host` counts."""
        return host

    def learn_draws(self, first: Belief, second: Belief, host: int, is_drawn: bool) -> None:
        assert isinstance(self.model, Elo | Strength)
        self.games, self.draws = self.games + 1, self.draws + is_drawn
        before = self.model.draw_rate * GAMES_BEHIND_DRAW_RATE
        self.live._set("draw_rate", (before + self.draws) / (GAMES_BEHIND_DRAW_RATE + self.games))

    def rated(self, players: Sequence[Player]) -> list[Player]:
        model, rated = self.model, []
        for player in players:
            belief = self.belief(player.name)
            rating = held(self.off_scale(belief.rating), model.lowest, model.highest)
            rated.append(replace(player, rating=rating, uncertainty=sqrt(belief.variance)))
        return rated

    def fitted_model(self) -> OutcomeModel:
        return replace(self.live)

    def contest(
        self, players: Sequence[Player], hosts: Collection[str], neutral: bool, gap_days: float
    ) -> Contest:
        model, rated = self.fitted_model(), self.rated(players)
        ratings = [(p.rating or 0.0) + model.home_lift() * (p.name in hosts) for p in rated]
        return DriftingContest(
            line_up(model, ratings, [player.uncertainty or 0.0 for player in rated]),
            model.at_neutral_ground() if hosts or neutral else model,
            model.at_neutral_ground(),
            rating=ratings,
            step=self.step(gap_days),
            drifted=[0.0] * len(rated),
        )


class EloFilter(OutcomeFilter):
    """Many lists put the winner first, so a home advantage is learned only if one is given."""

    def __init__(self, model: Elo, players: Sequence[Player]) -> None:
        super().__init__(model, players)
        self.advantage = model.home_advantage
        self.advantage_variance = ADVANTAGE_ERROR * ADVANTAGE_ERROR * bool(model.home_advantage)

    def fitted_model(self) -> OutcomeModel:
        return self.live._with(home_advantage=self.advantage)


class StrengthFilter(OutcomeFilter):
    """A belief holds the logarithm of a strength."""

    unit: ClassVar[float] = 1 / ELO_PER_LOG_ODDS

    def on_scale(self, rating: float) -> float:
        return log(max(rating, 1e-9))

    def off_scale(self, rating: float) -> float:
        return self.model.moved(1.0, rating)


class ChessFilter(OutcomeFilter):
    """A chess rating rests on many games, and so is surer than a club's and moves less."""

    usual_drift: ClassVar[float] = 40.0
    usual_error: ClassVar[float] = 50.0

    def __init__(self, model: Chess, players: Sequence[Player]) -> None:
        super().__init__(model, players)
        self.live = self.live._with(white_advantage=0)
        self.advantage = model.white_advantage
        self.advantage_variance = ADVANTAGE_ERROR * ADVANTAGE_ERROR
        self.draw_odds, self.draw_variance = model.draw_odds, DRAW_ODDS_ERROR * DRAW_ODDS_ERROR

    def side(self, host: int) -> int:
        return 1

    def lift(self, host: int) -> float:
        return self.advantage

    def learn_draws(self, first: Belief, second: Belief, host: int, is_drawn: bool) -> None:
        nudge = 0.01
        draw = self.chances(first, second, host)[1]
        self.live._set("draw_odds", self.draw_odds + nudge)
        slope = (self.chances(first, second, host)[1] - draw) / nudge
        variance = max(draw * (1 - draw), LEAST_VARIANCE) + slope * slope * self.draw_variance
        gain = self.draw_variance * slope / variance
        moved = self.draw_odds + gain * (is_drawn - draw)
        self.draw_odds = held(moved, LEAST_DRAW_ODDS, MOST_DRAW_ODDS)
        self.draw_variance *= 1 - gain * slope
        self.live._set("draw_odds", self.draw_odds)

    def fitted_model(self) -> OutcomeModel:
        return self.live._with(white_advantage=held(self.advantage, -2_000, 2_000))

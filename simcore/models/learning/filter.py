"""What the rating filters share: beliefs about players, given ratings, and the passing of time."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from typing import Generic, Self, TypeVar

from simcore.base.records import Player
from simcore.models.base import Contest, Model
from simcore.models.learning.evidence import USUAL_GAP_DAYS, Observation
from simcore.models.scores import Chances

DAYS_A_YEAR = 365.25
# So long with no game by anybody is a close season. A winter break is shorter.
CLOSE_SEASON_DAYS = 55
# Gauss–Hermite quadrature: three points of a normal distribution, and their weights.
NODES, WEIGHTS = (-sqrt(3), 0.0, sqrt(3)), (1 / 6, 2 / 3, 1 / 6)


class Rater:
    """Is shown games in order of time, and forecasts from those that it has seen."""

    def advance(self, day: int | None) -> None:
        """Move the calendar on."""

    def take_ratings(self) -> None:
        """Called as the event begins, which is when the ratings that were given hold."""

    def learn(self, seen: Observation) -> None:
        raise NotImplementedError

    def forecast(self, first: str, second: str, host: int) -> Chances:
        """`host` is as in an observation."""
        raise NotImplementedError

    def score_chances(self, first: str, second: str, host: int) -> dict[tuple[int, int], float]:
        """The chance of each score, in a model that has goals."""
        return {}

    def rated(self, players: Sequence[Player]) -> list[Player]:
        """The players with today's ratings and their uncertainty."""
        raise NotImplementedError

    def fitted_model(self) -> Model:
        """The model that goes with those ratings."""
        raise NotImplementedError


@dataclass
class Belief:
    """What is known of one player's rating."""

    rating: float
    variance: float
    day: int | None = None  # up to which it has drifted
    season: int = 0
    games: int = 0

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # Several times as quick as `copy.copy`.
        twin.__dict__.update(self.__dict__)
        return twin

    def move(self, step: float, shrink: float) -> None:
        """Kalman's update. The rating moves by `step` variances, and the variance shrinks."""
        self.rating += self.variance * step
        self.variance *= 1 - self.variance * shrink


B = TypeVar("B", bound=Belief)


class Filter(Rater, Generic[B]):
    """A Kalman filter that keeps each player's variance, and no covariance between players.

    So a game costs the same however many players there are.
    """

    def __init__(self, players: Sequence[Player], drift: float) -> None:
        self.drift = drift
        self.beliefs: dict[str, B] = {}
        self.today: int | None = None
        self.season = self.season_began = 0
        self.has_given_ratings = False
        self._given = {
            p.name: (p, self.on_scale(p.rating)) for p in players if p.rating is not None
        }
        # Where a player starts of whom nothing is known.
        self.centre = mean(rating for _, rating in self._given.values()) if self._given else 0.0

    def advance(self, day: int | None) -> None:
        if day is None or (self.today is not None and day <= self.today):
            return
        if self.today is not None:
            self.pass_days(day - self.today)
            if day - self.today >= CLOSE_SEASON_DAYS:
                self.season, self.season_began = self.season + 1, day
        self.today = day

    def belief(self, name: str) -> B:
        """The player as of today. This changes nothing in the filter."""
        if (known := self.beliefs.get(name)) is None:
            belief = self.newcomer()
            if name in self._given:
                belief.rating = self._given[name][1]
        else:
            days = self.today - known.day if self.today and known.day else 0
            belief = self.aged(known.copy(), days)
        belief.day, belief.season = self.today, self.season
        return belief

    def learn(self, seen: Observation) -> None:
        first, second = self.belief(seen.first), self.belief(seen.second)
        self.update(first, second, seen)
        for name, belief in ((seen.first, first), (seen.second, second)):
            belief.games += 1
            self.beliefs[name] = belief if seen.day else self.aged(belief, USUAL_GAP_DAYS)

    def take_ratings(self) -> None:
        """Weigh the ratings that were given against what the games so far have shown.

        Results fix only the differences, so the learned ratings first move to the given scale.
        """
        both = [name for name in self._given if name in self.beliefs]
        if len(both) > 1:
            self.shift(mean(self._given[name][1] - self.belief(name).rating for name in both))
        beliefs = {name: self.belief(name) for name in self._given}
        for name, (player, rating) in self._given.items():
            belief, error = beliefs[name], self.given_error(player)
            if name in self.beliefs:
                spread = belief.variance + error * error
                belief.move((rating - belief.rating) / spread, 1 / spread)
            else:
                self.start_from(belief, player)
        self.beliefs |= beliefs
        self.has_given_ratings = bool(beliefs)

    def shift(self, amount: float) -> None:
        self.centre += amount
        for belief in self.beliefs.values():
            belief.rating += amount

    def forecast(self, first: str, second: str, host: int) -> Chances:
        """The chances, averaged over what is not known about the two ratings."""
        return self.chances(self.belief(first), self.belief(second), host)

    def step(self, days: float) -> float:
        """The standard deviation of a rating's drift in that time."""
        return self.drift * sqrt(days / DAYS_A_YEAR)

    def on_scale(self, rating: float) -> float:
        """A rating as a belief holds it."""
        return rating

    def pass_days(self, days: int) -> None:
        """What time does to all players alike."""

    def start_from(self, belief: B, player: Player) -> None:
        """For a player who is given a rating, and has had no game."""
        error = self.given_error(player)
        belief.variance = error * error

    def given_error(self, player: Player) -> float:
        raise NotImplementedError

    def newcomer(self) -> B:
        raise NotImplementedError

    def aged(self, belief: B, days: int) -> B:
        raise NotImplementedError

    def update(self, first: B, second: B, seen: Observation) -> None:
        raise NotImplementedError

    def chances(self, first: B, second: B, host: int) -> Chances:
        raise NotImplementedError

    def contest(
        self, players: Sequence[Player], hosts: Collection[str], neutral: bool, gap_days: float
    ) -> Contest:
        """Each run draws the ratings, which then drift by `gap_days` before each game."""
        raise NotImplementedError


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return fsum(listed) / len(listed)


def deviation(values: Sequence[float]) -> float:
    centre = mean(values)
    return sqrt(mean((value - centre) * (value - centre) for value in values))


def held(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def averaged(at_nodes: Sequence[Chances]) -> Chances:
    win = draw = loss = 0.0
    for weight, chances in zip(WEIGHTS, at_nodes, strict=True):
        win += weight * chances[0]
        draw += weight * chances[1]
        loss += weight * chances[2]
    return win, draw, loss


def implied_chances(odds: tuple[float, float, float]) -> Chances:
    """What decimal odds say, with the bookmaker's margin removed in proportion."""
    win, draw, loss = 1 / odds[0], 1 / odds[1], 1 / odds[2]
    total = win + draw + loss
    return win / total, draw / total, loss / total

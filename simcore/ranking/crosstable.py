"""The games of an event that is decided on points, and what each was worth."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

from simcore.base import checks
from simcore.base.errors import InputError, quoted
from simcore.base.records import Game, Player
from simcore.models.base import BOTH_LOSE, DRAW, LOSS, WIN
from simcore.referee import Referee

if TYPE_CHECKING:
    from simcore.own.rule import Checked

MOST_POINTS = 1_000
HIGHEST_RATING = 9_999
UNITS = (1, 2, 3, 4, 5, 6, 8, 10, 20, 100)
POINTS_KEY = ("format", "points")


@dataclass
class Scoring:
    """Points for a game as whole numbers: `unit` of them make one real point."""

    win: int
    draw: int
    loss: int
    unit: int

    def earned(self, outcome: int) -> int:
        return self.win if outcome == WIN else self.draw if outcome == DRAW else self.loss

    def most_from(self, games: int) -> int:
        """How far so many games can move a player's points, up or down. Not rule code."""
        return games * max(self.win, -self.loss)


@dataclass
class Unplayed:
    """The rounds of a Swiss in which a player has no opponent. The last list is by player."""

    player: list[int]
    round: list[int]
    points: list[int]
    is_voluntary: list[bool]  # an absence, or a requested bye of less than a win
    rounds: int  # in the event, or so far in real standings
    may_repeat: bool  # two players may have met twice
    # What makes a draw, in opponents' tie-breaks, of each bye after a player's last game.
    adjustment: list[int]


@dataclass
class Crosstable:
    """One entry in each list for each game, but for `played`, which has one for each player."""

    scoring: Scoring
    keeps_goals: bool
    played: list[int]  # games, once all of these are over
    first: list[int]
    second: list[int]
    outcome: list[int]
    first_points: list[int]
    second_points: list[int]
    first_goals: list[int]
    second_goals: list[int]
    earlier: "Crosstable | None" = None  # games of the stage before, which tie-breaks count too
    # These are empty where the format has nothing to say.
    forfeited: list[bool] = field(default_factory=list)
    round: list[int] = field(default_factory=list)
    ratings: list[int] = field(default_factory=list)  # by player, and 0 for the unrated
    unplayed: Unplayed | None = None  # In a Swiss, and only there.
    own_points: "Checked | None" = None  # The user's rule. `scoring` then only bounds it.

    def is_forfeit(self, game: int) -> bool:
        return len(self.forfeited) > 0 and self.forfeited[game]

    def describe(
        self, games: Sequence[Game | None], rounds: Sequence[int], players: Sequence[Player]
    ) -> None:
        """Tell the chess tie-breaks about the first `games`, which are real. Not rule code."""
        forfeits = [bool(game and (game.forfeit or game.result == "0-0")) for game in games]
        if any(forfeits):
            self.forfeited = forfeits + [False] * (len(self.first) - len(games))
        if all(rounds):
            self.round = list(rounds)
        ratings = [round(player.rating or 0) for player in players]
        if any(ratings) and all(0 <= rating <= HIGHEST_RATING for rating in ratings):
            self.ratings = ratings

    def play(self, game: int, referee: Referee, points: list[int]) -> None:
        outcome = referee.play(self.first[game], self.second[game])
        if self.keeps_goals:
            self.first_goals[game], self.second_goals[game] = referee.goals()
        if self.own_points is None:
            self.record(game, outcome, points)
            return
        replay, first, second = referee.replaying(), 0, 0
        self.outcome[game] = outcome
        if replay is None or replay.was_played():
            for_first, for_second = self.scores(game)
            first = self.own_points.of_two(for_first[0], for_first[1])
            second = self.own_points.of_two(for_second[0], for_second[1])
        self.first_points[game], self.second_points[game] = first, second
        points[self.first[game]] += first
        points[self.second[game]] += second

    def scores(self, game: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """What each side scored and conceded. With no goals, a win is 1-0 and a draw 0-0."""
        outcome, first, second = self.outcome[game], self.first_goals[game], self.second_goals[game]
        first += (outcome == WIN) & (first == second)
        second += (outcome == LOSS) & (first == second)
        both_lose = int(outcome == BOTH_LOSE)
        return (first, second + both_lose), (second, first + both_lose)

    def most_points(self) -> int:
        return self.scoring.most_from(max(self.played))

    def erase(self, game: int) -> None:
        """Make a game count for nothing in any tie-break but Buchholz. Not rule code."""
        self.outcome[game] = DRAW
        for figures in (self.first_points, self.second_points, self.first_goals, self.second_goals):
            figures[game] = 0

    def record(self, game: int, outcome: int, points: list[int]) -> None:
        self.outcome[game] = outcome
        self.first_points[game] = self.scoring.earned(outcome)
        self.second_points[game] = self.scoring.earned(WIN - outcome)
        points[self.first[game]] += self.first_points[game]
        points[self.second[game]] += self.second_points[game]


def new_crosstable(
    players: int, first: list[int], second: list[int], scoring: Scoring, keeps_goals: bool
) -> Crosstable:
    played, games = Counter(chain(first, second)), len(first)
    return Crosstable(
        scoring,
        keeps_goals,
        [played[player] for player in range(players)],
        first,
        second,
        outcome=[LOSS] * games,
        first_points=[0] * games,
        second_points=[0] * games,
        first_goals=[0] * games,
        second_goals=[0] * games,
    )


def check_points(points: object) -> tuple[float, float, float]:
    """The `points` key of a format."""
    fix = "Give the points for a win, a draw and a loss, such as [3, 1, 0]."
    if not isinstance(points, list | tuple) or len(points) != 3:
        raise InputError(f"points cannot be {quoted(points)}", fix, key=POINTS_KEY)
    win, draw, loss = (checks.number(POINTS_KEY, p, -MOST_POINTS, MOST_POINTS) for p in points)
    if not win >= draw >= loss or win == loss:
        raise InputError("these points do not fall from a win to a loss", fix, key=POINTS_KEY)
    return win, draw, loss


def new_scoring(points: Sequence[float], deductions: Sequence[float] = ()) -> Scoring:
    """Scoring in the coarsest unit that keeps the points and the deductions whole."""
    for unit in UNITS:
        if all(abs(p * unit - round(p * unit)) < 1e-9 for p in (*points, *deductions)):
            win, draw, loss = (round(p * unit) for p in points)
            return Scoring(win, draw, loss, unit)
    fix = "Use at most two decimal places."
    raise InputError("the points or deductions are too finely divided", fix, key=POINTS_KEY)

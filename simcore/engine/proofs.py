"""What is certain: places that no results in the games left can give a player.

Every win, draw, score, lot and play-off counts as possible, whatever the model thinks of it. A
search that runs out of effort proves nothing, so a verdict is never wrong, and at worst is late.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from simcore.engine.endings import Endings
from simcore.engine.forecast import Forecast
from simcore.engine.position import Verdict
from simcore.engine.resume import Resumed
from simcore.engine.sharing import Load, can_share, fits_evenly
from simcore.formats.round_robin import League
from simcore.models.base import DRAW, LOSS, WIN
from simcore.ranking.chess import Buchholz, Koya
from simcore.referee.record import OPEN
from simcore.scenario import Scenario

# Effort is counted in games looked at, not in seconds, so that every machine proves the same.
POINTS_EFFORT = 60_000
TIEBREAK_EFFORT = 400_000
# With no more games left than this, the search never gives up.
ALWAYS_EXACT = 6
# Beyond this, ties on points are too many to try.
MOST_GAMES_FOR_TIEBREAKS = 60


class Prover:
    """Answers questions about one round-robin of named players. Places count from 1."""

    def __init__(self, scenario: Scenario, spent: Resumed | None = None) -> None:
        """`spent` is the event of a simulation that is over, which saves setting it up again."""
        resumed = spent or Resumed(scenario)
        league = resumed.event
        assert isinstance(league, League), "only a round-robin has games left"
        self._endings = Endings(league)
        self._scoring = league.games.scoring
        self._size = len(league.points_before())
        self._players = range(self._size)
        games, to_come = league.games, self._endings.to_come
        self._pairs = list(zip(games.first, games.second, strict=True))[to_come.start :]
        self._outcomes = [OPEN] * len(to_come)
        for game, meeting in resumed.setup.record.to_come.stated.items():
            if game < len(to_come):
                self._outcomes[game] = meeting.outcome
        self._open = [game for game, outcome in enumerate(self._outcomes) if outcome == OPEN]
        left = Counter(chain.from_iterable(map(self._pairs.__getitem__, self._open)))
        self._left = [left[player] for player in self._players]
        before, meets = league.points_before(), Counter(chain.from_iterable(self._pairs))
        self._least = [before[p] + meets[p] * self._scoring.loss for p in self._players]
        self._most = [before[p] + meets[p] * self._scoring.win for p in self._players]
        for game, outcome in enumerate(self._outcomes):
            if outcome != OPEN:
                self._settle(game, outcome, self._least, self._most)
        self._all_games_count = any(
            isinstance(tiebreak, Buchholz | Koya) for tiebreak in league.tiebreaks.listed
        )
        # The places that some run has given each player, and those that are disproved.
        self._reached: list[set[int]] = [set() for _ in self._players]
        self._ruled_out: list[set[int]] = [set() for _ in self._players]
        self._answers: dict[tuple[int, int, int], bool] = {}

    @property
    def games_left(self) -> int:
        """Not counting those that a what-if has fixed."""
        return len(self._open)

    def learn_from(self, forecast: Forecast) -> None:
        """A place that some run gave is possible, which saves searching for it."""
        for reached, player in zip(self._reached, forecast.players, strict=True):
            reached.update(place for place, share in enumerate(player.places, 1) if share > 0)

    def verdict(self, player: int, first: int = 1, last: int = 1) -> Verdict | None:
        """Whether the player is sure of a place from `first` to `last`, or sure of none."""
        if not self.may_finish(player, first, last):
            return "out"
        outside = ((1, first - 1), (last + 1, self._size))
        return None if any(self.may_finish(player, *band) for band in outside) else "clinched"

    def places_left(self, player: int) -> list[int]:
        """Each place not yet ruled out. Only near the end does this search for more."""
        best, worst = self._limits(player, self._least, self._most)
        places = [p for p in range(best, worst + 1) if p not in self._ruled_out[player]]
        if self.games_left > max(self._size // 2, ALWAYS_EXACT):
            return places
        return [place for place in places if self.may_finish(player, place, place)]

    def may_finish(self, player: int, first: int, last: int) -> bool:
        """False only if it is proven that the player cannot take or share one of these places."""
        band = set(range(first, last + 1))
        if band & self._reached[player] or band <= self._ruled_out[player]:
            return not band <= self._ruled_out[player]
        if (player, first, last) not in self._answers:
            self._answers[player, first, last] = self._search(player, first, last)
        if not self._answers[player, first, last]:
            self._ruled_out[player] |= band
        return self._answers[player, first, last]

    def _search(self, player: int, first: int, last: int) -> bool:
        best, worst = self._limits(player, self._least, self._most)
        if best > last or worst < first:
            return False
        on_points = (self._can_rise(player, last), self._can_fall(player, first))
        if False in on_points:
            return False
        if self.games_left > ALWAYS_EXACT and (
            None in on_points or self.games_left > MOST_GAMES_FOR_TIEBREAKS
        ):
            return True
        return self._with_tiebreaks(player, first, last)

    def _can_rise(self, player: int, place: int) -> bool | None:
        """On points: the player wins every game, and every tie."""
        room = [self._most[player] - least for least in self._least]
        drawn = self._scoring.draw - self._scoring.loss
        return self._can_share(player, room, drawn, allowed=place - 1)

    def _can_fall(self, player: int, place: int) -> bool | None:
        """The same upside down, where what is shared out is the points that rivals drop."""
        room = [most - self._least[player] for most in self._most]
        dropped = self._scoring.win - self._scoring.draw
        return self._can_share(player, room, dropped, allowed=self._size - place)

    def _can_share(self, player: int, room: list[int], each: int, allowed: int) -> bool | None:
        if allowed >= self._size - 1:
            return True
        load = Load(self._scoring.win - self._scoring.loss, each)
        if self.games_left - self._left[player] + self._size > POINTS_EFFORT:
            return None
        if self.games_left > MOST_GAMES_FOR_TIEBREAKS:
            left = [0 if other == player else self._left[other] for other in self._players]
            if fits_evenly(left, room, load, allowed):
                return True
        games = [self._pairs[game] for game in self._open if player not in self._pairs[game]]
        return can_share(games, room, load, allowed, POINTS_EFFORT)

    def _with_tiebreaks(self, player: int, first: int, last: int) -> bool:
        """Try the outcomes of the games left, and rank each ending that points leave in doubt."""
        effort = TIEBREAK_EFFORT
        waiting = [(self._outcomes, self._least, self._most)]
        while waiting:
            outcomes, least, most = waiting.pop()
            best, worst = self._limits(player, least, most)
            if best > last or worst < first:
                continue
            if (first <= best and worst <= last) or (effort < 0 and self.games_left > ALWAYS_EXACT):
                return True
            effort -= 2 * (self._size + len(outcomes))
            rivals = [least[p] <= most[player] and most[p] >= least[player] for p in self._players]
            game = self._next_game(player, outcomes, rivals)
            if game is None:
                effort -= 2 * len(self._endings.league.rounds)
                ending = [DRAW if outcome == OPEN else outcome for outcome in outcomes]
                if any(first <= place <= last for place in self._endings.places(player, ending)):
                    return True
                continue
            for outcome in self._worth_trying(player, game, (first, last), rivals):
                branch = (list(outcomes), list(least), list(most))
                branch[0][game] = outcome
                self._settle(game, outcome, branch[1], branch[2])
                waiting.append(branch)
        return False

    def _next_game(self, player: int, outcomes: Sequence[int], rivals: list[bool]) -> int | None:
        """The player's own games first, then those of rivals. The rest may not matter at all."""
        weight = [3 if other == player else int(rivals[other]) for other in self._players]
        bearing = {
            game: sum(weight[side] for side in self._pairs[game])
            for game in self._open
            if outcomes[game] == OPEN
        }
        game = max(bearing, key=bearing.__getitem__, default=None)
        return game if game is not None and (bearing[game] or self._all_games_count) else None

    def _worth_trying(
        self, player: int, game: int, band: tuple[int, int], rivals: list[bool]
    ) -> Iterator[int]:
        """The most promising last. More points for the player can never mean a lower place."""
        first, second = self._pairs[game]
        rising, falling = band[0] == 1, band[1] == self._size
        if player in (first, second) and (rising or falling):
            wanted = self._scoring.win if rising else self._scoring.loss
            for outcome in (DRAW, WIN, LOSS):
                if self._scoring.earned(outcome if player == first else WIN - outcome) == wanted:
                    yield outcome
        elif rivals[first] != rivals[second]:
            yield from (WIN, DRAW, LOSS) if rivals[first] == rising else (LOSS, DRAW, WIN)
        else:
            first_leads = self._least[first] > self._least[second]
            yield from (WIN, DRAW, LOSS) if first_leads else (LOSS, DRAW, WIN)

    def _limits(self, player: int, least: Sequence[int], most: Sequence[int]) -> tuple[int, int]:
        """The best and the worst place, from the points that each player can still end with."""
        above = sum(points > most[player] for points in least)
        below = sum(points < least[player] for points in most)
        return above + 1, self._size - below

    def _settle(self, game: int, outcome: int, least: list[int], most: list[int]) -> None:
        for player, own in zip(self._pairs[game], (outcome, WIN - outcome), strict=True):
            least[player] += self._scoring.earned(own) - self._scoring.loss
            most[player] += self._scoring.earned(own) - self._scoring.win

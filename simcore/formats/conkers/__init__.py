"""A season of conkers, after Ian E Currah's Conker Season Simulator (2003)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from simcore.base.errors import InputError, names_code, quoted
from simcore.base.limits import MAX_GAMES
from simcore.base.settings import IMPLIED
from simcore.formats.base import Format, Setup, SteppedEvent
from simcore.formats.conkers.club import Club, new_club
from simcore.models.base import LOSS, WIN
from simcore.ranking.table import new_table
from simcore.referee import Referee

if TYPE_CHECKING:
    from simcore.own.rule import Checked

# Two win rates that differ do so by over 1 / MAX_GAMES², which is more than 1 / RATE_SCALE².
RATE_SCALE = 1 << 21


@dataclass
class Season(SteppedEvent):
    """Pairs are drawn at random. The table's points are the conkers' scores."""

    games: int
    takes: int  # per cent
    loser_keeps: bool
    champion: str
    keeps_records: bool  # of wins and games, which most seasons can do without
    club: Club
    wins: list[int]
    played: list[int]
    win_rate: list[list[int]]
    gain: "Checked | None"  # the user's own rule, in place of `takes`

    def steps(self) -> int:
        return self.games

    def step(self, step: int, referee: Referee) -> None:
        if referee.has_pairing():
            first, second = self.arranged(step, referee)
        else:
            first, second = self.pick(step, referee)
        self.contest(first, second, referee)

    def arranged(self, game: int, referee: Referee) -> tuple[int, int]:
        """The pair that the real season gives. Nobody leaves the club before their game."""
        self.club.reach(game, referee, may_leave=False)
        return referee.pairing()

    def pick(self, game: int, referee: Referee) -> tuple[int, int]:
        """Two of the members who are still playing."""
        self.club.reach(game, referee)
        return self.club.pair(referee.dice)

    def contest(self, first: int, second: int, referee: Referee) -> int:
        outcome = referee.play(first, second)
        self.record(first, second, outcome)
        return outcome

    def record(self, first: int, second: int, outcome: int) -> None:
        score = self.table.points
        if self.gain is None:
            score[first], score[second] = (
                self.new_score(score[first], score[second], outcome),
                self.new_score(score[second], score[first], WIN - outcome),
            )
        elif (outcome == WIN) | (outcome == LOSS):
            won, one, other = outcome == WIN, score[first], score[second]
            winner, loser = (one if won else other), (other if won else one)
            gain = self.gain.of_two(winner, loser)
            left = loser - max(0, min(gain - 1, loser)) if self.loser_keeps else 0
            score[first], score[second] = (
                (winner + gain if won else left),
                (left if won else winner + gain),
            )
        if self.keeps_records:
            self.wins[first] += outcome == WIN
            self.wins[second] += outcome == LOSS
            self.played[first] += 1
            self.played[second] += 1

    def new_score(self, own: int, opponents: int, outcome: int) -> int:
        """The winner gains one, and a share of the loser's score: in full, 3 beats 5 gives 9."""
        if outcome == WIN:
            return own + 1 + self.taken_from(opponents)
        if outcome == LOSS:
            return own - self.taken_from(own) if self.loser_keeps else 0
        return own

    def taken_from(self, score: int) -> int:
        return score if self.takes == 100 else score * self.takes // 100

    def start(self, referee: Referee) -> None:
        for member in range(len(self.wins)):
            self.table.points[member] = 0
            if self.keeps_records:
                self.wins[member], self.played[member] = 0, 0
        self.club.open(referee.dice)

    def carried(self) -> list[list[int]]:
        return [self.table.points, *([self.wins, self.played] if self.keeps_records else [])]

    def finish(self, referee: Referee) -> None:
        if self.champion == "score":
            self.club.rank(self.table, self.table.points)
        elif self.champion == "wins":
            self.club.rank(self.table, self.wins)
        else:
            self.rank_by_win_rate()

    def rank_by_win_rate(self) -> None:
        """Keys are whole numbers, so a rate is split into its first digits and its next."""
        first_digits, next_digits = self.win_rate
        for member in range(len(self.wins)):
            rate = self.wins[member] / max(self.played[member], 1) * RATE_SCALE
            first_digits[member], next_digits[member] = (
                int(rate),
                int((rate - int(rate)) * RATE_SCALE),
            )
        self.club.rank(self.table, first_digits)
        self.table.separate(next_digits)
        self.table.note_tie_for_first()
        self.table.credit(None)


@dataclass
class EachPlaysAll(Season):
    """Every ordered pair meets once in each round.

    The real games come first, one to a step. Each round that they leave unfinished is a step.
    """

    shuffled: bool
    order: list[int]  # of the pairs in a round
    arranged_games: int
    rounds_done: list[int]  # by each pair, in those games
    first_round: int

    def steps(self) -> int:
        return self.arranged_games + self.games // len(self.order) - self.first_round

    def step(self, step: int, referee: Referee) -> None:
        if self.arranged_games > 0 and step < self.arranged_games:
            if referee.has_pairing():
                first, second = self.arranged(step, referee)
                self.contest(first, second, referee)
        else:
            number = self.first_round + step - self.arranged_games
            referee.announce("round", number + 1)
            self.play_round(number * len(self.order), referee)

    def play_round(self, games_so_far: int, referee: Referee) -> None:
        for pair in range(len(self.order)):
            self.order[pair] = pair
        if self.shuffled:
            referee.dice.shuffle(self.order, len(self.order))
        opponents, number = len(self.wins) - 1, games_so_far // len(self.order)
        for game, pair in enumerate(self.order):
            if self.arranged_games > 0 and self.rounds_done[pair] > number:
                continue
            self.club.reach(games_so_far + game, referee)
            first, second = pair // opponents, pair % opponents
            second += second >= first
            if self.club.has(first) and self.club.has(second):
                self.contest(first, second, referee)


@dataclass(frozen=True)
class Conkers(Format):
    """The winner of each game gains one, and `takes` per cent of the loser's score."""

    kind: ClassVar[str] = "conkers"

    games: int = 200
    takes: int | Callable[[int, int], int] = 100
    loser: str = IMPLIED
    pairing: str = "random"
    rounds: int = 1
    order: str = "shuffled"
    champion: str = "score"
    drift: float = 0.0
    dropout: float = 0.0
    keenness: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_whole("games", 0, MAX_GAMES)
        if names_code(self.takes):
            from simcore.own import kinds

            self._set("takes", rule := kinds.own_rule(self.takes, ("format", "takes")))
            self._set("_gain", kinds.gain(rule))
        else:
            self._check_whole("takes", 0, 100)
        self._imply(loser="keeps" if self.takes in range(1, 100) else "resets")
        self._check_choice("loser", ("keeps", "resets"))
        self._check_choice("pairing", ("random", "each-plays-all"))
        self._check_whole("rounds", 0, MAX_GAMES)
        self._check_choice("order", ("shuffled", "fixed"))
        self._check_choice("champion", ("score", "wins", "win-rate"))
        self._check_number("drift", 0, 10)
        self._check_number("dropout", 0, 0.99)
        self._check_number("keenness", 0, 100)
        if self.keenness and self.pairing != "random":
            cause = "nobody can play more often when each plays all"
            raise self._refuse("keenness", cause, 'Set keenness = 0, or pairing = "random".')

    def changes_ratings(self) -> bool:
        return self.drift > 0

    def event(self, setup: Setup, keeps_records: bool = False) -> Season:
        played = len(setup.games_in_order())
        if setup.purpose == "standings":
            return self._season(setup, played, Club(setup.size), keeps_records=True)
        games = self._length(setup)
        if played > games:
            cause = f"the results hold {played:,} games, but the season has {games:,}"
            key = "games" if self.pairing == "random" else "rounds"
            raise self._refuse(key, cause, f"Raise {key}.")
        club = new_club(setup.size, games, self.drift, self.dropout, self.keenness)
        season = self._season(setup, games, club, keeps_records or self.champion != "score")
        if self.pairing == "random":
            return season
        rounds_done = self._rounds_done(setup)
        return EachPlaysAll(
            **vars(season),
            shuffled=self.order == "shuffled",
            order=list(range(len(rounds_done))),
            arranged_games=sum(rounds_done),
            rounds_done=rounds_done,
            first_round=min(rounds_done),
        )

    def _length(self, setup: Setup) -> int:
        if self.pairing == "random":
            if self.rounds != Conkers.rounds:
                setup.notes.append("With random pairing, games sets the length, and not rounds.")
            return self.games
        games = self.rounds * setup.size * (setup.size - 1)
        self._check_games(games, "rounds")
        if self.games not in (games, Conkers.games):
            setup.notes.append("When each plays all, rounds sets the length, and not games.")
        return games

    def _season(self, setup: Setup, games: int, club: Club, keeps_records: bool) -> Season:
        return Season(
            new_table(setup.size),
            games,
            self.takes if isinstance(self.takes, int) else 0,
            loser_keeps=self.loser == "keeps",
            champion=self.champion,
            keeps_records=keeps_records,
            club=club,
            wins=[0] * setup.size,
            played=[0] * setup.size,
            win_rate=[[0] * setup.size, [0] * setup.size],
            gain=vars(self).get("_gain"),
        )

    def _rounds_done(self, setup: Setup) -> list[int]:
        """Two members meet twice in a round, and a result may name either of them first."""
        done = [0] * (setup.size * (setup.size - 1))
        for meeting in setup.record.meetings.values():
            ways = (meeting[:2], meeting[1::-1])
            pair = min((a * (setup.size - 1) + b - (b > a) for a, b in ways), key=done.__getitem__)
            done[pair] += 1
            if done[pair] > self.rounds:
                names = " and ".join(quoted(setup.names[player]) for player in meeting.pair)
                cause = f"{names} meet more than twice a round, and rounds = {self.rounds}"
                place = meeting.game.place if meeting.game else None
                raise InputError(cause, "Raise rounds.", place, ("format", "rounds"))
        return done

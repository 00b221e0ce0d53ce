"""The rule code of a Swiss."""

from dataclasses import dataclass

from simcore.formats.base import Setup, SteppedEvent
from simcore.formats.base.event import Board, Race
from simcore.pairing.swiss import Arbiter
from simcore.ranking.crosstable import Crosstable, Scoring
from simcore.ranking.tiebreaks import Tiebreaks
from simcore.referee import Referee
from simcore.wasm.subset import Tally

REPEATS, RUNS_WITH_REPEATS = 0, 1


@dataclass
class Calendar:
    """The rounds that are still to pair. Who is absent from each is known beforehand."""

    first_game: list[int]  # the place of each round's first board among the games
    bye_slot: list[int]  # and of its allocated bye among the unplayed rounds
    bye_points: int
    booked: list[list[int]]  # what each absent player scores; empty if nobody does


@dataclass
class SwissEvent(SteppedEvent):
    """Each game that the real event has paired is a step, and so is each round after those."""

    rounds: int
    games: Crosstable  # the real results, then the games already paired, then the rest
    tiebreaks: Tiebreaks
    arbiter: Arbiter
    calendar: Calendar
    forced: Tally
    rounds_paired: int
    games_before: int
    paired_in: list[int]  # the round of each game that the real event has paired
    # What each real game's two sides score beyond its result; empty if none does.
    rulings: list[list[int]]
    resting: list[int]  # who has a bye in a round of those that is not over
    bye_points: list[int]
    least_in_a_round: int
    ends_in_lots: bool
    boards: dict[tuple[int, int], Board]

    def steps(self) -> int:
        return len(self.paired_in) + self.rounds - self.rounds_paired

    def most_points(self) -> int:
        a_round = max(self.games.scoring.most_from(1), abs(self.calendar.bye_points))
        return max(map(abs, self.bye_points)) + a_round * self.rounds

    def start(self, referee: Referee) -> None:
        self.table.points[:] = self.bye_points
        self.arbiter.open()

    def step(self, step: int, referee: Referee) -> None:
        paired = len(self.paired_in)
        if paired > 0 and step < paired:
            referee.announce("round", self.paired_in[step])
            if referee.keeps_notes() and step == paired - 1:
                for player in self.resting:
                    referee.remark("bye", player, 0)
            self.games.play(step, referee, self.table.points)
            if len(self.rulings) > 0 and step < len(self.rulings):
                self.apply_ruling(step)
        elif self.rounds > self.rounds_paired:
            if step == paired:
                self.arbiter.seed(referee)
            referee.announce("round", self.rounds_paired + step - paired + 1)
            self.play_round(step - paired, referee)

    def finish(self, referee: Referee) -> None:
        self.forced.add(REPEATS, self.arbiter.repeats)
        self.forced.add(RUNS_WITH_REPEATS, int(self.arbiter.repeats > 0))
        if self.ends_in_lots and self.rounds == self.rounds_paired:
            self.arbiter.seed(referee)  # The dice reach the lots as they do after any round.
        self.table.rank_by(self.table.points)
        self.tiebreaks.apply(self.games, self.table, referee.dice)

    def apply_ruling(self, game: int) -> None:
        games, points = self.games, self.table.points
        games.first_points[game] += self.rulings[game][0]
        games.second_points[game] += self.rulings[game][1]
        points[games.first[game]] += self.rulings[game][0]
        points[games.second[game]] += self.rulings[game][1]

    def play_round(self, turn: int, referee: Referee) -> None:
        arbiter, calendar, points = self.arbiter, self.calendar, self.table.points
        arbiter.pair(turn, points, referee)
        for board in range(arbiter.present // 2):
            game = calendar.first_game[turn] + board
            self.games.first[game] = arbiter.white[board]
            self.games.second[game] = arbiter.black[board]
            self.games.play(game, referee, points)
        unplayed = self.games.unplayed
        if unplayed is not None and len(unplayed.player) > 0 and arbiter.present % 2 == 1:
            points[arbiter.resting] += calendar.bye_points
            unplayed.player[calendar.bye_slot[turn]] = arbiter.resting
        if len(calendar.booked) > 0:
            for player in range(len(points)):
                points[player] += calendar.booked[turn][player]

    def score_in(self, scoring: Scoring) -> None:
        """Count the same points in a finer unit, before any game is played. Not rule code."""
        scale, unplayed = scoring.unit // self.table.unit, self.games.unplayed
        assert unplayed
        self.games.scoring, self.table.unit = scoring, scoring.unit
        self.calendar.bye_points *= scale
        self.least_in_a_round *= scale
        rows = [self.bye_points, unplayed.points, unplayed.adjustment]
        for row in (*rows, *self.rulings, *self.calendar.booked):
            row[:] = [points * scale for points in row]

    def sum_up_real_games(self) -> None:
        self.tiebreaks.sum_up(self.games_before, self.games, self.table)

    def bands(self) -> dict[int, int] | None:
        return dict.fromkeys(range(len(self.bye_points)), 1) if self.ends_in_lots else None

    def tiebreak_values(self) -> dict[str, list[float | None]]:
        return self.tiebreaks.values(self.games, self.table)

    def board(self, first: int, second: int) -> Board | None:
        return self.boards.get((first, second))

    def waits_for_round(self, stage: str | None) -> bool:
        return True

    def points_races(self) -> list[Race]:
        games, scoring, players = self.games, self.games.scoring, range(len(self.bye_points))
        waiting = range(self.games_before, len(self.paired_in))
        pairs = [(games.first[game], games.second[game]) for game in waiting]
        worth = (scoring.win, scoring.draw, self.least_in_a_round)
        return [Race(players, 1, self.table.points, pairs, self.rounds - self.rounds_paired, worth)]

    def notes_so_far(self, setup: Setup) -> list[str]:
        is_level = setup.purpose == "standings" and self.table.ties()
        return ["Players whom no listed tie-break parts share a rank."] if is_level else []

    def forced_repeats(self, runs: int) -> float:
        return self.forced.counts[REPEATS] / runs

    def notes(self, runs: int) -> list[str]:
        repeats, spoilt = self.forced.counts
        if not repeats:
            return []
        what = "1 forced repeat" if repeats == 1 else f"{repeats:,} forced repeats"
        where = f" in {spoilt:,} of the {runs:,} runs" if runs > 1 else ""
        return [f"{what}{where}: some rounds could not be paired without players meeting again."]

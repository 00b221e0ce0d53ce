"""What a format is given: the players, the model, and the real event so far."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from simcore.base.errors import InputError, quoted, suggest
from simcore.base.notes import Note
from simcore.base.records import Game, Player
from simcore.models.base import Contest, Model, NoContest, host_among
from simcore.models.lineup import Lineup, line_up
from simcore.referee import what_if
from simcore.referee.record import Meeting, Meetings, Record, played_meeting

if TYPE_CHECKING:
    from simcore.models.learning.evidence import Evidence
    from simcore.models.learning.filter import Filter

# Only a forecast simulates games, and so needs ratings. Standings have no games to come.
Purpose = Literal["forecast", "standings", "next"]


@dataclass
class Setup:
    """Rules know players by their numbers: their places in `players`."""

    players: Sequence[Player]
    model: Model
    results: Sequence[Game] = ()
    through_round: int | None = None
    play_off: Sequence[Game] = ()  # games marked as such, which `results` leaves out
    anonymous: bool = False  # the field is drawn afresh for each run
    changing: bool = False  # the rules change ratings during a run
    counted: list[Game] = field(default_factory=list)  # the real games, once they are replayed
    notes: list[str] = field(default_factory=list)  # whatever the user should know
    _: KW_ONLY
    through_date: datetime.date | None = None
    what_ifs: Sequence[Mapping[str, Any]] = ()
    cancelled: Sequence[Game] = ()  # which `results` leaves out too
    hosts: Sequence[str] = ()
    purpose: Purpose = "forecast"
    history: Sequence[Game] = ()
    neutral: bool = False
    home_model: Model | None = None  # with the home advantage that a neutral event takes away
    is_season: bool = False
    # The results are first tried against the draw that the format's own rules make. If they do
    # not fit, they are tried with this false, and a format may then read the draw from them.
    own_draw: bool = True
    # Told how far a slow pairing has got: so many players of so many.
    progress: Callable[[int, int], None] = lambda done, total: None

    @property
    def size(self) -> int:
        return len(self.players)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def simulates(self) -> bool:
        return self.purpose == "forecast"

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {player.name: number for number, player in enumerate(self.players)}

    def number(self, name: str, key: str) -> int:
        """For a name that a key of the format gives."""
        if self.anonymous:
            cause = f"{key} names players, but the field is drawn"
            raise InputError(cause, "Give [players] in place of [field].", key=("format", key))
        if name not in self.numbers:
            cause = f"{key} names {quoted(name)}, who is not one of the players"
            raise InputError(cause, suggest(name, self.numbers), key=("format", key))
        return self.numbers[name]

    def check_all_named(self, names: Iterable[str], key: str) -> None:
        """For a key of the format that has to find a place for everyone."""
        named = set(names)
        for player in self.players:
            if player.name not in named:
                cause = f"{quoted(player.name)} is one of the players, but is not in {key}"
                fix = "Add them there, or take them off the list of players."
                raise InputError(cause, fix, key=("format", key))

    @cached_property
    def contest(self) -> Contest:
        """In a forecast, this refuses a player who has no rating."""
        if not self.simulates:
            return NoContest(self._listed_lineup())
        self.notes += [*self.model.cautions(self.players), *self.history_notes()]
        if self.learns:
            gap = self.evidence.gap_days
            return self.learned.contest(self.players, self.hosts, self.neutral, gap)
        known = [game for game in self.results if self.is_known(game)]
        return self.model.contest(self.players, known, self.anonymous, self.changing, self.hosts)

    @property
    def own_model(self) -> Model:
        return self.home_model or self.model

    @property
    def learns(self) -> bool:
        is_asked = bool(self.history) if self.model.learn is None else self.model.learn
        return is_asked and not self.anonymous

    @cached_property
    def evidence(self) -> "Evidence":
        # A browser loads the code for learning only when a scenario needs it.
        from simcore.models.learning.evidence import gather

        def host_of(game: Game) -> int:
            neutral = self.neutral or game.neutral
            return host_among(game.first, game.second or "", self.hosts, neutral)

        # A chess play-off is another kind of game, but a football one is not.
        games = [*self.results, *(self.play_off if self.model.has_goals else ())]
        history = self.history if self.learns else ()
        return gather(history, games, self.is_known, self.through_date, host_of)

    @cached_property
    def learned(self) -> "Filter[Any]":
        from simcore.models.learning.learner import learn

        return learn(self.own_model, self.players, self.evidence, self.is_season)

    def history_notes(self) -> list[str]:
        if not self.history:
            return []
        if not self.learns:
            return ["The history is not used, since the model has learn = false."]
        from simcore.models.learning.learner import newcomer_notes

        return [*self.evidence.notes, *newcomer_notes(self.players, self.history)]

    @cached_property
    def seeds(self) -> Lineup:
        """The seeding before the event began, which neither its results nor its grounds move."""
        if self.learns and self.history and any(p.rating is None for p in self.players):
            return self._listed_lineup(self._rated_by_history())
        is_fitted = self.learns or self.hosts or (self.model.has_goals and self.results)
        return self._listed_lineup() if self.simulates and is_fitted else self.contest.lineup

    def _rated_by_history(self) -> list[Player]:
        from simcore.models.learning.learner import learn

        before = learn(self.own_model, self.players, self.evidence.before_event(), self.is_season)
        pairs = zip(self.players, before.rated(self.players), strict=True)
        return [learned if given.rating is None else given for given, learned in pairs]

    def _listed_lineup(self, players: Sequence[Player] = ()) -> Lineup:
        unrated = self.model.typical_rating if self.model.has_goals else float("-inf")
        ratings = [unrated if p.rating is None else p.rating for p in players or self.players]
        return line_up(self.model, ratings)

    def sides(self, game: Game) -> tuple[int, int]:
        assert game.second is not None, "a bye has one side"
        return self.numbers[game.first], self.numbers[game.second]

    def is_known(self, game: Game) -> bool:
        """Whether the game has a result that `through_round` and `through_date` let us use."""
        if game.result is None:
            return False
        if self.through_round is None and self.through_date is None:
            return True
        if self.through_round is not None and game.round is None:
            cause = "through_round needs every result's round, and this game has none"
            raise InputError(cause, "Add the rounds, or leave through_round out.", game.place)
        if self.through_date is not None and game.date is None and game.second is not None:
            cause = "through_date needs every result's date, and this game has none"
            raise InputError(cause, "Add the dates, or leave through_date out.", game.place)
        return not self._is_later(game)

    def _is_later(self, game: Game) -> bool:
        if self.through_round is not None and (game.round or 0) > self.through_round:
            return True
        return bool(self.through_date and game.date and game.date > self.through_date)

    def paired_games(self) -> list[Game]:
        """The results as they stood: the known games, and those that were waiting to be played.

        A later round's pairings are left out, since they give away the results before them.
        """
        if self.through_round is None and self.through_date is None:
            return list(self.results)
        games = [game for game in self.results if game.second]
        begun = {(game.stage, game.round) for game in games if self.is_known(game)} - {(None, None)}
        is_cut = any(game.result and not self.is_known(game) for game in games)

        def was_paired(game: Game) -> bool:
            if self.through_round is not None and (game.round is None or self._is_later(game)):
                return self.through_date is not None and (game.stage, game.round) in begun
            return self.through_date is None or not is_cut or (game.stage, game.round) in begun

        return [
            game
            for game in self.results
            if was_paired(game) or (game.second and self.is_known(game))
        ]

    def never_played(self, listed: Iterable[Game], cycles: int) -> list[Game]:
        """The cancelled games of an all-play-all, but for any that `listed` has again."""
        met = Counter(frozenset(self.sides(game)) for game in (listed if self.cancelled else ()))
        games = []
        for game in self.cancelled:
            met[pair := frozenset(self.sides(game))] += 1
            games += [game] if met[pair] <= cycles and not game.playoff else []
        return games

    def games_in_order(self) -> list[Game]:
        """The known games in order of play, for a format in which that order matters."""
        known = [game for game in self.results if game.second and self.is_known(game)]
        unplaced = [game for game in known if game.round is None]
        if 0 < len(unplaced) < len(known) and not all(game.date for game in known):
            fix = "Give every game a round, or none."
            raise InputError("this game has no round, but others do", fix, unplaced[0].place)
        return in_order_of_play(known)

    @cached_property
    def record(self) -> Record:
        """What the referee is to hold. A format with fixtures sets one that it has sorted."""
        return self.record_in(in_order_of_play)

    def record_in(self, order: Callable[[Sequence[Game]], list[Game]]) -> Record:
        games = self.paired_games()
        played = [game for game in games if game.second and self.is_known(game)]
        to_come = [game for game in games if game.second and not self.is_known(game)]
        byes = [game for game in games if game.second is None]
        return self.new_record(order(played), listed=order(to_come), byes=byes)

    def meeting(self, game: Game) -> Meeting:
        """The game as one to come, whatever its result."""
        return Meeting(*self.sides(game), game.round, game)

    def new_record(
        self,
        played: Iterable[Game],
        fixtures: Sequence[Meeting] = (),
        listed: Iterable[Game] = (),
        byes: Iterable[Game] = (),
        is_complete: bool = False,
    ) -> Record:
        """The rules will play the `fixtures`, and are expected to come to the `listed` games and
        the `byes`. If the fixtures are complete, a what-if has to be about one of them.
        """
        real = [played_meeting(*self.sides(game), game) for game in played]
        rests = [(self.numbers[bye.first], bye) for bye in byes]
        if self.purpose == "standings":
            return Record(real, byes=rests)
        to_come = Meetings.of(fixtures) + map(self.meeting, listed)
        others = self._suppose(to_come) if self.simulates and self.what_ifs else []
        if others and is_complete:
            raise what_if.no_such_game(others[0], self.names)
        return Record(real, to_come, len(fixtures), others, rests)

    def _suppose(self, to_come: Meetings) -> list[Meeting]:
        """Fix the outcomes that what-ifs give, and return those that are about no such game."""
        if self.anonymous:
            raise InputError("a drawn field has no named games", "Name players.", key=what_if.KEY)
        supposed = [what_if.supposed_meeting(game, self.numbers) for game in self.what_ifs]
        others = []
        for meeting, at in zip(supposed, what_if.match_what_ifs(supposed, to_come), strict=True):
            if at is None:
                others.append(meeting)
            else:
                fixture = to_come[at]
                to_come.stated[at] = fixture._replace(outcome=meeting.outcome_for(fixture.first))
        fixed = f"{len(supposed)} games to come are" if supposed[1:] else "one game to come is"
        self.notes.append(Note(f"What if: {fixed} fixed.", "what-if"))
        return others


def in_order_of_play(games: Sequence[Game]) -> list[Game]:
    """By date and by round, as far as all the games have them, and then as listed."""
    ordered = list(games)
    if all(game.round is not None for game in games):
        ordered.sort(key=lambda game: game.round or 0)
    if all(game.date for game in games):
        ordered.sort(key=lambda game: game.date or datetime.date.min)
    return ordered


def in_order_of_stages(games: Sequence[Game]) -> list[Game]:
    """The same, but round numbers are no guide where a later stage begins them again."""
    opponents = defaultdict(set)
    for game in games:
        opponents[game.first, game.round].add(game.second)
        opponents[game.second or "", game.round].add(game.first)
    begins_again = any(len(met) > 1 for (name, _), met in opponents.items() if name)
    is_dated = all(game.date for game in games)
    return list(games) if begins_again and not is_dated else in_order_of_play(games)

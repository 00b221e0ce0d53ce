"""A ranked table: of real results, or of one simulated event."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from simcore.base.errors import located
from simcore.base.figures import exact
from simcore.base.printable import OPTIONAL, Printable, TextTable
from simcore.base.records import Game
from simcore.base.wording import ordinal
from simcore.engine.position import Position
from simcore.engine.replay import replay
from simcore.formats.base import Event
from simcore.ranking.tiebreaks import in_units
from simcore.scenario import Scenario, check_scenario


@dataclass(frozen=True)
class Standing:
    """`decided_by` is the tie-break that put this player above the next, if one did.

    Where players go out along the way, `proven` is "out" for those who have, and "clinched" for a
    champion or a qualifier. Those who are still in share the top rank.
    """

    rank: int
    name: str
    points: float
    played: int
    decided_by: str | None
    wins: int
    draws: int
    losses: int
    tiebreaks: Mapping[str, float | None] = field(hash=False)
    goals_for: int | None = field(default=None, metadata=OPTIONAL)
    goals_against: int | None = field(default=None, metadata=OPTIONAL)
    group: str | None = field(default=None, metadata=OPTIONAL)
    group_rank: int | None = field(default=None, metadata=OPTIONAL)
    proven: str | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True)
class Standings(Printable):
    title: str | None
    table: tuple[Standing, ...]
    notes: tuple[str, ...]

    def text_tables(self) -> list[TextTable]:
        return [text_table(self.title or "Standings", self.table, self.notes)]


def standings(scenario: Scenario) -> Standings:
    """Rank the results so far. This needs no ratings, and draws no lots."""
    check_scenario(scenario)
    if scenario.format.takes_results:
        with located(scenario.places):
            setup = scenario.setup()
            event = scenario.format.so_far(setup)  # type: ignore[attr-defined]
        table = ranked_rows(event, setup.names, setup.counted)
        return Standings(scenario.title, table, tuple(setup.notes))
    return standings_at(replay(scenario, "standings"), scenario)


def standings_at(position: Position, scenario: Scenario) -> Standings:
    setup, event = position.setup, position.event
    if not position.is_over:
        event.table.points[:] = position.points
        event.table.rank_by([-n for n in position.above] if event.eliminates else position.points)
        ranks = event.ranks_so_far(position.referee)
        event.table.separate([-ranks.get(player, 0) for player in range(setup.size)])
    slots = [slot for slot in position.referee.slots if event.counts_in_table(slot.stage)]
    games = [position.referee.meetings[s.line].game for s in slots if s.line is not None]
    rows = ranked_rows(event, setup.names, filter(None, games))
    if event.eliminates:
        verdicts = position.verdicts(max(scenario.format.qualifiers(), 1))
        groups = event.group_ranks(position.referee)

        def completed(row: Standing) -> Standing:
            player = setup.numbers[row.name]
            group, rank = groups.get(player, (None, None))
            return replace(row, group=group, group_rank=rank, proven=verdicts.get(player))

        in_order = sorted(
            map(completed, rows), key=lambda r: (r.rank, r.group or "", r.group_rank or 0)
        )
        rows = tuple(in_order)
    return Standings(scenario.title, rows, tuple(setup.notes))


def ranked_rows(event: Event, names: Sequence[str], games: Iterable[Game]) -> tuple[Standing, ...]:
    """The event's table, best first. Those who share a rank are listed by name."""
    table, values, record = event.table, event.tiebreak_values(), _records(games)
    has_goals = any(what == "for" for _, what in record)
    order = sorted(range(len(names)), key=lambda p: (table.above[p], names[p].casefold(), names[p]))
    rows = []
    for place, player in enumerate(order, start=1):
        name = names[player]
        ends_group = place == table.above[player] + table.level[player]
        rows.append(
            Standing(
                rank=table.above[player] + 1,
                name=name,
                points=in_units(table.points[player], table.unit),
                played=record[name, "win"] + record[name, "draw"] + record[name, "loss"],
                decided_by=(table.reasons or {}).get(place) if ends_group else None,
                wins=record[name, "win"],
                draws=record[name, "draw"],
                losses=record[name, "loss"],
                tiebreaks={tiebreak: figures[player] for tiebreak, figures in values.items()},
                goals_for=record[name, "for"] if has_goals else None,
                goals_against=record[name, "against"] if has_goals else None,
            )
        )
    return tuple(rows)


def _records(games: Iterable[Game]) -> Counter[tuple[str | None, str]]:
    played = [game for game in games if game.second]
    record: Counter[tuple[str | None, str]] = Counter()
    for called, won in (("first", "1-0"), ("second", "0-1")):
        for (name, result), times in Counter(map(attrgetter(called, "result"), played)).items():
            ending = "win" if result == won else "draw" if result == "1/2-1/2" else "loss"
            record[name, ending] += times
    for game in played:
        if game.goals:
            for side, name in enumerate((game.first, game.second)):
                record[name, "for"] += game.goals[side]
                record[name, "against"] += game.goals[1 - side]
    return record


def tiebreak_columns(figures: Sequence[Mapping[str, float | None]]) -> dict[str, list[str]]:
    """A column for each tie-break that gives anyone a figure."""
    return {
        name.capitalize().replace("-berger", "-Berger"): [
            "" if own[name] is None else exact(own[name] or 0) for own in figures
        ]
        for name in figures[0]
        if any(own[name] is not None for own in figures)
    }


def text_table(title: str, table: Sequence[Standing], notes: Sequence[str]) -> TextTable:
    columns = {
        "Rank": [str(row.rank) for row in table],
        "Player": [row.name for row in table],
        "Points": [exact(row.points) for row in table],
        "Played": [str(row.played) for row in table],
        "W-D-L": [f"{row.wins}-{row.draws}-{row.losses}" for row in table],
    }
    align = "><>>>"
    if table[0].goals_for is not None:
        columns["Goals"] = [f"{row.goals_for}:{row.goals_against}" for row in table]
        align += ">"
    else:
        columns |= tiebreak_columns([row.tiebreaks for row in table])
        align = align.ljust(len(columns), ">")
    if any(row.group for row in table):
        columns["Group"] = [
            f"{ordinal(r.group_rank or 0)} in {r.group}" if r.group else "" for r in table
        ]
        align += "<"
    if any(row.proven for row in table):
        columns["Now"] = [row.proven or "still in" for row in table]
        align += "<"
    if any(row.decided_by for row in table):
        columns["Above the next on"] = [row.decided_by or "" for row in table]
        align += "<"
    return TextTable(title, list(columns), list(zip(*columns.values(), strict=True)), align, notes)

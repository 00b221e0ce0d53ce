"""Builds a stage of groups, and sorts the real results of one that opens an event."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from simcore.base.records import Game
from simcore.formats.base import Setup
from simcore.formats.groups.draw import GroupDraw
from simcore.formats.groups.stage import GroupStage, Seating
from simcore.pairing.berger import Fixture, fixtures_left
from simcore.ranking.criteria import Lots
from simcore.ranking.crosstable import Scoring, new_crosstable
from simcore.ranking.table import new_group_table
from simcore.ranking.tiebreaks import before_lots, goal_tiebreak, new_tiebreaks
from simcore.referee import NOBODY
from simcore.referee.record import Meeting


class GroupGames(NamedTuple):
    """By seat."""

    played: list[Fixture]
    to_come: list[Fixture]


def record_groups(
    setup: Setup,
    draw: GroupDraw,
    cycles: int,
    in_groups: list[Game],
    later: list[Game],
    rounds: int | None = None,
) -> GroupGames:
    """Give the referee the record. With 0 `cycles`, the groups have only their listed games.

    With `rounds`, they stop after so many.
    """
    paired = set(map(id, setup.paired_games()))
    seat_of = {player: seat for seat, player in enumerate(draw.players)}

    def by_seat(meeting: Meeting) -> Fixture:
        return Fixture(seat_of[meeting.first], seat_of[meeting.second], meeting.round)

    listed: dict[int, list[Fixture]] = defaultdict(list)
    for game in (*in_groups, *setup.never_played(in_groups, cycles)):
        its = {draw.group_of[seat_of[p]] if p in seat_of else None for p in setup.sides(game)}
        if len(its) == 1 and (group := its.pop()) is not None:
            listed[group].append(by_seat(setup.meeting(game)))
    waiting = [setup.meeting(game) for game in in_groups if not setup.is_known(game)]
    to_come = [(by_seat(meeting), meeting) for meeting in waiting]
    for group, seats in enumerate(draw.seats if cycles else ()):
        for fixture in fixtures_left(seats, cycles, listed[group], rounds):
            first, second = (draw.players[seat] for seat in fixture[:2])
            to_come.append((fixture, Meeting(first, second, fixture.round)))
    to_come.sort(key=lambda game: (game[0].round is None, game[0].round or 0))

    played = [game for game in in_groups if setup.is_known(game)]
    setup.record = setup.new_record(
        [*played, *filter(setup.is_known, later)],
        [meeting for _, meeting in to_come if NOBODY not in meeting.pair],
        listed=[game for game in later if id(game) in paired and not setup.is_known(game)],
        byes=[game for game in setup.results if game.second is None],
    )
    real = setup.record.played[: len(played)]
    return GroupGames([by_seat(meeting) for meeting in real], [game for game, _ in to_come])


def new_seating(setup: Setup, draw: GroupDraw, by_lot: bool) -> Seating:
    seated = set(draw.players)
    free_seats = [seat for seat, player in enumerate(draw.players) if player == NOBODY]
    return Seating(
        by_lot or bool(setup.results),
        setup.seeds.seeding,
        is_seated=[player in seated for player in range(setup.size)],
        free_seats=free_seats,
        pool=[0] * len(free_seats),
    )


def new_group_stage(
    label: str,
    draw: GroupDraw,
    games: GroupGames,
    scoring: Scoring,
    tiebreaks: Sequence[str],
    players: int,
) -> GroupStage:
    """`players` is how many the whole event has. No place needs lots until `fates` is filled in."""
    sizes, seats, tiebreaks = list(map(len, draw.seats)), len(draw.players), before_lots(tiebreaks)
    fixtures, keeps_goals = [*games.played, *games.to_come], goal_tiebreak(tiebreaks) is not None
    first, second = [game.first for game in fixtures], [game.second for game in fixtures]
    crosstable = new_crosstable(seats, first, second, scoring, keeps_goals)
    return GroupStage(
        label,
        [max(player, 0) for player in draw.players],
        list(draw.group_of),
        group_top=[sum(sizes[:group]) for group in draw.group_of],
        group_size=[sizes[group] for group in draw.group_of],
        games=crosstable,
        games_before=len(games.played),
        rounds=[game.round or 0 for game in fixtures],
        tiebreaks=new_tiebreaks(tiebreaks, crosstable),
        lots=Lots(),
        table=new_group_table(draw.seats, scoring.unit),
        fates=[0] * seats,
        level_with=[0] * seats,
        level_count=[0] * seats,
        pool=[0] * max(sizes),
        seat_of=[0] * players,
    )

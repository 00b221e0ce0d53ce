"""Checks the players and the lists that a scenario is given."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simcore.base.errors import InputError, quoted
from simcore.base.limits import MAX_PLAYERS
from simcore.base.records import (
    Game,
    Player,
    player_from_data,
)
from simcore.models.base import Model
from simcore.scenario.field import DrawnPlayer, Field, drawn_players


def sequence_of(kind: type[Any], items: object, key: str) -> tuple[Any, ...]:
    if isinstance(items, Iterable) and not isinstance(items, str):
        listed = tuple(items)
        if all(isinstance(item, kind) for item in listed):
            return listed
    fix = f"Give the {key} themselves. Only a scenario file on disk can name other files."
    raise InputError(f"{key} cannot be {quoted(items)}", fix, key=(key,))


def listed_player(entry: object) -> object:
    if not isinstance(entry, Mapping):
        return entry
    return player_from_data(entry.get("name", ""), {k: v for k, v in entry.items() if k != "name"})


def checked_players(
    given: object, named: Sequence[str], games: Sequence[Game], field: Field | None, model: Model
) -> tuple[Player, ...]:
    if isinstance(given, Mapping):
        check_count(len(given))
        given = [player_from_data(name, numbers) for name, numbers in given.items()]
    players = [p for p in sequence_of(Player, given, "players") if type(p) is not DrawnPlayer]
    if field is not None:
        if players or not isinstance(field, Field):
            fix = "Give [players] or [field], not both."
            raise InputError("a drawn field has no named players", fix, key=("field",))
        return drawn_players(field, model)
    players = players or [Player(name) for name in named]
    if not players:
        names = {name for game in games for name in (game.first, game.second) if name is not None}
        players = [Player(name) for name in sorted(names)]
    check_count(len(players))
    if len(players) < 2:
        cause = f"there is only one player, {quoted(players[0].name)}" if players else "no players"
        raise InputError(cause, "An event needs at least two players.", key=("players",))
    seen: set[str] = set()
    for player in players:
        if player.name in seen:
            cause = f"{quoted(player.name)} is listed twice"
            fix = "Give each player a name of their own."
            raise InputError(cause, fix, player.place, ("players", player.name))
        seen.add(player.name)
        model.check_player(player)
    return tuple(players)


def check_count(players: int) -> None:
    if players > MAX_PLAYERS:
        fix = f"An event may have {MAX_PLAYERS:,}."
        raise InputError(f"there are {players:,} players", fix, key=("players",))

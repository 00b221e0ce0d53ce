"""A scenario's players and games as plain data, for JSON and TOML."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from simcore.base.records import (
    DETAIL_KEYS,
    PLAYER_KEYS,
    Player,
)

# JavaScript, which carries these data about, rounds whole numbers beyond this.
LARGEST_EXACT = 2**53
_PLAYER_KEYS = (*PLAYER_KEYS, *DETAIL_KEYS)


def filled_keys(record: object, keys: Sequence[str]) -> dict[str, Any]:
    values = {key: getattr(record, key) for key in keys}
    return {key: value for key, value in values.items() if value is not None and value is not False}


def player_keys(player: Player) -> dict[str, Any]:
    has_parts = player.attack is not None  # whose sum is the rating
    return filled_keys(player, [key for key in _PLAYER_KEYS if not (has_parts and key == "rating")])


def player_data(player: Player) -> Any:
    numbers = player_keys(player)
    return player.rating if list(numbers) == ["rating"] else numbers


def plain_value(value: Any) -> Any:
    """Lists for tuples, text for dates, and 1850 for 1850.0."""
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return {key: plain_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_value(item) for item in value]
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < LARGEST_EXACT
    return int(value) if is_whole else value

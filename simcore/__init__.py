"""Tournaments: play one, simulate millions, or rank the real results.

The names here are the public API. Everything in the submodules is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simcore.brackets.api import (
        check_bracket,
        generate_bracket,
        optimize_bracket,
        schedule_bracket,
    )
    from simcore.engine.odds import odds
    from simcore.engine.sample import play
    from simcore.engine.simulate import simulate
    from simcore.engine.standings import standings
    from simcore.errors import InputError
    from simcore.files.scenario_file import load_scenario
    from simcore.formats.bracket import Bracket
    from simcore.formats.conkers import Conkers
    from simcore.formats.round_robin import RoundRobin
    from simcore.models.chess import Chess
    from simcore.models.elo import Elo
    from simcore.models.goals import Goals
    from simcore.models.strength import Strength
    from simcore.records import Game, Player
    from simcore.scenario import Field, Scenario

# Each name is loaded when first used, so that a browser starts with only what it needs.
_HOMES = {
    "Bracket": "formats.bracket",
    "Chess": "models.chess",
    "Conkers": "formats.conkers",
    "Elo": "models.elo",
    "Field": "scenario",
    "Game": "records",
    "Goals": "models.goals",
    "InputError": "errors",
    "Player": "records",
    "RoundRobin": "formats.round_robin",
    "Scenario": "scenario",
    "Strength": "models.strength",
    "check_bracket": "brackets.api",
    "generate_bracket": "brackets.api",
    "load_scenario": "files.scenario_file",
    "odds": "engine.odds",
    "optimize_bracket": "brackets.api",
    "play": "engine.sample",
    "schedule_bracket": "brackets.api",
    "simulate": "engine.simulate",
    "standings": "engine.standings",
}

__all__ = [
    "Bracket",
    "Chess",
    "Conkers",
    "Elo",
    "Field",
    "Game",
    "Goals",
    "InputError",
    "Player",
    "RoundRobin",
    "Scenario",
    "Strength",
    "check_bracket",
    "generate_bracket",
    "load_scenario",
    "odds",
    "optimize_bracket",
    "play",
    "schedule_bracket",
    "simulate",
    "standings",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'simcore' has no attribute {name!r}")
        return getattr(import_module(f"simcore.{_HOMES[name]}"), name)

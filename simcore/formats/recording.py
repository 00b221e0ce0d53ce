"""Checks that an event decided on points has what its tie-breaks need, and enters real results."""

from collections.abc import Sequence

from simcore.errors import InputError
from simcore.formats.base import OUTCOMES
from simcore.formats.crosstable import Crosstable
from simcore.formats.tiebreaks import TIEBREAKS_KEY, goal_tiebreak
from simcore.models.base import Model
from simcore.records import Game


def record_results(
    games: Crosstable, played: Sequence[Game], points: list[int], tiebreaks: Sequence[str]
) -> None:
    """`played` are the crosstable's first games."""
    needs_goals = goal_tiebreak(tiebreaks)
    for number, game in enumerate(played):
        games.record(number, OUTCOMES[game.result or ""], points)
        games.first_goals[number], games.second_goals[number] = game.goals or (0, 0)
        if needs_goals and game.goals is None and not game.forfeit:
            cause = f'this game has no goals, which the tie-break "{needs_goals}" needs'
            fix = 'Give the score, under the headings "home" and "away", or list other tiebreaks.'
            raise InputError(cause, fix, game.place, ("results",))


def check_model_has_goals(tiebreaks: Sequence[str], model: Model) -> None:
    if (needs_goals := goal_tiebreak(tiebreaks)) and not model.has_goals:
        cause = f'the tie-break "{needs_goals}" needs a model with goals'
        fix = 'Set kind = "goals" under [model], or list other tiebreaks.'
        raise InputError(cause, fix, key=TIEBREAKS_KEY)

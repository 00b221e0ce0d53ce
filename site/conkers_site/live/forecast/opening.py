"""Ways in: files, pasted text, examples, and scenarios from links."""

from base64 import b64decode
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from conkers_site.live.dispatch import action
from conkers_site.live.forecast.choosing import chosen_scenario
from conkers_site.live.forecast.editing import answer
from conkers_site.live.forecast.examples import EXAMPLES
from conkers_site.live.forecast.situation import Situation
from conkers_site.live.forecast.state import State
from simcore.errors import InputError, Place
from simcore.files.kinds import kind_of
from simcore.files.names import Results, join
from simcore.files.players import parse_players
from simcore.files.results import parse_results
from simcore.files.spelling import loosely
from simcore.records import Player

PASTED = "The pasted text"
CHOSEN = (
    "The model, cycles and rules were chosen to suit what was opened. Check them under Settings."
)
KEPT = "These are the players of the event that was open, so its settings are kept."


class Source(NamedTuple):
    name: str
    data: bytes | str


@action
def example(payload: dict[str, Any]) -> dict[str, Any]:
    state = State(EXAMPLES[payload["name"]]())
    return {"state": state.to_dict(), "message": f"Opened the example: {state.scenario.title}."}


@action
def shared(payload: dict[str, Any]) -> dict[str, Any]:
    view = payload.get("view")
    band = view.get("band") if isinstance(view, dict) else None
    state = State.from_dict({"scenario": payload["scenario"], "band": band})
    Situation(state)  # Refuses results that do not fit the rules.
    return {"state": state.to_dict()}


@action
def load(payload: dict[str, Any]) -> dict[str, Any]:
    """Players, results or both. A scenario is left to the page's own way of opening one."""
    sources = [Source(file["name"], b64decode(file["base64"])) for file in payload.get("files", ())]
    if not sources and not payload["text"].strip():
        raise InputError("there is nothing to read", "Type a name and a rating on each line.")
    by_kind: dict[str, Source] = {}
    for source in sources or [Source(PASTED, payload["text"])]:
        kind = kind_of(source.data, source.name)
        if by_kind.setdefault(kind, source) is not source and "scenario" not in by_kind:
            cause = f"this is a second file of {kind}"
            raise InputError(
                cause, "Open one of players, one of results, or both.", Place(source.name)
            )
    if "scenario" in by_kind:
        return {"isScenario": True}
    listed, games = by_kind.get("players"), by_kind.get("results")
    players = parse_players(listed.data, listed.name) if listed else ()
    results = parse_results(games.data, games.name) if games else None
    before = _open_event(payload["state"]) if len(by_kind) == 1 else None
    state = (before and _updated(before, players, results)) or _new(
        join(players, results), list(by_kind.values())
    )
    opened = " and ".join(source.name for source in sources) or PASTED.lower()
    return answer(_with_refusal(state), f"Opened {opened}.")


def _open_event(data: dict[str, Any]) -> State | None:
    try:
        return State.from_dict(data)
    except InputError:  # What is damaged must not stand in the way of something new.
        return None


def _new(found: Results, sources: Sequence[Source]) -> State:
    if not found.players:
        fix = "Open a list of players and ratings, or a file with at least one game."
        raise InputError("there are no players in it", fix, Place(sources[0].name))
    named = [source.name.partition(".")[0] for source in sources if source.name != PASTED]
    clues = " ".join(f"{source.name} {source.data[:400]!s}" for source in sources)
    scenario = chosen_scenario(found, found.title or next(iter(named), None), clues)
    return State(scenario, notes=(CHOSEN, *found.notes))


def _updated(before: State, players: Sequence[Player], results: Results | None) -> State | None:
    """The open event with its ratings or its results brought up to date, if they are its own."""
    scenario = before.scenario
    known = {loosely(name) for name in scenario.names}
    given = {loosely(player.name) for player in (results.players if results else players)}
    is_same = given == known or (results is not None and not scenario.results and given < known)
    # Results that can be forecast alone start a new event. Others are most likely misspelt.
    stands_alone = results is not None and (
        any(game.goals for game in results.games) or any(p.rating for p in results.players)
    )
    is_retitled = scenario.results and results and results.title not in (None, scenario.title)
    if stands_alone and (is_retitled or not is_same):
        return None
    if not is_same and 4 * len(given & known) < 3 * len(given | known):
        return None
    if results is None:
        if not scenario.results or not given >= known:
            return None
        found = join(players, Results(scenario.results))
    else:
        found = join(scenario.players, results)

    was_rated = any(player.rating is not None for player in scenario.players)
    if scenario.results and (results or was_rated):
        try:
            kept = replace(scenario, players=found.players, results=found.games, through_round=None)
            state = replace(before.with_scenario(kept), notes=(KEPT, *found.notes))
            Situation(state)
            return state
        except InputError:
            pass  # A second cycle has begun, say.
    fresh = chosen_scenario(found, found.title or scenario.title, clues="")
    return State(fresh, notes=(CHOSEN, *found.notes))


def _with_refusal(state: State) -> State:
    """Only now is it known on which line an unrated player stands."""
    try:
        if Situation(state).unrated:
            _ = state.scenario.setup().contest
    except InputError as error:
        return replace(state, refusal=str(error))
    return state

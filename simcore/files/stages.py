"""Puts the stages of a file in order, and tells a league's play-offs from the rounds of a cup."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from simcore.base.notes import Note
from simcore.base.records import Game
from simcore.files.names import some
from simcore.files.rounds import is_group
from simcore.files.spelling import loosely
from simcore.files.transcript import Transcript

SEVERAL_EVENTS, SEVERAL_GROUPS = "several-events", "several-groups"  # kinds of note
Pairing = frozenset[str]
_TIEBREAKS = (None, "Armageddon")  # the stages of games that only part level players


def order_stages(transcript: Transcript, one_table: bool | None) -> None:
    """Later stages are play-offs if the event has `one_table`. With None, the games show if it has.

    Where every round has a play-off's label, as at a rapid event, they are ordinary rounds.
    """
    if not any(game.stage or game.playoff for game in transcript.games):
        return
    transcript.games = _numbered_on(transcript.games)
    ordinary = [game for game in transcript.games if not game.playoff]
    labelled = [game for game in transcript.games if game.playoff]
    is_league = _is_league(ordinary, labelled)
    if ordinary and (is_league or one_table):
        members = {name for pairing in pairings(ordinary) for name in pairing}
        outsiders = [g for g in labelled if g.stage and g.second and not _pairing(g) <= members]
        why = "as a play-off with a side from elsewhere"
        transcript.leave_out(outsiders, why, "outside-playoff")
    one_table = is_league if one_table is None else one_table
    last = max((game.round or 0 for game in ordinary), default=0)
    afresh = any(game.round is not None and game.round <= last for game in labelled)

    def marked(game: Game) -> Game:
        playoff = bool(ordinary) and (one_table or game.stage in _TIEBREAKS)
        number = game.round
        # A play-off comes after the last round, so that `through_round` can leave it out.
        if (playoff and number is None) or (ordinary and afresh and number is not None):
            number = last + (number or 1) if last else None
        return replace(game, round=number, playoff=playoff)

    transcript.games = [marked(game) if game.playoff else game for game in transcript.games]


def note_several_events(transcript: Transcript, one_table: bool | None) -> None:
    """Two events, or the groups of one, must not be ranked together without a word."""
    events = sorted(
        {event.casefold(): event for event in sorted(transcript.events) if event}.values()
    )
    if len(events) > 1:
        note = f"The games are from more than one event, and count as one: {some(events)}."
        transcript.notes.append(Note(f"{note} To rank one, keep only its games.", SEVERAL_EVENTS))
    if len(events) > 1 or one_table is False:
        return
    ordinary = [game for game in transcript.games if not game.playoff]
    labels = sorted({game.stage for game in ordinary if game.stage and is_group(game.stage)})
    groups = linked_groups(ordinary)
    possible = sum(len(group) * (len(group) - 1) // 2 for group in groups)
    are_apart = len(groups) > 1 and min(map(len, groups)) > 2
    if len(labels) > 1 or (are_apart and len(pairings(ordinary)) == possible):
        which = some(labels) if labels[1:] else f"{len(groups)} groups that never meet"
        note = f"The games are from {which}, which a round-robin or a Swiss ranks as one."
        fix = 'Keep the games of one, or use kind = "groups" or "stages".'
        transcript.notes.append(Note(f"{note} {fix}", SEVERAL_GROUPS))


def _numbered_on(games: list[Game]) -> list[Game]:
    """A second phase that counts its rounds from one again follows the first."""
    stages: dict[str | None, list[Game]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.date or datetime.date.max):
        if game.round is not None and not game.playoff:
            stages[game.stage].append(game)
    taken: set[tuple[str, int]] = set()
    latest: dict[str, int] = {}
    later_by: dict[str | None, int] = {}
    for stage, own in stages.items():
        turns = {(name, g.round or 0) for g in own for name in (g.first, g.second) if name}
        again = 2 * len(turns & taken) > len(turns)
        later_by[stage] = max(latest.get(name, 0) for name, _ in turns) if again else 0
        for name, number in turns:
            taken.add((name, number + later_by[stage]))
            latest[name] = max(latest.get(name, 0), number + later_by[stage])
    return [
        replace(game, round=game.round + later_by[game.stage])
        if game.round is not None and not game.playoff and later_by[game.stage]
        else game
        for game in games
    ]


def _is_league(ordinary: list[Game], labelled: list[Game]) -> bool:
    """Groups never meet one another, and a knockout has fewer pairings than players."""
    met, groups = pairings(ordinary), linked_groups(ordinary)
    return len(groups) == 1 and (len(met) >= len(groups[0]) or bool(met & pairings(labelled)))


def _pairing(game: Game) -> Pairing:
    return frozenset((loosely(game.first), loosely(game.second or game.first)))


def pairings(games: Iterable[Game]) -> set[Pairing]:
    return {_pairing(game) for game in games if game.second}


def linked_groups(games: Iterable[Game]) -> list[set[str]]:
    """The sets of players that chains of games connect."""
    opponents: dict[str, set[str]] = defaultdict(set)
    for game in games:
        if game.second:
            opponents[game.first].add(game.second)
    group_of: dict[str, set[str]] = {}
    for name, met in opponents.items():
        names = set(map(loosely, (name, *met)))
        if not names <= group_of.get(loosely(name), set()):
            joined = {id(group): group for n in names if (group := group_of.get(n))}
            whole = names.union(*joined.values())
            group_of.update(dict.fromkeys(whole, whole))
    return list({id(group): group for group in group_of.values()}.values())

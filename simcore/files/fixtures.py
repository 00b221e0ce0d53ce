"""Rows that are not games of the event: those cancelled, and those listed again for a new day."""

import datetime
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median_low

from simcore.base.records import Game
from simcore.files.transcript import Transcript


def keep_cancelled(transcript: Transcript) -> None:
    """They join the games, marked as cancelled, so that a round-robin does not make them up."""
    transcript.leave_out(transcript.cancelled, "as cancelled", "cancelled")
    transcript.games += [replace(game, cancelled=True) for game in transcript.cancelled]


def leave_out_relisted(transcript: Transcript) -> None:
    """A game that was not played, where the same sides are listed again and once too often."""
    if all(game.result for game in transcript.games):
        return
    listings: dict[tuple[object, ...], list[Game]] = defaultdict(list)
    for game in transcript.games:
        if game.second and not game.playoff:
            listings[game.first, game.second, game.stage].append(game)
    counts = Counter(map(len, listings.values()))
    usual = median_low(counts.elements()) if counts.total() > 1 else 1
    relisted = []
    for games in listings.values():
        if len(games) > usual:
            games.sort(key=lambda game: (game.date or datetime.date.min, game.round or 0))
            last_played = max((at for at, game in enumerate(games) if game.result), default=0)
            moved = [
                game
                for at, game in enumerate(games)
                if game.result is None
                and (game in transcript.postponed or (at < last_played and game.date))
            ]
            relisted += moved[: len(games) - usual]
    transcript.leave_out(relisted, "as not played then and listed again", "relisted")

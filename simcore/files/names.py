"""One name for each player, however the results, the players list and the scenario spell it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, combinations, permutations
from operator import attrgetter
from typing import Any
from unicodedata import is_normalized

from simcore.base.errors import InputError, Place, quoted, suggest
from simcore.base.limits import MAX_PLAYERS, MAX_ROUND
from simcore.base.notes import Note
from simcore.base.printable import HIDDEN, Printable, TextTable
from simcore.base.records import DETAIL_KEYS, Game, Player
from simcore.files.spelling import (
    LIKENESSES,
    abbreviates,
    loosely,
    marks,
    spelt_out,
    surely,
    tidy,
    unseeded,
)
from simcore.files.summary import LeftOut
from simcore.files.transcript import Transcript, respell, too_many_players

# Kinds of note: two spellings were taken as one player, or were left as two who may be one.
MERGED, ALIKE = "merged-names", "similar-names"
_MOST_DOUBTS = 5


@dataclass(frozen=True)
class Results(Printable):
    """Games, and their players, with one spelling of each name. `notes` are for showing."""

    games: tuple[Game, ...] = ()
    players: tuple[Player, ...] = ()
    notes: tuple[str, ...] = ()
    title: str | None = None
    # A players list may tell apart two names that the results alone could not.
    written: Transcript | None = field(default=None, compare=False, metadata=HIDDEN)
    # The keys of `[format]` that the file itself gives, as a TRF's header does.
    format: Mapping[str, Any] = field(default_factory=dict, compare=False, metadata=HIDDEN)

    def text_tables(self) -> list[TextTable]:
        rows = [
            (
                " ".join(str(part) for part in (game.date, game.stage, game.round) if part),
                game.first,
                "{}-{}".format(*game.goals) if game.goals else game.result or "",
                game.second or "bye",
            )
            for game in self.games
        ]
        headings = ("When" * any(row[0] for row in rows), "First", "Result", "Second")
        return [TextTable(self.title or "Results", headings, rows, "<<><", self.notes)]


class Roster:
    """Finds a listed name from another spelling of it. It never completes or corrects one."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._indexes: dict[Callable[[str], str], dict[str, list[str]]] = {}

    def _index(self, likeness: Callable[[str], str]) -> dict[str, list[str]]:
        if likeness not in self._indexes:
            index = self._indexes[likeness] = defaultdict(list)
            for name in self.names:
                index[likeness(name)].append(name)
        return self._indexes[likeness]

    def find(self, name: str, place: Place | None = None) -> str:
        for likeness in LIKENESSES:
            if found := self._index(likeness).get(likeness(name)):
                if len(found) > 1:
                    raise _ambiguous(name, found, place)
                return found[0]
        near = [full for full in self.names if abbreviates(name, full) or abbreviates(full, name)]
        if len(near) > 1:
            raise _ambiguous(name, near, place)
        fix = f"Did you mean {quoted(near[0])}?" if near else suggest(name, map(tidy, self.names))
        raise InputError(f"{quoted(name)} is not one of the players", fix, place)


def _ambiguous(name: str, candidates: Iterable[str], place: Place | None) -> InputError:
    either = " or ".join(map(quoted, sorted(candidates)[:4]))
    cause = f"{quoted(name)} is ambiguous: it could be {either}"
    return InputError(cause, "Write the one that you mean.", place)


class _Appearances:
    """Where each spelling appears, and so which spellings must be different players."""

    def __init__(self, transcript: Transcript) -> None:
        self._games = transcript.games
        names = list(chain.from_iterable(map(attrgetter("first", "second"), self._games)))
        self.games = Counter[str](names)
        del self.games[None]
        earliest = dict(zip(reversed(names), reversed(range(len(names))), strict=True))
        self.places = {name: self._games[earliest[name] // 2].place for name in self.games}
        for player, _ in transcript.mentions:
            self.places.setdefault(player.name, player.place)

    @cached_property
    def _meetings(self) -> tuple[dict[str, set[str]], dict[str, dict[int, str]]]:
        """Each spelling's opponents, and its opponent in each round."""
        opponents: dict[str, set[str]] = defaultdict(set)
        rounds: dict[str, dict[int, str]] = defaultdict(dict)
        for game in self._games:
            for name, other in ((game.first, game.second), (game.second, game.first)):
                if name is not None:
                    opponents[name].add(other or "")
                    if game.round is not None:
                        rounds[name][game.round] = other or ""
        return opponents, rounds

    def are_two(self, one: str, other: str) -> bool:
        """They meet, have different opponents in one round, or put different surnames first."""
        if surely(one) == surely(other):
            return False
        surnames = {loosely(name.partition(",")[0]) for name in (one, other) if "," in name}
        if len(surnames) == 2 and loosely(one) == loosely(other):
            return True
        if _differ_in_marks(one, other):
            return True
        opponents, rounds = self._meetings
        ours, theirs = rounds[one], rounds[other]
        return other in opponents[one] or any(
            loosely(ours[number]) != loosely(theirs[number]) for number in ours.keys() & theirs
        )

    def preference(self, name: str) -> tuple[object, ...]:
        """Orders spellings without regard to the order of rows: "Ding, Liren" is the surest."""
        careless = name.islower() or name.isupper() or not is_normalized("NFKC", name)
        is_short = "utd" in name.casefold()
        return (
            "," not in name,
            careless,
            -self.games[name],
            is_short,
            len(name),
            name.isascii(),
            name,
        )


def _differ_in_marks(one: str, other: str) -> bool:
    """As "Ashby (1)" and "Ashby (2)" do, or "Liverpool FC" and "AFC Liverpool"."""
    return any(a and b and a != b for a, b in zip(marks(one), marks(other), strict=True))


def merge_spellings(transcript: Transcript) -> Results:
    """The results on their own, with the players sorted by name."""
    seen = _Appearances(transcript)
    alike: dict[str, list[str]] = defaultdict(list)
    accented = {spelt_out(n): loosely(n) for n in sorted(seen.places) if spelt_out(n) != loosely(n)}
    for name in sorted(seen.places, key=seen.preference):
        alike[accented.get(loosely(name), loosely(name))].append(name)
    renamed = {
        name: kept for names in alike.values() for name, kept in _merged(names, seen).items()
    }
    names = sorted(set(renamed.values()))
    if len(names) > MAX_PLAYERS:
        raise too_many_players(list(seen.places.values())[MAX_PLAYERS])
    ratings, notes = _ratings(transcript, renamed)
    places = {renamed[name]: place for name, place in seen.places.items()} | seen.places
    players = tuple(Player(name, ratings.get(name), place=places[name]) for name in names)
    notes = [*_merges(renamed), *_doubts(names, seen), *notes, *sorted(transcript.notes)]
    title = tidy(transcript.title or "")[:200] or None
    games, players = _respelt(transcript.games, renamed), _detailed(players, transcript, renamed)
    return Results(games, players, tuple(notes), title, transcript, transcript.format)


def _merged(names: list[str], seen: _Appearances) -> dict[str, str]:
    """Spellings that are loosely alike are one player, unless the games show them to be more."""
    if len(names) > 24:
        fix = "Spell each name in one way."
        raise InputError(f"{quoted(names[0])} has too many spellings", fix, seen.places[names[-1]])
    apart = {name for pair in combinations(names, 2) if seen.are_two(*pair) for name in pair}
    if apart and len(set(map(marks, names))) > 1:
        apart = set(names)  # Beside "Ashby (1)" and "Ashby (2)", "Ashby" is a third.
    kept: dict[str, str] = {}
    for name in names:
        if not apart or name in apart:
            kept.setdefault(surely(name) if apart else "", name)
    if not apart:
        return dict.fromkeys(names, unseeded(kept[""]))
    roster = Roster(kept.values())
    return {
        name: kept[surely(name)] if name in apart else roster.find(name, seen.places[name])
        for name in names
    }


def join(
    players: Sequence[Player], results: Results | None = None, *, keep: Iterable[str] = ()
) -> Results:
    """A players list with its results: the list's order, spellings and ratings are kept.

    Whoever has no rating and no game is not playing, unless nobody is rated or `keep` names them.
    """
    results = results or Results()
    if not players:
        return results
    transcript = results.written or Transcript(
        games=list(results.games),
        mentions=[(player, None) for player in results.players],
        notes=list(results.notes),
    )
    seen = _Appearances(transcript)
    renamed = _listed_names(Roster(player.name for player in players), seen)
    unrated = {player.name for player in players if player.rating is None}
    ratings, notes = _ratings(transcript, {a: b for a, b in renamed.items() if b in unrated})
    if ratings:
        notes.append(
            Note(
                f"Ratings are taken from the results for {some(sorted(ratings))}.",
                "ratings-from-results",
            )
        )
    idle = unrated - {*renamed.values(), *keep} if len(unrated) < len(players) else set()
    if idle:
        notes.append(
            LeftOut(
                f"Not playing, for want of a number: {some(sorted(idle))}.",
                "not-playing",
                len(idle),
            )
        )
    playing = tuple(
        replace(player, rating=ratings[player.name]) if player.name in ratings else player
        for player in players
        if player.name not in idle
    )
    notes = [*_merges(renamed), *notes, *sorted(transcript.notes)]
    games, playing = _respelt(transcript.games, renamed), _detailed(playing, transcript, renamed)
    return Results(games, playing, tuple(notes), results.title, format=results.format)


def _detailed(
    players: Sequence[Player], transcript: Transcript, renamed: Mapping[str, str]
) -> tuple[Player, ...]:
    """With the starting numbers, titles and so on that only the results give."""
    given = {renamed.get(player.name): player for player, _ in transcript.mentions}

    def detailed(player: Player) -> Player:
        theirs = vars(given.get(player.name, player))
        details = {key: theirs[key] for key in DETAIL_KEYS if theirs[key] and not vars(player)[key]}
        return replace(player, **details) if details else player

    return tuple(map(detailed, players))


def _listed_names(roster: Roster, seen: _Appearances) -> dict[str, str]:
    renamed: dict[str, str] = {}
    spellings: dict[str, list[str]] = defaultdict(list)
    for name, place in seen.places.items():
        try:
            renamed[name] = listed = roster.find(name, place)
        except InputError:
            if not seen.games[name]:
                continue  # An entrant who has no games need not be on the list.
            raise
        for other in spellings[listed]:
            if seen.are_two(name, other):
                pair = f"{quoted(name)} and {quoted(other)}"
                cause = f"{pair} play as two, but only {quoted(listed)} is listed"
                raise InputError(cause, "List both, or correct the name.", place)
        spellings[listed].append(name)
    return renamed


def _respelt(games: Iterable[Game], renamed: Mapping[str, str]) -> tuple[Game, ...]:
    if all(name == kept for name, kept in renamed.items()):
        return tuple(games)
    return tuple(respell(game, renamed.__getitem__) for game in games)


def _ratings(
    transcript: Transcript, renamed: Mapping[str, str]
) -> tuple[dict[str, float], list[str]]:
    """Each player's rating in their earliest round: later ones may be a play-off's rapid rating."""
    given: dict[str, set[tuple[int, float]]] = defaultdict(set)
    for player, number in transcript.mentions:
        if player.rating is not None and player.name in renamed:
            given[renamed[player.name]].add(
                (MAX_ROUND if number is None else number, player.rating)
            )
    ratings = {name: min(found)[1] for name, found in given.items()}
    changed = sorted(name for name in given if any(r != ratings[name] for _, r in given[name]))
    note = (
        f"The results give more than one rating for {some(changed)}. The earliest round's is used."
    )
    return ratings, [Note(note, "ratings-differ")] if changed else []


def _merges(renamed: Mapping[str, str]) -> list[str]:
    pairs = sorted((kept, name) for name, kept in renamed.items() if name != kept)
    seeded = [name for kept, name in pairs if unseeded(name) == kept]
    notes: list[str] = [
        Note(f"{quoted(name)} is read as {quoted(kept)}.", MERGED)
        for kept, name in pairs
        if name not in seeded
    ]
    if seeded:
        notes.append(Note(f"Seeds, as in {quoted(seeded[0])}, are no part of a name.", "seeds"))
    return notes


def _doubts(names: Sequence[str], seen: _Appearances) -> list[str]:
    """Names that never meet may be one, if one is short for the other, or rare and much like it."""
    pairs = dict.fromkeys(_short_forms(names, seen))
    most = max(seen.games.values(), default=0)
    rare = [name for name in names if 0 < 3 * seen.games[name] <= most]
    for name in sorted(rare, key=seen.games.__getitem__)[: 4 * _MOST_DOUBTS]:
        from difflib import get_close_matches

        others = [
            o for o in names if seen.games[o] > seen.games[name] and not seen.are_two(name, o)
        ]
        near = [other for other in others if abbreviates(name, other) or abbreviates(other, name)]
        for other in (near or get_close_matches(name, others, n=1, cutoff=0.85))[:1]:
            if (other, name) not in pairs:
                pairs[name, other] = None
    fix = "If they are one, spell them alike or list them in the scenario's aliases."
    doubts: list[str] = [
        Note(f"{quoted(name)} and {quoted(other)} count as two. {fix}", ALIKE)
        for name, other in list(pairs)[:_MOST_DOUBTS]
    ]
    if more := len(pairs) - len(doubts):
        doubts.append(Note(f"More pairs of names are as alike: {more}.", ALIKE))
    return doubts


def _short_forms(names: Sequence[str], seen: _Appearances) -> Iterator[tuple[str, str]]:
    """Such as "Carlsen, M." and "Carlsen, Magnus", which have a whole word in common."""
    with_word: dict[str, list[str]] = defaultdict(list)
    for name in names:
        for word in dict.fromkeys(loosely(name).split()) if seen.games[name] else ():
            with_word[word].append(name)
    for word, alike in with_word.items():
        for short, full in permutations(alike, 2) if word[1:] and len(alike) < 30 else ():
            if abbreviates(short, full) and not seen.are_two(short, full):
                yield short, full


def some(names: Sequence[str]) -> str:
    more = f" and {len(names) - 8} more" if len(names) > 8 else ""
    return ", ".join(map(quoted, names[:8])) + more

"""A slow second opinion on bracket texts, which shares no code with simcore."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

# Four teams, two lives each, and a single final between the two roads.
DOUBLE_KNOCKOUT = """\
*W1 W3 L1
*W2 W3 L1

W3 F L2
L1 L2 -

L2 F -

F - -
"""

# Six teams, of which two have byes; one qualifies on each road.
SIX_TEAMS = """\
*A1 A3 B1
*A2 A4 B2

*A3 A5 B1
*A4 A5 B2

A5 - B4

B1 B3 C1
B2 B3 C1

B3 B4 C2

B4 - C3

C1 C2 -

C2 C3 -

C3 - -
"""


class Twin:
    def __init__(self, text):
        self.to, self.block, self.starred = {}, {}, []
        for number, block in enumerate(text.strip().split("\n\n")):
            for line in block.splitlines():
                name, winner_to, loser_to = line.split()
                game = name.lstrip("*")
                assert game not in self.to
                self.to[game], self.block[game] = (winner_to, loser_to), number
                self.starred += [game] * (game != name)
        fed = Counter(to for pair in self.to.values() for to in pair if to != "-")
        assert set(fed) <= set(self.to)
        assert all(fed[g] < 2 if g in self.starred else fed[g] == 2 for g in self.to)
        self.slots = [game for game in self.starred for _ in range(2 - fed[game])]
        self.paths = [list(self._paths(game, 0, 0)) for game in self.slots]
        self.ends = [end for paths in self.paths for end in paths]
        self.chain = max(wins + losses for _, wins, losses, _ in self.ends)
        self.chances = [sum(p for made_it, _, _, p in paths if made_it) for paths in self.paths]
        self.gap = max(self.chances) - min(self.chances)
        self.qualifiers, self.out, self.wins = Counter(), Counter(), defaultdict(set)
        for made_it, wins, losses, chance in self.ends:
            (self.qualifiers if made_it else self.out)[losses] += chance
            if made_it:
                self.wins[losses].add(wins)

    def _paths(self, game, wins, losses):
        """Every way that one team's event can end: (qualified, wins, losses, chance)."""
        assert wins + losses < len(self.to), "a cycle"
        for to, won in zip(self.to[game], (1, 0), strict=True):
            record = (wins + won, losses + 1 - won)
            if to == "-":
                yield bool(won), *record, Fraction(1, 2 ** sum(record))
            else:
                yield from self._paths(to, *record)

    def tournaments(self, strengths=None):
        """Every tournament there can be: its chance, its rematches' games and its qualifiers."""
        strengths = strengths or [1] * len(self.slots)
        for coins in product((0, 1), repeat=len(self.to)):
            seats, met, rematches, qualified, chance = defaultdict(list), set(), [], [], 1.0
            for team, game in enumerate(self.slots):
                seats[game].append(team)
            for coin in coins:
                game = next(game for game in self.to if len(seats[game]) == 2)
                pair = seats.pop(game)
                winner, loser = pair[coin], pair[1 - coin]
                chance *= strengths[winner] / (strengths[winner] + strengths[loser])
                rematches += [game] * (frozenset(pair) in met)
                met.add(frozenset(pair))
                qualified += [winner] * (self.to[game][0] == "-")
                seats[self.to[game][0]].append(winner)
                seats[self.to[game][1]].append(loser)
            yield chance, rematches, qualified

    def double_encounters(self):
        """By the recurrence, for brackets too large to list."""

        @cache
        def to_go(game):
            return 0 if game == "-" else 1 + max(map(to_go, self.to[game]))

        @cache
        def meet(one, other):
            if "-" in (one, other) or one == other:
                return Fraction(one == other != "-")
            if to_go(one) < to_go(other):
                one, other = other, one
            return sum(meet(to, other) for to in self.to[one]) / 2

        return sum(meet(*pair) for pair in self.to.values())


def assert_lawful(given_text, found_text):
    """Every rule that an optimised bracket must keep."""
    given, found = Twin(given_text), Twin(found_text)
    assert (list(found.to), found.block, found.slots) == (list(given.to), given.block, given.slots)
    for game in given.to:
        for was, now in zip(given.to[game], found.to[game], strict=True):
            assert given.block.get(was) == given.block.get(now)
    assert (found.qualifiers, found.out) == (given.qualifiers, given.out)
    assert all(min(found.wins[road]) >= min(wins) for road, wins in given.wins.items())
    assert found.gap <= given.gap
    assert found.chain <= given.chain
    return found


def assert_triple_knockout(text, teams, qualifiers):
    twin = Twin(text)
    assert len(twin.slots) == teams
    assert twin.qualifiers == dict(enumerate(qualifiers))
    assert twin.out == {3: teams - sum(qualifiers)}
    unbeaten = [next(w for made_it, w, lost, _ in paths if not lost) for paths in twin.paths]
    assert max(unbeaten) - min(unbeaten) <= 1, "nobody has two byes"
    byes = Counter()
    for game, wins in zip(twin.slots, unbeaten, strict=True):
        while twin.to[game][0] != "-":
            game = twin.to[game][0]
        byes[game] += wins < max(unbeaten)
    assert max(byes.values()) - min(byes.values()) <= 1, "byes are shared among the A finals"
    return twin

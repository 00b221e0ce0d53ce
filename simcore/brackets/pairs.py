"""Rule code that prices an exchange in double encounters, exactly, without making it.

Cut the bracket just before the two games that would swap a team, and all that follow from them.
Who has met before the cut, and who will meet after it, are both the same either way. Only the two
teams that cross it differently matter, so the price is one short sum. Most exchanges are turned
down on that alone, and the tables are mended only for the few that are made.
"""

from dataclasses import dataclass

from simcore.brackets.wiring import Wiring

CYCLE = 1e9


@dataclass
class Pairs:
    """As in the wiring, the game numbered `games` is nowhere: nobody meets there."""

    wiring: Wiring
    have_met: list[list[float]]  # the chance of it, for teams that come from two games
    will_meet: list[list[float]]  # and for teams that are bound for two games
    entries: list[int]  # the exit that leads to each seat
    touched: list[int]
    later: list[int]  # the games after the cut
    cut: list[int]  # by game: the number of the last cut that it came after
    cuts: int = 0

    def price(self, one: int, other: int) -> float:
        """What exchanging two exits would add to the mean, or CYCLE."""
        exits = self.wiring.exits
        count = self.cut_before(exits[one], exits[other])
        if self.cut[one >> 1] == self.cuts or self.cut[other >> 1] == self.cuts:
            return CYCLE
        met_one, met_other = self.have_met[one >> 1], self.have_met[other >> 1]
        meets_one, meets_other = self.will_meet[exits[one]], self.will_meet[exits[other]]
        added = 0.0
        for index in range(count):
            game = self.later[index]
            met = 0.0
            for side in range(2):
                way = self.entries[2 * game + side]
                crosses = int(self.cut[way >> 1] != self.cuts) & int(way != one) & int(way != other)
                met += crosses * (met_one[way >> 1] - met_other[way >> 1])
            added += met * (meets_other[game] - meets_one[game])
        return added

    def cut_before(self, first: int, second: int) -> int:
        """List and mark two different games and all that follow from them. Returns how many."""
        self.cuts += 1
        self.later[0], self.later[1] = first, second
        self.cut[first], self.cut[second] = self.cuts, self.cuts
        self.cut[self.wiring.games] = self.cuts  # Keeps nowhere off the list.
        done, count = 0, 2
        while done < count:
            for side in range(2):
                to = self.wiring.exits[2 * self.later[done] + side]
                self.later[count] = to  # Kept only if it is new.
                count += int(self.cut[to] != self.cuts)
                self.cut[to] = self.cuts
            done += 1
        return count

    def recount(self) -> float:
        """Fill in the tables afresh, for a wiring that is in order. Returns the mean."""
        games = self.wiring.games
        self.cuts = 0
        for game in range(games):
            self.cut[game] = 0
            self.entries[2 * game], self.entries[2 * game + 1] = 2 * games, 2 * games
        for way_out in range(2 * games):
            seat = 2 * self.wiring.exits[way_out]
            self.entries[seat + int(self.entries[seat] != 2 * games)] = way_out
        for turn in range(games):
            self.look_back(self.wiring.order[turn])
            self.look_ahead(self.wiring.order[games - 1 - turn])
        total = 0.0
        for game in range(games):
            total += self.have_met[self.entries[2 * game] >> 1][self.entries[2 * game + 1] >> 1]
        return total

    def follow(self, one: int, other: int) -> None:
        """Mend the tables after the exchange last priced, once it is made and put in order."""
        games, exits = self.wiring.games, self.wiring.exits
        self.reseat(exits[one], leaving=other, arriving=one)
        self.reseat(exits[other], leaving=one, arriving=other)
        for turn in range(games):
            if self.cut[self.wiring.order[turn]] == self.cuts:
                self.look_back(self.wiring.order[turn])
        for turn in range(games - 1, -1, -1):
            game = self.wiring.order[turn]
            exchanged = int(game == one >> 1) | int(game == other >> 1)
            onward = self.touched[exits[2 * game]] | self.touched[exits[2 * game + 1]]
            self.touched[game] = exchanged | onward
            if self.touched[game]:
                self.look_ahead(game)

    def reseat(self, game: int, leaving: int, arriving: int) -> None:
        self.entries[2 * game + int(self.entries[2 * game] != leaving)] = arriving

    def look_back(self, game: int) -> None:
        blend(self.have_met, game, self.entries[2 * game] >> 1, self.entries[2 * game + 1] >> 1)

    def look_ahead(self, game: int) -> None:
        if self.wiring.fed[game] > 0:  # Nobody is ever bound for an unfed game.
            exits = self.wiring.exits
            blend(self.will_meet, game, exits[2 * game], exits[2 * game + 1])


def blend(table: list[list[float]], game: int, first: int, second: int) -> None:
    """A team of this game is as likely to be linked with the first game as with the second."""
    here, by_first, by_second = table[game], table[first], table[second]
    for other in range(len(table)):
        chance = 0.5 * (by_first[other] + by_second[other])
        here[other] = chance
        table[other][game] = chance
    here[game] = 1.0


def pairs_of(wiring: Wiring) -> Pairs:
    size = wiring.games + 1
    return Pairs(
        wiring,
        have_met=[[0.0] * size for _ in range(size)],
        will_meet=[[0.0] * size for _ in range(size)],
        entries=[0] * (2 * size),
        touched=[0] * size,
        later=[0] * size,
        cut=[0] * size,
    )

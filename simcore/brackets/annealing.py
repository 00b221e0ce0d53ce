"""The optimiser's rule code: simulated annealing over exchanges of two destinations.

A run is one restart from the bracket as given. It may pass through brackets that break the rules,
at a price, but it reports only the best that keeps them all.
"""

from dataclasses import dataclass

from simcore.brackets.wiring import Wiring
from simcore.dice import Dice
from simcore.maths import exp, log
from simcore.wasm.subset import Tally

RULED_OUT = 1e9
STAGES = 20  # of cooling
# All these are in double encounters. They were tuned on real brackets and on ones with byes.
HOT, COLD = 0.03, 0.002
# A low price for a broken rule opens new ways, but can trap a search outside the rules. No one
# price suits every bracket, so restarts take turns.
BREACH_PRICES = (1.0, 0.3, 3.0)
EXCESS_GAP_PRICE = 20.0
LIKELY_SAVING = 0.1  # about the most that one exchange saves


@dataclass
class Annealing:
    wiring: Wiring
    dice: Dice
    given: list[int]  # the destination of each exit at the start
    movable: list[int]  # the exits that may be exchanged
    first_partner: list[int]  # movable[i] may be exchanged with a stretch of `movable`
    partners: list[int]
    draws: list[int]  # of each game, if a timetable is to stay valid
    spacing: int  # the fewest draws from a feeder to the game it feeds; 0 with no timetable
    widest_gap: float
    gap_price: float  # what a gap between slots costs, in double encounters
    like_gap_price: float  # and one between slots that both have a bye, or both have none
    most_best_lost: int | None  # games that it may pay to lose, if that is to be watched
    steps: int
    best: list[int]
    found: Tally  # for each restart, the destination of each exit
    breach_price: float = 0.0
    lowest: float = RULED_OUT  # the cost of `best`

    def run(self, number: int) -> None:
        self.dice.start(number)
        self.best[:] = self.given
        self.wiring.exits[:] = self.given
        self.lowest = RULED_OUT
        self.breach_price = BREACH_PRICES[number % len(BREACH_PRICES)]
        for stage in range(STAGES):
            lawful = self.wander(temperature=HOT * exp(log(COLD / HOT) * stage / (STAGES - 1)))
            if not lawful and stage >= STAGES // 3:  # It may be trapped outside the rules.
                self.wiring.exits[:] = self.best
                self.breach_price *= 2.0
        for way_out, to in enumerate(self.best):
            self.found.add(number * len(self.best) + way_out, to)

    def wander(self, temperature: float) -> bool:
        """Take one stage's steps, and say whether they end within the rules."""
        cost, fine, lawful = RULED_OUT, RULED_OUT, True
        one, other = 0, 0  # The first step changes nothing, and so measures the bracket as it is.
        for _ in range(self.steps // STAGES):
            leeway = -temperature * log(self.dice.fraction())
            self.exchange(one, other)
            new_cost, new_fine, keeps_rules = self.measure(dearest=fine + leeway + LIKELY_SAVING)
            if keeps_rules and new_cost < self.lowest:
                self.lowest = new_cost
                self.best[:] = self.wiring.exits
            if new_cost < cost + leeway and new_cost < RULED_OUT:
                cost, fine, lawful = new_cost, new_fine, keeps_rules
            else:
                self.exchange(one, other)
            one, other = self.choose()
        return lawful

    def choose(self) -> tuple[int, int]:
        """Two exits whose exchange changes something, and suits the timetable."""
        for _ in range(8):
            index = self.dice.below(len(self.movable))
            partner = self.first_partner[index] + self.dice.below(self.partners[index])
            one, other = self.movable[index], self.movable[partner]
            differ = self.wiring.exits[one] != self.wiring.exits[other]
            if differ and self.in_time(one, other) and self.in_time(other, one):
                return one, other
        return 0, 0

    def in_time(self, way_out: int, instead_of: int) -> bool:
        if self.spacing == 0:
            return True
        return self.draws[way_out // 2] + self.spacing <= self.draws[self.wiring.exits[instead_of]]

    def exchange(self, one: int, other: int) -> None:
        exits = self.wiring.exits
        exits[one], exits[other] = exits[other], exits[one]

    def measure(self, dearest: float) -> tuple[float, float, bool]:
        """The cost, the part of it that is for unfairness, and whether every rule is kept.

        Counting double encounters is the slow part, so it is skipped when the rest is too dear.
        """
        if not self.wiring.put_in_order():
            return RULED_OUT, RULED_OUT, False
        breaches = self.wiring.games_too_late() + self.wiring.wins_too_few()
        self.wiring.find_qualifying_chances()
        if self.most_best_lost is not None:
            breaches += max(0, self.wiring.games_best_lost() - self.most_best_lost)
        gap = self.wiring.gap(self.wiring.starts)
        excess = max(0.0, gap - self.widest_gap)
        fine = self.breach_price * breaches + EXCESS_GAP_PRICE * excess + self.gap_price * gap
        if self.like_gap_price > 0.0:
            for row in range(2):
                fine += self.like_gap_price * self.wiring.gap(self.wiring.like_starts[row])
        if fine > dearest:
            return RULED_OUT, RULED_OUT, False
        return self.wiring.double_encounters() + fine, fine, breaches == 0 and excess == 0.0

"""Who has met whom, as rule code."""

from dataclasses import dataclass

# In a larger field, a number for each pair would outgrow the processor's cache.
MOST_WITH_A_NUMBER_EACH = 128
BITS = tuple(1 << bit for bit in range(16))


@dataclass
class Met:
    rows: list[list[int]]  # 1 where two players have met

    def has(self, player: int, other: int) -> bool:
        return self.rows[player][other] != 0

    def add(self, player: int, other: int) -> None:
        self.rows[player][other], self.rows[other][player] = 1, 1

    def remove(self, player: int, other: int) -> None:
        self.rows[player][other], self.rows[other][player] = 0, 0


@dataclass
class MetInBits(Met):
    """Each number in a row stands for sixteen opponents."""

    def has(self, player: int, other: int) -> bool:
        return self.rows[player][other >> 4] & BITS[other & 15] != 0

    def add(self, player: int, other: int) -> None:
        self.rows[player][other >> 4] |= BITS[other & 15]
        self.rows[other][player >> 4] |= BITS[player & 15]

    def remove(self, player: int, other: int) -> None:
        self.rows[player][other >> 4] &= -1 - BITS[other & 15]
        self.rows[other][player >> 4] &= -1 - BITS[player & 15]


def new_met(players: int) -> Met:
    if players <= MOST_WITH_A_NUMBER_EACH:
        return Met([[0] * players for _ in range(players)])
    return MetInBits([[0] * ((players + 15) >> 4) for _ in range(players)])

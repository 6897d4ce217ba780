"""Random choices. Python's own `random` does not promise the same ones in every version."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
MASK = 2**64 - 1


class Dice:
    """SplitMix64."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def word(self) -> int:
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK
        return z ^ (z >> 31)

    def between(self, low: int, high: int) -> int:
        """Both ends are included, and may be 128 bits apart."""
        return low + (self.word() << 64 | self.word()) % (high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.word() % 100 < percent

    def pick(self, items: Sequence[T]) -> T:
        return items[self.word() % len(items)]

    def weighted(self, *choices: tuple[int, T]) -> T:
        return self.pick([item for weight, item in choices for _ in range(weight)])

    def some(self, items: Sequence[T], count: int) -> list[T]:
        """Up to `count` of the items, in random order."""
        rest = list(items)
        return [rest.pop(self.word() % len(rest)) for _ in range(min(count, len(rest)))]

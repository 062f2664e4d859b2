"""Amounts such as 1d6+2, and the state of the program's own dice."""

import re
import zlib

from msgspec import Struct

_AMOUNT = re.compile(r"(?:([0-9]{0,6})d([0-9]{1,6})([+-][0-9]{1,6})?|([0-9]{1,6}))")
_MASK = (1 << 64) - 1


class Amount(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """A fixed number plus `dice` dice of `sides` sides."""

    bonus: int = 0
    dice: int = 0
    sides: int = 6

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        return f"{self.dice}d{self.sides}{self.bonus:+}" if self.bonus else f"{self.dice}d{self.sides}"

    @property
    def least(self) -> int:
        return self.bonus + self.dice

    @property
    def most(self) -> int:
        return self.bonus + self.dice * self.sides

    @property
    def mean(self) -> float:
        return (self.least + self.most) / 2


def parse_amount(text: str) -> Amount | None:
    """Read `4`, `d6` or `2D6 + 1`; None for anything else."""
    match = _AMOUNT.fullmatch(re.sub(r"\s*([d+-])\s*", r"\1", text.strip().lower().replace("−", "-")))
    if match is None:
        return None
    if match[4] is not None:
        return Amount(int(match[4]))
    dice, sides = int(match[1] or 1), int(match[2])
    return Amount(int(match[3] or 0), dice, sides) if dice and sides else None


def scramble(number: int) -> int:
    """SplitMix64's mixing step: the same 64 well-spread bits for the same number, on every machine."""
    number = (number + 0x9E3779B97F4A7C15) & _MASK
    number = ((number ^ (number >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    number = ((number ^ (number >> 27)) * 0x94D049BB133111EB) & _MASK
    return number ^ (number >> 31)


class Dice(Struct, frozen=True, forbid_unknown_fields=True):
    """Each roller has a stream of its own, so that a hidden token's dice shift nobody else's."""

    seed: int = 0
    drawn: dict[str, int] = {}

    def roll(self, stream: str, sides: int) -> tuple[int, "Dice"]:
        count = self.drawn.get(stream, 0)
        bits = scramble(scramble(self.seed) ^ (zlib.crc32(stream.encode()) << 32) ^ count)
        return bits % sides + 1, Dice(self.seed, {**self.drawn, stream: count + 1})

    def reseeded(self) -> "Dice":
        return Dice(scramble(self.seed) >> 1, self.drawn)

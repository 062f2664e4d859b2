"""Free dice, such as 2D6 + 1D4 − 1, as people type them."""

import re
import unicodedata

from msgspec import Struct

from game.model.limits import Bounds
from game.model.message import Message, msg

MOST_DICE = 100
SIDES = Bounds(2, 1_000)
BONUS = Bounds(-9_999, 9_999)

_DASHES = str.maketrans("−–—‑", "----")
# "2D" and "2 dés" are the game's own six-sided dice; "D%" is D100.
_TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>[0-9]{1,9})?\s*(?:dice|die|d[ée]s?|d)"
    r"(?:\s*(?:(?:de|[àa])\s*)?(?P<sides>[0-9]{1,9}|%)(?:\s*faces)?)?|(?P<number>[0-9]{1,9}))\s*"
)


class Handful(Struct, frozen=True, forbid_unknown_fields=True):
    count: int
    sides: int
    subtracted: bool = False


class Throw(Struct, frozen=True, forbid_unknown_fields=True):
    handfuls: tuple[Handful, ...]
    bonus: int = 0

    def __str__(self) -> str:
        terms = [f"{'−' if each.subtracted else '+'}{each.count}D{each.sides}" for each in self.handfuls]
        return "".join(terms).removeprefix("+") + (f"{self.bonus:+}".replace("-", "−") if self.bonus else "")

    @property
    def fault(self) -> Message | None:
        if not self.handfuls or any(each.count < 1 for each in self.handfuls):
            return msg("dice.no_die")
        if sum(each.count for each in self.handfuls) > MOST_DICE:
            return msg("dice.too_many", most=MOST_DICE)
        if any(each.sides not in SIDES for each in self.handfuls):
            return msg("dice.bad_sides", least=SIDES.least, most=SIDES.most)
        return None if self.bonus in BONUS else msg("dice.bad_bonus", most=BONUS.most)


def parse_throw(typed: str) -> Throw | Message:
    """The dice, or why the text is none."""
    text = unicodedata.normalize("NFKC", typed).translate(_DASHES).lower().strip()
    handfuls, bonus, place = [], 0, 0
    while place < len(text):
        term = _TERM.match(text, place)
        if term is None or (place and not term["sign"]):
            return msg("dice.unreadable", rest=text[place:])
        if term["number"]:
            bonus += int(term["sign"] + term["number"])
        else:
            sides = 100 if term["sides"] in ("%", "00") else int(term["sides"] or 6)
            handfuls.append(Handful(int(term["count"] or 1), sides, term["sign"] == "-"))
        place = term.end()
    throw = Throw(tuple(handfuls), bonus)
    return throw.fault or throw

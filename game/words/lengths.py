"""Lengths as people type them."""

import re

from game.model.table import INCH_MM
from game.words import language

_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "m": 1000.0, '"': INCH_MM}
_UNITS |= dict.fromkeys(("in", "inch", "inches", "po", "pouce", "pouces"), INCH_MM)
_LENGTH = re.compile(r"([0-9]+(?:[.,][0-9]+)?)(.*)")


def parse_mm(text: str) -> float | None:
    """`1200`, `1 200 mm`, `1,2 m` or `1.5 in`; None for anything else."""
    match = _LENGTH.fullmatch("".join(text.lower().split()))
    if match is None or match[2] not in _UNITS:
        return None
    return float(match[1].replace(",", ".")) * _UNITS[match[2]]


def typed_mm(mm: float) -> str:
    return f"{round(mm, 2):g}".replace(".", "," if language() == "fr" else ".")

"""Parsing megabytes takes seconds, so what can be found wrong with a large map without that is found first."""

import re
from pathlib import Path

from game.files.errors import refusal
from game.files.toml.syntax import STRING, without_texts
from game.grid.hexes import UNIT
from game.model import limits
from game.model.message import HexfireError, msg

_WALL = r"""\[\[(?i:walls)\]\](?:[^\["'#]++|\[(?=\s*+[-+0-9]|\s*+\[\s*+[-+0-9])|"\w++"|#[^\n]*+)*+(?=\[+[A-Za-z]|\Z)"""
# Texts and comments are passed over, as they may hold what looks like a wall.
_WALLS = re.compile(rf"(?P<walls>(?:{_WALL})++)|{STRING}|#[^\n]*+")
_LONG_NUMBER = re.compile(r"[\[,] *+([-+]?[0-9]{5,20}(?:\.[0-9]{1,20})?)|#[^\n]*+")


def without_walls(path: Path, text: str) -> str:
    """The rest of the map, quick to read, with every line where it was. A wall that reaches too far is refused."""

    def blanked(match: re.Match[str]) -> str:
        if not match["walls"]:
            return match[0]
        for number in _LONG_NUMBER.finditer(text, *match.span()):
            if number[1] and abs(float(number[1])) * UNIT > limits.COORDINATE:
                what = msg("files.a_coordinate", most=limits.COORDINATE // UNIT)
                cause = msg("files.in_entry", entry="walls", cause=msg("files.expected", what=what, found=number[1]))
                line = text.count("\n", 0, number.start()) + 1
                raise HexfireError(msg("files.at_line", file=str(path), line=line, cause=cause))
        return "\n" * match[0].count("\n")

    return _WALLS.sub(blanked, text)


def refuse_plain_excess(path: Path, text: str) -> None:
    bare = without_texts(text).lower().replace(" ", "")
    for key, most in (("columns", limits.COLUMNS.most), ("rows", limits.ROWS.most)):
        if (size := re.search(rf"(?m)^{key}=([0-9]{{1,20}})", bare)) and int(size[1]) > most:
            cause = msg("files.too_many", most=most)
            raise refusal(path, msg("files.in_entry", entry=key, cause=cause))
    counted = {"tokens": limits.TOKENS, "lamps": limits.LAMPS, "zones": limits.ZONES, "labels": limits.LABELS}
    for key, most in counted.items():
        if bare.count(f"[[{key}]]") > most:
            raise refusal(path, msg("files.in_entry", entry=key, cause=msg("files.too_many", most=most)))
    points = sum(bare.count(f"[{sign}") for sign in "+-0123456789") - bare.count("top_left=") - bare.count("m_right=")
    if points - bare.count("points=") > limits.SEGMENTS:
        raise refusal(path, msg("files.too_many_segments", most=limits.SEGMENTS))

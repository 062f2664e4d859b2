"""Parsing megabytes takes seconds, so what can be found wrong with a large file without that is found first."""

import re
from collections.abc import Mapping
from pathlib import Path

from game.files.errors import refusal
from game.files.formats.toml.bulk import PASSED_OVER, stand_in
from game.files.formats.toml.syntax import without_texts
from game.grid.hexes import UNIT
from game.model import limits
from game.model.message import HexfireError, msg

QUICKLY_PARSED = 500_000  # characters

_WALL = r"""\[\[(?i:walls)\]\](?:[^\["'#]++|\[(?=\s*+[-+0-9]|\s*+\[\s*+[-+0-9])|"\w++"|#[^\n]*+)*+(?=\[+[A-Za-z]|\Z)"""
_WALLS = re.compile(rf"(?P<walls>(?:{_WALL})++)|{PASSED_OVER}")
_LONG_NUMBER = re.compile(r"[\[,] *+([-+]?[0-9]{5,20}(?:\.[0-9]{1,20})?)|#[^\n]*+")
_HEADING = re.compile(r"(?m)^\[+[a-z]")
_LONG_KIT = re.compile(rf"\n(weapons|gear|conditions)=\[(?:\s*+(?:\{{[^{{}}]*+\}})?,){{{limits.ITEMS + 1}}}")
_NUMBER_SIGNS = str.maketrans("+-123456789", "0" * 11)


def without_walls(path: Path, text: str) -> str:
    """The rest of the map, quick to read, with every line where it was. A wall that reaches too far is refused.

    Where the walls are not most of the text, it comes back as it is.
    """

    def blanked(match: re.Match[str]) -> str:
        if not match["walls"]:
            return match[0]
        for number in (
            _LONG_NUMBER.finditer(text, *match.span()) if "00000" in match[0].translate(_NUMBER_SIGNS) else ()
        ):
            if number[1] and abs(float(number[1])) * UNIT > limits.COORDINATE:
                what = msg("files.a_coordinate", most=limits.COORDINATE // UNIT)
                cause = msg("files.in_entry", entry="walls", cause=msg("files.expected", what=what, found=number[1]))
                line = text.count("\n", 0, number.start()) + 1
                raise HexfireError(msg("files.at_line", file=str(path), line=line, cause=cause))
        return stand_in("[[walls]]", "gone", match[0])

    rest = _WALLS.sub(blanked, text)
    return rest if len(rest) < len(text) / 2 else text


def refuse_plain_excess(path: Path, text: str) -> None:
    bare = _bare(text)
    for key, most in (("columns", limits.COLUMNS.most), ("rows", limits.ROWS.most)):
        if (size := re.search(rf"(?m)^{key}=([0-9]{{1,20}})", bare)) and int(size[1]) > most:
            cause = msg("files.too_many", most=most)
            raise refusal(path, msg("files.in_entry", entry=key, cause=cause))
    counted = {"tokens": limits.TOKENS, "lamps": limits.LAMPS, "zones": limits.ZONES, "labels": limits.LABELS}
    _refuse_entries(path, bare, counted | {"terrain": limits.SEGMENTS})
    if sum(listed.count(",") for listed in re.findall(r"hexes=\[[^\]]*+", bare)) > limits.LISTED_HEXES:
        raise refusal(path, msg("files.too_many_hexes", most=limits.LISTED_HEXES))
    points = bare.translate(_NUMBER_SIGNS).count("[0") - bare.count("top_left=") - bare.count("m_right=")
    if points - bare.count("points=") > limits.SEGMENTS:
        raise refusal(path, msg("files.too_many_segments", most=limits.SEGMENTS))


def refuse_many_entries(path: Path, text: str, limit_by_heading: Mapping[str, int]) -> None:
    if len(text) > QUICKLY_PARSED:
        _refuse_entries(path, _bare(text), limit_by_heading)


def _refuse_entries(path: Path, bare: str, limit_by_heading: Mapping[str, int]) -> None:
    for key, most in limit_by_heading.items():
        if bare.count(f"[[{key}]]") + bare.count(f"[{key}.") * (f"[[{key}]]" not in bare) > most:
            raise refusal(path, msg("files.in_entry", entry=key, cause=msg("files.too_many", most=most)))
    # Above the first heading, a list of weapons is a whole cast's.
    if (heading := _HEADING.search(bare)) and (kit := _LONG_KIT.search(bare, heading.end())):
        raise refusal(path, msg("files.in_entry", entry=kit[1], cause=msg("files.too_many", most=limits.ITEMS)))


def _bare(text: str) -> str:
    return without_texts(text).lower().replace(" ", "")

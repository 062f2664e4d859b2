"""Which font draws which letters: Noto Sans, or one of the system's for those that it lacks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame.font
import pygame.freetype

from game.bundled import ASSETS

# Latin, punctuation and the signs of the interface, all in Noto Sans.
_UNUSUAL = re.compile("[^\x00-\u024f\u2000-\u2064\u2212]")
# SDL joins and reorders letters only if it is told their script. The keys begin the letters' Unicode names.
_SHAPED = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "NKO": "Nkoo",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAANA": "Thaa",
    "THAI": "Thai",
    "TIBETAN": "Tibt",
}
# Plain faces of Windows, macOS and Linux, tried before any other, which may be a fancy one.
_PREFERRED = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),
    *("pingfang", "hiragino", "applesdgothic", "geezapro", "arialunicode"),
    *("notosans", "dejavusans"),
)

_chosen: dict[tuple[str, bool], Path | None] = {}  # by letter and boldness
_served: defaultdict[tuple[str, bool], list[Path]] = defaultdict(list)  # by script and boldness


class Style(NamedTuple):
    file: Path | None = None  # None for Noto Sans
    script: str = ""  # its ISO 15924 code, if it needs shaping
    right_to_left: bool = False


PLAIN = Style()


class Run(NamedTuple):
    text: str
    style: Style


def font_path(bold: bool = False) -> Path:
    return ASSETS / "fonts" / ("NotoSans-Bold.ttf" if bold else "NotoSans-Regular.ttf")


def is_plain(text: str, bold: bool) -> bool:
    """Whether Noto Sans draws it as it is."""
    return text.isascii() or not _UNUSUAL.search(text) or all(run.style == PLAIN for run in runs_of(text, bold))


@lru_cache(maxsize=1024)
def runs_of(text: str, bold: bool) -> tuple[Run, ...]:
    """The pieces of a line, from left to right."""
    _choose_fonts({letter for letter in _UNUSUAL.findall(text) if (letter, bold) not in _chosen}, bold)
    styles: list[Style] = []
    for letter in text:
        style = Style(_chosen.get((letter, bold)), _SHAPED.get(_script_of(letter), ""), _goes_leftward(letter))
        clings = unicodedata.category(letter) in ("Mn", "Me", "Cf")  # an accent or a joiner
        styles.append(styles[-1] if clings and styles and (styles[-1].file or not style.file) else style)
    leftward = _leftward_stretches(text)
    runs: list[Run] = []
    for is_leftward, stretch in groupby(range(len(text)), leftward.__contains__):
        places = list(stretch)
        for place in places if is_leftward else ():
            if not _is_in_a_number(text, place):
                styles[place] = styles[place]._replace(right_to_left=True)
        pieces = [Run("".join(text[at] for at in same), style) for style, same in groupby(places, styles.__getitem__)]
        runs += reversed(pieces) if is_leftward else pieces
    return tuple(runs)


def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _goes_leftward(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")


def _is_in_a_number(text: str, place: int) -> bool:
    between = text[place] in ".,:" and text[place - 1].isdigit() and text[place + 1 : place + 2].isdigit()
    return text[place].isdigit() or between


def _leftward_stretches(text: str) -> set[int]:
    """From an Arabic or Hebrew letter to the last before a Latin one.

    Unicode's own algorithm would also turn round the figures that follow a name, as in "name 8/12".
    """
    kinds = "".join(
        "R" if _goes_leftward(letter) else {"L": "L", "NSM": "m"}.get(unicodedata.bidirectional(letter), letter)
        for letter in text
    )
    stretches = re.finditer(r"R(?:[^L()]*R|[^L()]*\([^L()]*R[^L()]*\))*m*", kinds)
    return {place for stretch in stretches for place in range(*stretch.span())}


def _choose_fonts(letters: set[str], bold: bool) -> None:
    """All at once, so that no file is opened twice."""
    scripts = sorted({_script_of(letter) for letter in letters})
    files = _candidates(scripts, bold)
    while letters and (file := next(files, None)):
        for letter in (found := _letters_in(file, letters)):
            _chosen[letter, bold] = None if file == font_path(bold) else file
            if file not in (served := _served[_script_of(letter), bold]):
                served.append(file)
        letters = letters - found
    _chosen.update({(letter, bold): None for letter in letters})


def _candidates(scripts: list[str], bold: bool) -> Iterator[Path]:
    """The system is asked for its fonts only if Noto Sans, and those that served these scripts before, fall short."""
    yield font_path(bold)
    yield from [file for script in scripts for file in _served[script, bold]]
    yield from system_fonts(bold)


@cache
def system_fonts(bold: bool) -> list[Path]:
    def rank(name: str) -> tuple[int, int, str]:
        place = next((place for place, start in enumerate(_PREFERRED) if name.startswith(start)), len(_PREFERRED))
        return place, len(name), name

    # The Last Resort of macOS has a box for every letter.
    names = sorted((name for name in pygame.font.get_fonts() if "lastresort" not in name), key=rank)
    files = (pygame.font.match_font(name, weight) for name in names for weight in (bold, False))
    return [Path(file) for file in dict.fromkeys(files) if file]


def _letters_in(file: Path, letters: set[str]) -> set[str]:
    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(file, 16)
        return {letter for letter in letters if face.scalable and any(face.get_metrics(letter))}
    except (OSError, pygame.error):
        return set()

"""Text as people save and type it: any usual encoding, letter case, accents and spacing."""

import difflib
import math
import re
import stat
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import charset_normalizer

from game.files.errors import failure, refusal
from game.model import limits
from game.model.message import HexfireError, msg

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# What French looks like in the wrong encoding.
GARBLED = re.compile(
    "[ÃÂ][\xa0-\xbf‰€‡ˆŠ]|Å[“’]|â€|ï»¿"  # UTF-8 taken for Windows-1252
    "|[A-Z]{2}[ɠɅɒɻ]|[a-z ][\u0800-\u083f]|[a-z][頖頗頻酻]"  # the reverse: É, à or é before a no-break space or a sign
    "|[a-z]Ž|[a-z]‚[a-z]"  # the é of an old Mac, or of DOS
    "|\ufffd"  # what an editor leaves for a letter that it could not read
)
# White space, byte-order marks and the zeros of UTF-16, before a text's first character.
LEADING = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_SPACES = re.compile(r"(?P<french>(?<=[«°])[\u00a0\u202f](?!\s)|[\u00a0\u202f](?=[»!?:;%€]))|[ \t\r\n\u00a0\u202f]+")


def read_bytes(path: Path, most: int) -> bytes:
    """Plain files only: a pipe or a device could keep us waiting for ever."""
    try:
        check_file(path, most)
        with path.open("rb") as file:
            return file.read(path.stat().st_size)
    except (OSError, ValueError) as error:
        raise failure(path, error) from error


def check_file(path: Path, most: int) -> None:
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise failure(path, error) from error
    if not stat.S_ISREG(status.st_mode):
        raise refusal(path, msg("files.is_folder") if stat.S_ISDIR(status.st_mode) else msg("files.not_plain_file"))
    if status.st_size > most:
        raise refusal(path, msg("files.too_large", most=most // 2**20))


def read_text(path: Path) -> str:
    return decode(read_bytes(path, limits.TEXT_BYTES), path)


def decode(data: bytes, path: Path) -> str:
    """The text of the file at `path`, with its accents composed and its lines ended by \\n."""
    # No threshold, as short names and lists of numbers look like noise to the library.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # All our formats hold ASCII. The library ranks by likeness to prose, but UTF-8 is what we write: it comes first.
    possible = [one for one in readings if re.search("^$|[\0-\x7f]", str(one))]
    reading = min(possible, key=lambda one: ("\0" in str(one), one.encoding != "utf_8"), default=None)
    if reading is None:
        raise refusal(path, msg("files.unknown_encoding"))
    text = str(reading).lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\n", "\n")  # in a quarter of the memory that the pattern would take
    text = unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text) if "\r" in text else text)
    if reading.encoding == "cp1252" and "\0" not in text and (garbled := GARBLED.search(text)):
        lines = text[: garbled.end()].split("\n")
        cause = msg("files.mixed_encodings", text=excerpt(lines[-1][-30:]))
        raise HexfireError(msg("files.at_line", file=str(path), line=len(lines), cause=cause))
    return text


def shown_name(file_name: str) -> str:
    """A file's name as text. One unpacked from a Windows archive may hold bytes that Python could not decode."""
    text = re.sub(
        "[\udc80-\udcff]+", lambda run: run[0].encode("ascii", "surrogateescape").decode("cp1252", "replace"), file_name
    )
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """A name as it was meant: accents composed, stray spaces gone. The no-break spaces of French punctuation stay."""
    spaced = _SPACES.sub(lambda space: space["french"] or " ", text.translate(_INVISIBLE))
    return unicodedata.normalize("NFC", spaced.strip())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The same for all spellings of a word that differ in case, accents, or spaces, dashes and underscores."""
    letters = unicodedata.normalize("NFKD", text.translate(_INVISIBLE).casefold().replace("’", "'"))
    return re.sub(r"[\s_\-‐–]+", "-", re.sub("[\u0300-\u036f]", "", letters).strip())


def nearest(word: str, choices: Iterable[str], likeness: float = 0.55) -> str | None:
    folded = {fold(choice): choice for choice in choices}
    matches = difflib.get_close_matches(fold(word[: limits.NAME_LENGTH]), folded, n=1, cutoff=likeness)
    return folded[matches[0]] if matches else None


def excerpt(text: str, most: int = 60) -> str:
    """Enough of a file's text to recognise it in a message, with nothing that a terminal would obey."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:most])
    return shown + "…" if len(text) > most else shown

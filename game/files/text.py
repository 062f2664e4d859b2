"""Text as people save and type it: any usual encoding, letter case, accents and spacing."""

import codecs
import difflib
import re
import stat
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from game.files.errors import failure, refusal
from game.model import limits
from game.model.message import msg

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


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
    return decode(read_bytes(path, limits.TEXT_BYTES))


def decode(data: bytes) -> str:
    """Never fails. What cannot be decoded becomes U+FFFD."""
    text = _characters(data).lstrip("\ufeff").rstrip("\x1a")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text) if "\r" in text else text)


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Without a mark, UTF-16 shows by the zero that goes with each Latin letter.
    even, odd = data[:400:2], data[1:400:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) // 2 + low.count(0):
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Byte by byte, as a file that went through two editors may hold both encodings.
        mixed = data.decode("utf-8", "surrogateescape")
        return mixed.translate({0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)})


def tidy(text: str) -> str:
    """A name as it was meant: accents composed, stray spaces gone."""
    return unicodedata.normalize("NFC", re.sub(r"[ \t\r\n\u00a0\u202f]+", " ", text.translate(_INVISIBLE)).strip())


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

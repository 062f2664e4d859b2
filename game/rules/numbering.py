"""Names for copies of a character."""

import re
from collections.abc import Iterable
from itertools import count

_NUMBER = re.compile(r" [0-9]+$")


def unnumbered(name: str) -> str:
    return _NUMBER.sub("", name)


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, else the same with the first free number: "Crawler 2"."""
    used = {other.casefold() for other in taken}
    if name.casefold() not in used:
        return name
    stem = unnumbered(name)
    return next(candidate for n in count(2) if (candidate := f"{stem} {n}").casefold() not in used)

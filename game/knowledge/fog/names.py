"""What the players call the other sides' tokens: "Crawler 7" would tell them of six more."""

import re
from collections import Counter

from game.grid.hexes import column_name
from game.knowledge.fog.tokens import Shown
from game.model.token import Token

_COPY_NUMBER = re.compile(r"(?<=\S) [0-9]{1,2}$")


def _entry(token: Token) -> tuple[int, str]:
    return token.id, _COPY_NUMBER.sub("", token.name)


def _strangers(shown: Shown) -> list[Token]:
    """The tokens that get an alias. None does without the fog, as everyone then reads the same map."""
    others = (token for token in shown.tokens if token.side != shown.fight.players and token.id not in shown.shapes)
    return list(others) if shown.fog.enabled else []


def met_so_far(shown: Shown) -> tuple[tuple[int, str], ...]:
    now = sorted(_strangers(shown), key=lambda token: (len(token.name), token.name))
    return tuple(dict.fromkeys((*shown.fog.seen.met, *map(_entry, now))))


def aliases(shown: Shown) -> dict[int, str]:
    """The names shown, by id: Crawler, Crawler B, Crawler C. Nobody takes letters for the game master's numbers."""
    if not shown.aliases:
        shown.aliases.update(_aliases(shown))
    return shown.aliases


def _aliases(shown: Shown) -> dict[int, str]:
    counts: Counter[str] = Counter()
    names = {}
    for entry in met_so_far(shown):
        stem = entry[1]
        names[entry] = f"{stem} {column_name(counts[stem])}" if counts[stem] else stem
        counts[stem] += 1
    return {token.id: names[_entry(token)] for token in _strangers(shown)}

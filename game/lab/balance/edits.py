"""One small edit of a map, and what making it changed."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal, NamedTuple

from game.grid.hexes import Hex
from game.model.message import Message
from game.model.scenario import Scenario

Scope = Literal["enemies", "ground"]
ChangeKind = Literal["added", "removed", "moved", "altered"]


class MadeEdit(NamedTuple):
    """An edit once it is made: its words, and where to draw it."""

    kind: ChangeKind
    words: Message
    hexes: tuple[Hex, ...]
    origins: tuple[Hex, ...] = ()  # where what moved came from


Edited = tuple[Scenario, MadeEdit]


class Edit(NamedTuple):
    """Effects are on the log of the players' odds. The guess only tells the search where to look first."""

    make: Callable[[Scenario], Edited | None]  # None if earlier edits left no room for it
    theme: tuple[Hashable, ...]  # edits of one theme are the same idea to a designer. The first word is their sort
    guess: float
    doubt: float  # the standard deviation of the guess
    touches: frozenset[Hashable] = frozenset()  # two edits that touch one thing do not go together
    after: "Edit | None" = None  # the edit that must come with it: a second guard is added after a first
    remote: bool = False  # hardly any of the fighting is near it


def with_edits(scenario: Scenario, edits: Iterable[Edit]) -> tuple[Scenario, tuple[MadeEdit, ...]] | None:
    changes = []
    for edit in edits:
        if (edited := edit.make(scenario)) is None:
            return None
        scenario, change = edited
        changes.append(change)
    return scenario, tuple(changes)

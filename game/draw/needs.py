"""In words: what a die must show, and what its other faces would do."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.event import Outcome
from game.model.ruleset import Ruleset
from game.rules.faces import meanings_of
from game.rules.odds import Stakes
from game.words import tr

_WORTH_A_WARNING: tuple[Outcome, ...] = ("ally_hit", "explode", "jam")


class Needs(NamedTuple):
    success: str  # the faces that succeed; "" if none does
    warnings: tuple[str, ...]
    again: str  # what calls for a second die, if anything does


def needs_of(stakes: Stakes, rules: Ruleset, ally: str = "", first: int | None = None) -> Needs:
    """For the first die or, given `first`, for the second. `ally` is the name of whoever would be hit."""
    meanings = meanings_of(stakes, rules, first)

    def faces(outcome: Outcome | None) -> list[int]:
        return [face for face, meaning in meanings.items() if meaning == outcome]

    warnings = tuple(
        tr(f"seats.face_{outcome}", faces=_listed(faces(outcome)), name=ally or tr("seats.an_ally"))
        for outcome in _WORTH_A_WARNING
        if faces(outcome)
    )
    again = tr("seats.face_again", faces=_listed(faces(None))) if faces(None) else ""
    good = faces("hit")
    from_one = len(good) > 1 and good[-1] == len(good)
    return Needs(tr("table.or_less", number=good[-1]) if from_one else _listed(good), warnings, again)


def _listed(faces: Sequence[int]) -> str:
    if len(faces) < 2:
        return "".join(map(str, faces))
    if len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        return tr("seats.from_to", first=faces[0], last=faces[-1])
    return tr("seats.one_of", others=", ".join(map(str, faces[:-1])), last=faces[-1])

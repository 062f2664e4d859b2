"""How far each role may undo and redo.

The game master goes anywhere. A side takes back only its own choices, with the bots' moves that followed them.
"""

from typing import Literal

from game.engine.answers import Refusal
from game.engine.commands import Action
from game.session.history import Session
from game.session.rights import Role, permitted

Author = Literal["own", "bot", "other"]

_NOBODY = Role("", frozenset())


def _author(session: Session, role: Role, position: int) -> Author:
    if role.is_game_master:
        return "own"
    step = session.steps[position]
    if step.command is None:
        return "other"
    before = session.steps[position - 1].fight
    actor = before.find(step.command.actor) if isinstance(step.command, Action) else None
    # A roll that was made again or overruled is the game master's doing, as is an action with an override.
    if actor is None or step.is_retry:
        return "other"
    if isinstance(permitted(before, Role(actor.side), step.command), Refusal):
        return "other"
    return "own" if role.plays(actor) else "bot" if actor.side in session.seating.bots else "other"


def by_a_bot(session: Session, position: int) -> bool:
    return _author(session, _NOBODY, position) == "bot"


def undo_position(session: Session, role: Role) -> int | None:
    """Just before its last choice, unless somebody else has played since."""
    for position in range(session.position, 0, -1):
        if (author := _author(session, role, position)) != "bot":
            return position - 1 if author == "own" else None
    return None


def redo_position(session: Session, role: Role) -> int | None:
    """After its next choice, and after the bots' moves that followed it."""
    chosen = False
    for position in range(session.position + 1, len(session.steps)):
        author = _author(session, role, position)
        if author == "other" or (author == "own" and chosen):
            return position - 1 if chosen else None
        chosen = chosen or author == "own"
    return len(session.steps) - 1 if chosen else None


def may_go_to(session: Session, role: Role, position: int) -> bool:
    """A side cannot go back over the bots' moves alone, to have them played again."""
    if not 0 <= position < len(session.steps):
        return False
    first, last = sorted((position, session.position))
    authors = set()
    for each in range(last, first, -1):
        authors.add(_author(session, role, each))
        if "other" in authors:
            return False
    return authors != {"bot"}

"""A body that follows a walker."""

from game.engine.answers import Refusal
from game.engine.run import Run
from game.grid.hexes import Hex
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token
from game.rules.hands import can_be_moved, dragged_along
from game.rules.placing import can_touch


def refuse_drag(fight: Fight, actor: Token, body_id: int) -> Refusal | None:
    """Only a friend is taken to be willing. For anyone else, the game master forces it."""
    body = fight.find(body_id)
    if body is None or body.seat:
        return Refusal(msg("refusal.no_token"), forcible=False)
    if body.id == actor.id:
        return Refusal(msg("hands.not_oneself"), forcible=False)
    if not can_be_moved(body):
        return Refusal(msg("hands.too_heavy", name=body.mention), forcible=False)
    if not can_touch(fight, actor, (body.at,)):
        return Refusal(msg("refusal.out_of_touch", name=body.mention), forcible=False)
    if not (body.out or body.prone):
        return Refusal(msg("hands.on_its_feet", name=body.mention))
    if not body.out and body.side != actor.side:
        return Refusal(msg("hands.unwilling", name=body.mention))
    return None


def drag(run: Run, walker: Token, body_id: int, path: tuple[Hex, ...]) -> None:
    body = run.fight.token(body_id)
    trail = dragged_along(run.fight, walker, body, path)
    if len(trail) > 1:
        run.change(body.id, at=trail[-1], spotted_by=frozenset())
        message = msg("hands.drags", name=walker.mention, other=body.mention, hex=trail[-1].name)
        run.tell("move", message, body.id, other=walker.id, hexes=trail)

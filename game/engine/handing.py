"""Giving an item to a neighbour, and taking one from a neighbour who is out."""

from game.engine.answers import Refusal
from game.engine.budget import refuse_action, spend_action
from game.engine.commands import Give, Take
from game.engine.run import Run
from game.knowledge.sight import knows
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.token import Token
from game.rules.crews import body_of
from game.rules.hands import belongings, place_of, with_item, without_item
from game.rules.placing import can_touch


def check_give(fight: Fight, actor: Token, command: Give) -> Refusal | None:
    receiver = fight.find(command.to)
    if receiver is None or not knows(fight, actor.side, receiver):
        return Refusal(msg("refusal.no_token"), forcible=False)
    if receiver.id == actor.id:
        return Refusal(msg("hands.not_oneself"), forcible=False)
    if command.item not in belongings(actor):
        return Refusal(msg("hands.nothing_to_give", name=actor.mention), forcible=False)
    if receiver.out:
        return Refusal(msg("refusal.out", name=receiver.mention))
    return _refuse_distance(fight, actor, receiver) or refuse_action(fight, actor, fight.rules.with_move.give)


def give(run: Run, actor: Token, command: Give) -> None:
    item, receiver = belongings(actor)[command.item], run.fight.token(command.to)
    spend_action(run, actor, run.fight.rules.with_move.give)
    run.put(without_item(actor, command.item))
    run.put(with_item(receiver, item, in_hand=receiver.weapon is None))
    message = msg("hands.gives", name=actor.mention, item=Name(item.name), other=receiver.mention)
    run.tell("note", message, actor.id, other=receiver.id)


def check_take(fight: Fight, actor: Token, command: Take) -> Refusal | None:
    body = fight.find(command.body)
    if body is None:
        return Refusal(msg("refusal.no_token"), forcible=False)
    if body.id == actor.id:
        return Refusal(msg("hands.not_oneself"), forcible=False)
    barred = Refusal(msg("hands.not_out", name=body.mention)) if not body.out else _refuse_distance(fight, actor, body)
    if place_of(body, command.item) is None:
        # From afar, a side does not know what a body carries.
        reason = barred.reason if barred else msg("hands.nothing_to_take", name=body.mention)
        return Refusal(reason, forcible=False)
    return barred or refuse_action(fight, actor, fight.rules.with_move.take)


def take(run: Run, actor: Token, command: Take) -> None:
    body = run.fight.token(command.body)
    place = place_of(body, command.item)
    assert place is not None
    spend_action(run, actor, run.fight.rules.with_move.take)
    run.put(without_item(body, place))
    run.put(with_item(actor, belongings(body)[place], in_hand=True))
    message = msg("hands.takes", name=actor.mention, item=Name(command.item), other=body.mention)
    run.tell("note", message, actor.id, other=body.id)


def _refuse_distance(fight: Fight, actor: Token, other: Token) -> Refusal | None:
    within = can_touch(fight, actor, body_of(fight, other).hexes(fight.board.grid))
    return None if within else Refusal(msg("refusal.out_of_touch", name=other.mention))

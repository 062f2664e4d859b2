"""Drawing, reloading, repairing, dropping and picking up."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.budget import refuse_action, spend_action
from game.engine.commands import Draw, PickUp, Reload, Repair
from game.engine.run import Run
from game.model.fight import Dropped, Fight
from game.model.ids import next_id
from game.model.message import Name, msg
from game.model.token import Gear, Token, Weapon
from game.rules.placing import can_touch


def set_weapon(run: Run, token_id: int, weapon: Weapon | None) -> None:
    """Replace the weapon in hand or, with None, leave the hands empty."""
    token = run.fight.token(token_id)
    if token.weapon is None or token.in_hand is None:
        return
    weapons = list(token.weapons)
    weapons[token.in_hand : token.in_hand + 1] = [weapon] if weapon else []
    run.change(token_id, weapons=tuple(weapons), in_hand=token.in_hand if weapon else None)


def drop(run: Run, token_id: int, weapon: bool) -> None:
    """Let fall the weapon in hand, or else the first piece of gear."""
    token = run.fight.token(token_id)
    item: Weapon | Gear | None = token.weapon if weapon else next(iter(token.gear), None)
    if item is None:
        run.tell("note", msg("event.drops_something", name=token.mention), token_id)
        return
    if weapon:
        set_weapon(run, token_id, None)
    else:
        run.change(token_id, gear=token.gear[1:])
    run.update(ground=(*run.fight.ground, Dropped(next_id(run.fight.ground), token.at, item)))
    run.tell("note", msg("event.drops", name=token.mention, item=Name(item.name)), token_id)


def check_draw(fight: Fight, actor: Token, command: Draw) -> Refusal | None:
    if not 0 <= command.weapon < len(actor.weapons):
        return Refusal(msg("refusal.no_other_weapon", name=actor.mention), forcible=False)
    if command.weapon == actor.in_hand:
        return Refusal(msg("refusal.in_hand", weapon=Name(actor.weapons[command.weapon].name)), forcible=False)
    return refuse_action(fight, actor, fight.rules.with_move.draw)


def draw(run: Run, actor: Token, command: Draw) -> None:
    spend_action(run, actor, run.fight.rules.with_move.draw)
    run.change(actor.id, in_hand=command.weapon)
    run.tell("note", msg("event.draws", name=actor.mention, weapon=Name(actor.weapons[command.weapon].name)), actor.id)


def check_reload(fight: Fight, actor: Token, command: Reload) -> Refusal | None:
    weapon = actor.weapon
    if weapon is None:
        return Refusal(msg("refusal.unarmed", name=actor.mention), forcible=False)
    if not weapon.fired:
        key = "refusal.no_magazine" if weapon.magazine is None else "refusal.full"
        return Refusal(msg(key, weapon=Name(weapon.name)), forcible=False)
    return refuse_action(fight, actor, fight.rules.with_move.reload)


def reload(run: Run, actor: Token, command: Reload) -> None:
    assert actor.weapon is not None
    spend_action(run, actor, run.fight.rules.with_move.reload)
    set_weapon(run, actor.id, replace(actor.weapon, fired=0))
    run.tell("note", msg("event.reloads", name=actor.mention, weapon=Name(actor.weapon.name)), actor.id)


def check_repair(fight: Fight, actor: Token, command: Repair) -> Refusal | None:
    if actor.weapon is None:
        return Refusal(msg("refusal.unarmed", name=actor.mention), forcible=False)
    if not actor.weapon.jammed_rounds:
        return Refusal(msg("refusal.not_jammed", weapon=Name(actor.weapon.name)), forcible=False)
    return refuse_action(fight, actor, fight.rules.with_move.repair)


def repair(run: Run, actor: Token, command: Repair) -> None:
    assert actor.weapon is not None
    spend_action(run, actor, run.fight.rules.with_move.repair)
    rounds = actor.weapon.jammed_rounds - 1
    set_weapon(run, actor.id, replace(actor.weapon, jammed_rounds=rounds))
    key = "event.repairs" if rounds else "event.repaired"
    run.tell("note", msg(key, name=actor.mention, weapon=Name(actor.weapon.name), rounds=rounds), actor.id)


def check_pick_up(fight: Fight, actor: Token, command: PickUp) -> Refusal | None:
    dropped = next((each for each in fight.ground if each.id == command.dropped), None)
    if dropped is None:
        return Refusal(msg("refusal.nothing_to_pick_up"), forcible=False)
    if not can_touch(fight, actor, (dropped.at,)):
        return Refusal(msg("refusal.out_of_touch", name=Name(dropped.item.name)))
    return refuse_action(fight, actor, fight.rules.with_move.pick_up)


def pick_up(run: Run, actor: Token, command: PickUp) -> None:
    item = next(each.item for each in run.fight.ground if each.id == command.dropped)
    spend_action(run, actor, run.fight.rules.with_move.pick_up)
    run.update(ground=tuple(each for each in run.fight.ground if each.id != command.dropped))
    if isinstance(item, Weapon):
        run.change(actor.id, weapons=(*actor.weapons, item), in_hand=len(actor.weapons))
    else:
        run.change(actor.id, gear=(*actor.gear, item))
    run.tell("note", msg("event.picks_up", name=actor.mention, item=Name(item.name)), actor.id)

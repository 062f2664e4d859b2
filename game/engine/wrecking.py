"""What hits and blasts do to things."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.making_room import push_aside
from game.engine.run import Run
from game.model.board import Board
from game.model.message import Message, Name, msg
from game.model.ruleset import Ruleset
from game.model.thing import Damage
from game.rules.board_edits import with_changed_wall, with_terrain, with_wall, without_segment
from game.rules.things import Prop, place_of
from game.space.geometry import hex_at


def smash(run: Run, prop: Prop) -> None:
    """A hit on something small."""
    fight, board = run.fight, run.fight.board
    if prop.panel is not None:
        was_locked = prop.panel.wall.locked
        if was_locked:
            run.update(board=with_changed_wall(board, replace(prop.panel.wall, locked=False)))
        key = "things.unlocked" if was_locked else "things.was_unlocked"
    elif prop.thing.sort == "lamp":
        lamps = [lamp for lamp in board.lamps if lamp.at == prop.at]
        broken = (Damage("lamp", "", prop.thing.point, prop.before, broken=True, lamp=lamp) for lamp in lamps)
        board = replace(board, lamps=tuple(lamp for lamp in board.lamps if lamp not in lamps))
        run.update(board=board, damage=(*fight.damage, *broken))
        key = "things.lamp_broken"
    else:
        lying = next(dropped for dropped in fight.ground if dropped.id == prop.thing.item)
        wreck = Damage("item", lying.item.name, prop.thing.point, prop.before, broken=True, item=lying.item)
        run.update(ground=tuple(each for each in fight.ground if each is not lying), damage=(*fight.damage, wreck))
        key = "things.destroyed"
    place = place_of(board.grid, prop.thing.point, prop.before)
    run.tell("wreck", msg(key, thing=prop.name, hex=place.name), hexes=prop.before)


def batter(run: Run, blows: Sequence[tuple[Prop, int]], rolled: int, dice: tuple[int, ...]) -> None:
    """One roll of damage to each of these, given with its Armure. They break together, so the board changes once."""
    rules, grid = run.fight.rules, run.fight.board.grid
    harmed = [(prop, _damaged(prop, rolled - armour)) for prop, armour in blows if rolled > armour]
    broken = [prop for prop, damage in harmed if damage.broken]
    if harmed:
        board, outdated = run.fight.board, {prop.damage for prop, _ in harmed}
        # From the far end of each wall, so that what is left of it keeps its id and its segments' numbers.
        for prop in sorted(broken, key=lambda prop: prop.panel[1:3] if prop.panel else (), reverse=True):
            board = _without(board, rules, prop)
        kept = (damage for damage in run.fight.damage if damage not in outdated)
        run.update(board=board, damage=(*kept, *(damage for _, damage in harmed)))
    for prop, armour in blows:
        where: dict[str, Message | str] = {
            "thing": prop.name,
            "hex": place_of(grid, prop.thing.point, prop.before).name,
        }
        loss = max(0, rolled - armour)
        message = _account(prop, where, loss, _terms(rolled, dice, armour), rules)
        run.tell("wreck", message, hexes=prop.before, dice=dice, amount=loss)
    if any(_leaves(prop, rules) for prop in broken):
        push_aside(run)


def _damaged(prop: Prop, loss: int) -> Damage:
    panel, left = prop.panel, max(0, prop.left - loss)
    if panel is None:
        return Damage("terrain", prop.kind, prop.thing.point, prop.before, lost=prop.full - left, broken=not left)
    locked = panel.wall.locked and not left
    return Damage("wall", prop.kind, panel.middle, prop.before, panel.ends, prop.full - left, not left, locked)


def _leaves(prop: Prop, rules: Ruleset) -> str:
    return (rules.wall_kind(prop.kind) if prop.panel else rules.terrain_kind(prop.kind)).leaves


def _without(board: Board, rules: Ruleset, prop: Prop) -> Board:
    panel, leaves = prop.panel, _leaves(prop, rules)
    if panel is None:
        return with_terrain(board, frozenset({hex_at(board.grid, prop.thing.point)}), leaves or None)
    board = without_segment(board, panel.wall.id, panel.segment, panel.ends)
    return with_wall(board, leaves, panel.ends) if leaves else board


def _terms(rolled: int, dice: tuple[int, ...], armour: int) -> tuple[Message, ...]:
    terms = rolled_terms(rolled, dice)
    return (*terms, msg("roll.minus", value=armour, reason=msg("roll.armour"))) if armour else terms


def rolled_terms(rolled: int, dice: tuple[int, ...]) -> tuple[Message, ...]:
    """The start of a sum of damage: the dice, and what the weapon adds to them."""
    if not dice:
        return (msg("roll.number", number=rolled),)
    fixed = rolled - sum(dice)
    added = msg("roll.weapon_plus" if fixed > 0 else "roll.weapon_minus", value=abs(fixed))
    return (msg("roll.rolled", dice=dice), *([added] if fixed else []))


def _account(
    prop: Prop, where: dict[str, Message | str], loss: int, terms: tuple[Message, ...], rules: Ruleset
) -> Message:
    amount = msg("things.sum" if len(terms) > 1 else "things.amount", damage=loss, terms=terms)
    if loss < prop.left:
        key = "things.damaged" if loss else "things.unharmed"
        return msg(key, amount=amount, left=prop.left - loss, full=prop.full, **where)
    if leaves := _leaves(prop, rules):
        return msg(
            "things.to_rubble" if leaves == "rubble" else "things.leaves", amount=amount, kind=Name(leaves), **where
        )
    return msg("things.gap" if prop.panel else "things.broken", amount=amount, **where)

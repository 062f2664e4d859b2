"""Damage, and all that follows from it: knockdown, the throw, the collision."""

from game.engine.alerts import alert, make_noise
from game.engine.run import Run
from game.engine.wrecking import batter, rolled_terms
from game.grid.hexes import Hex
from game.model.dice import Amount
from game.model.message import Message, msg
from game.model.token import Token, Weapon
from game.rules.blast import blast_area, blast_victims, thrown_from
from game.rules.knockback import Blow, blow_of, shock_of, throw_path
from game.rules.things import armour_of, blasted_props
from game.space.layout import layout_of


def reveal(run: Run, token_id: int, to_side: str | None = None) -> None:
    """End a token's hiding; `to_side` then knows of it even out of sight."""
    token = run.fight.token(token_id)
    spotted_by = token.spotted_by if to_side in (None, token.side) else token.spotted_by | {to_side}
    if token.hidden or spotted_by != token.spotted_by:
        run.change(token_id, hidden=False, spotted_by=spotted_by)
        run.tell("reveal", msg("event.revealed", name=token.mention), token_id, hexes=(token.at,))


def strike(run: Run, victim_id: int, blow: Blow, rolled: int, dice: tuple[int, ...] = ()) -> int:
    """Deal a blow, with its knockdown and throw, and return the damage that got through."""
    before = run.fight.token(victim_id)
    alert(run, (victim_id,))
    damage = blow.damage(rolled)
    if damage:
        reveal(run, victim_id)
    left = _lose(run, victim_id, damage)
    message = _damage_message(before, blow, rolled, dice)
    run.tell("damage", message, victim_id, amount=damage, left=left, hexes=(before.at,), dice=dice)
    shock = shock_of(blow, damage, before, run.fight.rules)
    if shock != "none" and (shock == "thrown" or not before.prone):
        run.change(victim_id, prone=True)
        thresholds = run.fight.rules.knockback
        if shock == "thrown":
            message = msg("event.thrown_back", name=before.mention, percent=thresholds.thrown_percent)
        else:
            message = msg("event.knocked_down", name=before.mention, percent=thresholds.prone_percent)
        run.tell("prone", message, victim_id, hexes=(before.at,))
    if shock == "thrown" and blow.source is not None:
        _throw(run, victim_id, blow.source, blow.knockback)
    _tell_if_out(run, before)
    return damage


def shove(run: Run, victim: Token, source: Hex) -> None:
    """A throw with no blow before it."""
    reveal(run, victim.id)
    _throw(run, victim.id, source, run.fight.rules.hands.shove_hexes)
    _tell_if_out(run, victim)


def _tell_if_out(run: Run, before: Token) -> None:
    after = run.fight.token(before.id)
    if after.out and not before.out:
        run.tell("out", msg("event.out", name=after.mention), after.id, hexes=(after.at,))


def _damage_message(victim: Token, blow: Blow, rolled: int, dice: tuple[int, ...]) -> Message:
    damage = blow.damage(rolled)
    if not (dice or blow.bonus or blow.armour):
        return msg("event.damage", name=victim.mention, damage=damage)
    terms = [*rolled_terms(rolled, dice)]
    if blow.bonus:
        terms.append(msg("roll.plus", value=blow.bonus, reason=msg("roll.head")))
    if blow.armour:
        terms.append(msg("roll.minus", value=blow.armour, reason=msg("roll.armour")))
    return msg("event.damage_sum", name=victim.mention, damage=damage, terms=tuple(terms))


def _lose(run: Run, token_id: int, loss: int) -> int:
    left = max(0, run.fight.token(token_id).force_vitale - loss)
    run.change(token_id, force_vitale=left)
    return left


def _throw(run: Run, token_id: int, source: Hex, hexes: int) -> None:
    token = run.fight.token(token_id)
    throw = throw_path(run.fight, token, source, hexes)
    cost = run.fight.rules.knockback.cost_per_hex
    here = token.at
    for cell in throw.path:
        run.change(token_id, at=cell, spotted_by=frozenset())
        left = _lose(run, token_id, cost)
        message = msg("event.thrown", name=token.mention, hex=cell.name, cost=cost)
        run.tell("thrown", message, token_id, hexes=(here, cell), amount=cost, left=left)
        here = cell
    if (hit := throw.collision) is None:
        return
    if hit.token is not None and run.fight.token(hit.token).hidden:
        reveal(run, hit.token, token.side)
    elif hit.token is not None:
        run.change(hit.token, spotted_by=run.fight.token(hit.token).spotted_by | {token.side})
    left = _lose(run, token_id, hit.damage)
    key = "event.collision" if hit.damage else "event.stopped"
    message = msg(key, name=token.mention, what=hit.what, cost=hit.damage)
    run.tell("collision", message, token_id, other=hit.token, hexes=(here, hit.at), amount=hit.damage, left=left)


def explode(run: Run, centre: Hex, charge: Weapon, thrower: Token | None = None, origin: Hex | None = None) -> None:
    radius, rules = charge.blast or 0, run.fight.rules
    victims = blast_victims(run.fight, centre, radius)
    area = blast_area(layout_of(run.fight.board, rules), centre, radius)
    run.tell("blast", msg("event.blast", hex=centre.name), hexes=area)
    make_noise(run, centre)
    props = blasted_props(run.fight, area)
    rolled, dice = run.roll(thrower, "damage", charge.damage if victims or props else Amount())
    for victim in victims:
        blow = blow_of(charge, thrown_from(victim, centre, thrower, origin), victim.armour, rules)
        strike(run, victim.id, blow, rolled, dice)
    batter(run, [(prop, armour_of(prop, rules)) for prop in props], rolled, dice)

"""Placing, changing, adding and removing tokens."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.budget import spend
from game.engine.commands import AddTokens, EditTokens, PlaceTokens, RemoveTokens
from game.engine.duties import forget_duty
from game.engine.initiative import leave_order, take_off_board
from game.engine.making_room import with_room
from game.engine.run import Run
from game.grid.hexes import Hex
from game.model import limits
from game.model.fight import Fight
from game.model.ids import next_id
from game.model.message import Message, Name, msg
from game.model.token import Condition, Token
from game.rules.crews import body_of, on_foot, put_aboard
from game.rules.movement import turn_of
from game.rules.numbering import numbered


def refuse_unknown(fight: Fight, ids: Iterable[int]) -> Refusal | None:
    ids = set(ids)
    known = ids and ids <= {token.id for token in fight.tokens}
    return None if known else Refusal(msg("refusal.no_token"), forcible=False)


def _put_down(fight: Fight, token: Token, near: Hex) -> Token:
    """In a seat, if there is a vehicle on that hex to take it; else on foot."""
    return put_aboard(fight.tokens, token, fight.token_at(near)) or with_room(fight, on_foot(token), near)


def _tell_place(run: Run, token: Token, key: str) -> None:
    run.rule(msg(key, name=token.mention, hex=token.at.name), token.id)
    if token.seat:
        run.rule(msg("crew.gm_seats", name=token.mention, other=body_of(run.fight, token).mention), token.id)


def check_place(fight: Fight, command: PlaceTokens) -> Refusal | None:
    return refuse_unknown(fight, (token_id for token_id, _ in command.places))


def place_tokens(run: Run, command: PlaceTokens) -> None:
    """All are lifted before any is put down, so that they can take each other's hexes. Riders go with a vehicle."""
    places = dict(command.places)
    places = {each: near for each, near in places.items() if run.fight.token(each).aboard not in places}
    down = [token for token in run.fight.tokens if token.id not in places]
    for token_id, near in places.items():
        down.append(_put_down(replace(run.fight, tokens=tuple(down)), run.fight.token(token_id), near))
    placed = {token.id: token for token in down}
    run.update(tokens=tuple(placed[token.id] for token in run.fight.tokens))
    for token_id in places:
        forget_duty(run, token_id)
        _tell_place(run, placed[token_id], "gm.places")


def check_edit(fight: Fight, command: EditTokens) -> Refusal | None:
    if refusal := refuse_unknown(fight, (token.id for token in command.tokens)):
        return refusal
    names = {token.id: token.name.casefold() for token in (*fight.tokens, *fight.escaped, *command.tokens)}
    for token in command.tokens:
        if not token.name.strip() or not token.side.strip():
            return Refusal(msg("refusal.nameless"), forcible=False)
        if list(names.values()).count(token.name.casefold()) > 1:
            return Refusal(msg("refusal.name_taken", name=token.name), forcible=False)
    return None


def edit_tokens(run: Run, command: EditTokens) -> None:
    for wished in command.tokens:
        before = run.fight.token(wished.id)
        token = run.put(with_room(run.fight, _coherent(wished), wished.at))
        if token.seats and not before.seats:
            leave_order(run, {token.id})
            run.update(standing_by=run.fight.standing_by - {token.id})
        given = {each.name for each in token.conditions if each not in before.conditions}
        spend(run, token, new_conditions=turn_of(run.fight, token).new_conditions | given)
        changes = tuple(_changes(before, token)) or (msg("gm.details"),)
        run.rule(msg("gm.edits", name=before.mention, changes=changes), token.id)


def _coherent(token: Token) -> Token:
    force_vitale = max(0, token.force_vitale)
    return replace(
        token,
        force_vitale=force_vitale,
        seats=token.seats if token.kind == "vehicle" else 0,
        aboard=token.aboard if token.seat else None,
        unseen_crew=False,
        full_force_vitale=max(1, token.full_force_vitale, force_vitale),
        in_hand=None if token.in_hand is None or token.in_hand >= max(1, len(token.weapons)) else token.in_hand,
        spotted_by=frozenset() if token.hidden else token.spotted_by,
    )


def _changes(before: Token, after: Token) -> Iterator[Message]:
    for field in ("force_vitale", "habilite", "tir", "combat", "armour"):
        old, new = getattr(before, field), getattr(after, field)
        if old != new:
            yield msg("gm.number", what=Name(field), old=old, new=new)
    if before.seats != after.seats:
        yield msg("crew.gm_seat_count", count=after.seats)
    if before.name != after.name:
        yield msg("gm.renamed", name=after.mention)
    if before.side != after.side:
        yield msg("gm.side", side=Name(after.side))
    if before.prone != after.prone:
        yield msg("gm.prone" if after.prone else "gm.standing")
    if before.hidden != after.hidden:
        yield msg("gm.hidden" if after.hidden else "gm.revealed")
    if before.weapon and after.weapon and before.weapon.jammed_rounds != after.weapon.jammed_rounds:
        yield msg("gm.jammed" if after.weapon.jammed_rounds else "gm.unjammed")
    yield from _changes_of_orders(before, after)
    had, has = _belongings(before), _belongings(after)
    yield from (msg("gm.gains", what=thing) for thing in has if thing not in had)
    yield from (msg("gm.loses", what=thing) for thing in had if thing not in has)


def _changes_of_orders(before: Token, after: Token) -> Iterator[Message]:
    if before.group != after.group:
        yield msg("orders.joins" if after.group else "orders.leaves", group=Name(after.group or before.group))
    if before.orders != after.orders:
        yield msg(f"orders.given_{after.orders or 'none'}")
    if before.area != after.area:
        yield msg("orders.given_area", count=len(after.area)) if after.area else msg("orders.lost_area")
    if before.route != after.route and after.route:
        yield msg("orders.given_route", hex=after.route[-1].name, count=len(after.route))
    elif before.route != after.route:
        yield msg("orders.lost_route")


def _condition(condition: Condition) -> Message:
    named = msg("gm.condition", text=condition.name, modifier=condition.modifier)
    return msg("hazards.costly_condition", what=named, cost=condition.damage) if condition.damage else named


def _belongings(token: Token) -> list[Message]:
    return [
        *(msg("roll.wounded_arm" if mark == "arm" else "roll.wounded_leg") for mark in sorted(token.marks)),
        *map(_condition, token.conditions),
        *(msg("roll.thing", name=Name(item.name)) for items in (token.weapons, token.gear) for item in items),
    ]


def check_add(fight: Fight, command: AddTokens) -> Refusal | None:
    if len(fight.tokens) + len(fight.escaped) + len(command.tokens) > limits.TOKENS:
        return Refusal(msg("refusal.too_many_tokens", most=limits.TOKENS), forcible=False)
    if not command.tokens or not all(token.name.strip() and token.side.strip() for token in command.tokens):
        return Refusal(msg("refusal.nameless"), forcible=False)
    return None


def add_tokens(run: Run, command: AddTokens) -> None:
    """The copy of a rider boards the copy of its vehicle, if that is among them."""
    copies: dict[int | None, Hex] = {}
    for wished in sorted(command.tokens, key=lambda token: token.seat):
        present = (*run.fight.tokens, *run.fight.escaped)
        name = numbered(wished.name, (token.name for token in present))
        near = copies.get(wished.aboard, wished.at)
        token = _put_down(run.fight, replace(_coherent(on_foot(wished)), id=next_id(present), name=name), near)
        copies[wished.id] = token.at
        run.update(tokens=(*run.fight.tokens, token))
        _tell_place(run, token, "gm.adds")


def check_remove(fight: Fight, command: RemoveTokens) -> Refusal | None:
    return refuse_unknown(fight, command.tokens)


def remove_tokens(run: Run, command: RemoveTokens) -> None:
    fight, gone = run.fight, set(command.tokens)
    take_off_board(run, gone)
    run.rule(msg("gm.removes", names=tuple(Name(token.name) for token in fight.tokens if token.id in gone)))

"""What a token's hands can do to another token."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from game.engine.commands import Attack, Give, Take
from game.engine.dragging import refuse_drag
from game.engine.walking import check_mover
from game.grid.hexes import Hex, Point
from game.model.message import Name, msg
from game.model.token import Token
from game.rules.crews import body_of
from game.rules.hands import belongings
from game.rules.placing import can_touch
from game.session.deeds import Deed
from game.session.intent import Intent, Options


def offers(options: Options, actor: Token, cell: Hex, point: Point | None) -> Iterator[Deed]:
    return iter(_kept(options, actor, cell))


@lru_cache(maxsize=2)  # they are the same all over a hex
def _kept(options: Options, actor: Token, cell: Hex) -> tuple[Deed, ...]:
    return tuple(_on_those_at(options, actor, cell))


def _on_those_at(options: Options, actor: Token, cell: Hex) -> Iterator[Deed]:
    grid = options.fight.board.grid
    there = [token for token in options.fight.tokens if token.id != actor.id and not token.seat]
    there = [token for token in there if cell in token.hexes(grid)]
    for other in sorted(there, key=lambda token: token.out) if actor.on_board else ():
        deeds = _on_a_body(options, actor, other) if other.out else _on_the_living(options, actor, other)
        if len(there) == 1:
            yield from deeds
        else:  # bodies lie under one another
            group = msg("roll.thing", name=other.mention)
            yield from (replace(deed, id=f"{deed.id}.{other.id}", group=group) if other.out else deed for deed in deeds)


def _on_the_living(options: Options, actor: Token, other: Token) -> Iterator[Deed]:
    is_friend = other.side == actor.side
    if is_friend:
        yield from _gifts(options, actor, other)
    if other.prone:
        yield _drag(options, actor, other)
    yield Deed("strike", msg("hands.strike"), options.aim(Attack(other.id, bare="strike", actor=actor.id)), "fist")
    yield Deed("shove", msg("hands.shove"), options.aim(Attack(other.id, bare="shove", actor=actor.id)), "shove")
    if not is_friend and can_touch(options.fight, actor, other.hexes(options.fight.board.grid)):
        yield from _gifts(options, actor, other)


def _gifts(options: Options, actor: Token, other: Token) -> Iterator[Deed]:
    if other.seats:  # nobody could take it back from the vehicle itself
        for rider in options.fight.tokens:
            if rider.aboard == other.id and rider.side == actor.side and not rider.out:
                group = msg("hands.give_to", name=rider.mention)
                gifts = _gifts(options, actor, rider)
                yield from (replace(gift, id=f"{gift.id}.{rider.id}", group=group) for gift in gifts)
        return
    near, give = body_of(options.fight, other).hexes(options.fight.board.grid), msg("hands.give")
    for place, item in belongings(actor).items():
        label = msg("hands.give_item", item=Name(item.name))
        if other.seat:  # the pointer is on the vehicle, and does not say to whom
            label = msg("hands.give_item_to", item=Name(item.name), name=other.mention)
        yield Deed(
            f"give.{place}", label, options.attempt(Give(other.id, place, actor=actor.id), near, label), "export", give
        )
    if not belongings(actor):
        yield Deed("give", give, options.attempt(Give(other.id, 0, actor=actor.id), near, give), "export")


def _on_a_body(options: Options, actor: Token, body: Token) -> Iterator[Deed]:
    near, take = body.hexes(options.fight.board.grid), msg("hands.take")
    names = dict.fromkeys(item.name for item in belongings(body).values())
    for name in names:
        label = msg("hands.take_item", item=Name(name))
        yield Deed(
            f"take.{name}", label, options.attempt(Take(body.id, name, actor=actor.id), near, label), "import", take
        )
    if not names:
        yield Deed("take", take, options.attempt(Take(body.id, "", actor=actor.id), near, take), "import")
    yield _drag(options, actor, body)


def _drag(options: Options, actor: Token, body: Token) -> Deed:
    fight, label = options.fight, msg("hands.drag")
    stuck = check_mover(fight, actor, run=True) and check_mover(fight, actor, run=False)
    refusal = refuse_drag(fight, actor, body.id) or stuck
    return Deed("drag", label, Intent(refusal=refusal, caption=label, at=body.at, grab=body.id), "walk")

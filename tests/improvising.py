"""What a token could try besides walking and shooting at another, for tests that play at random."""

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import attack_on
from game.engine.resolve import check
from game.rules.crews import body_of
from game.rules.hands import belongings
from game.rules.things import props_by


def attacks_on_things(state, actor, overrides=c.NO_OVERRIDES, within=2):
    props = (prop for cell in state.board.grid.within(actor.at, within) for prop in props_by(state, cell))
    return [attack_on(prop, actor, overrides) for prop in props]


def kind_of(command):
    if isinstance(command, c.Attack) and (command.thing or command.bare):
        return command.thing.sort if command.thing else command.bare
    return "drag" if isinstance(command, c.Move) and command.dragging else type(command).__name__


def _tries(state, actor):
    grid, me = state.board.grid, actor.id
    around = grid.within(actor.at, 2)
    yield from attacks_on_things(state, actor)
    for other in (each for each in state.tokens if each.at in around and each is not actor):
        yield from (c.Attack(other.id, bare=bare, actor=me) for bare in ("strike", "shove"))
        yield from (c.Give(other.id, place, actor=me) for place in belongings(actor))
        yield from (c.Take(other.id, item.name, actor=me) for item in belongings(other).values())
        yield from (c.Move(cell, dragging=other.id, actor=me) for cell in around if other.out or other.prone)
        yield c.Embark(other.id, actor=me)
    yield from (c.PickUp(dropped.id, actor=me) for dropped in state.ground)
    yield from (c.ChangeSeat(seat + 1, actor=me) for seat in range(body_of(state, actor).seats))
    yield from (c.BailOut(cell, actor=me) for cell in around if actor.seat)
    yield from (c.Mend(each.sort, each.point) for each in state.damage)
    rules = replace(state.rules, optional=replace(state.rules.optional, watching=True))
    yield c.Watch(actor=me) if rules == state.rules else c.SetRules(rules)


def improvise(rng, state):
    """One that the rules allow, each kind as likely as the next. None if there is none."""
    if not state.fighters:
        return None
    kinds = {}
    for command in _tries(state, state.active or rng.choice(state.fighters)):
        kinds.setdefault(kind_of(command), []).append(command)
    for commands in rng.sample(list(kinds.values()), len(kinds)):
        if allowed := next((each for each in rng.sample(commands, len(commands)) if not check(state, each)), None):
            return allowed
    return None

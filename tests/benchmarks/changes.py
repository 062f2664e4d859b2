"""Changing the board in a fight, against opening a door: the whole action, with the players' fog."""

from collections import defaultdict
from statistics import median

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import attack_on
from game.engine.resolve import take_stock
from game.engine.start import new_fight
from game.model.dice import Amount
from game.rules.things import props_by
from game.session.history import Session, Step
from tests.benchmarks.clicks import scenes_by_doors
from tests.benchmarks.decks import RIFLE, large_deck, small_deck
from tests.benchmarks.figures import Figure, clock, ms
from tests.builders import RULES
from tests.playing import SMOKE_GRENADE

_HERO, _ENEMY = 1, 6
_DOOR = "a door"
_GRENADE = "Throwing a smoke grenade"
_SURE_HIT, _SURE_MISS = (c.Overrides(force=True, outcome=outcome) for outcome in ("hit", "miss"))


def figures(run):
    for name, deck in (("small", small_deck()), ("large", large_deck())):
        times = _times(new_fight(deck, RULES), 5 if run.quick else 15)
        door = median(times.pop(_DOOR))
        for work, seconds in times.items():
            measured = f"{ms(median(seconds))} = {median(seconds) / door:.1f} × a door's {ms(door)}"
            yield Figure(f"{work}, {name} deck", measured, "2 × a door", median(seconds) <= 2 * door)


def _times(fight, rooms):
    """One token stands by a door, far from its friends. Each change is made once, then undone."""
    times = defaultdict(list)
    for door, _, beside, _ in scenes_by_doors(fight, rooms):
        session = Session.of(fight)
        hero = replace(fight.token(_HERO), at=beside, weapons=(replace(RIFLE, damage=Amount(20)),))
        session.submit(c.EditTokens((hero,)))
        session.submit(c.PlaceTokens(((_HERO, beside),)))
        session.submit(c.Attack(_ENEMY, overrides=_SURE_MISS, actor=_HERO))  # learns how far a shot is heard
        for work, command in _changes(session.fight, hero, door):
            if work == _GRENADE:
                session.submit(c.EditTokens((replace(hero, weapons=(SMOKE_GRENADE,)),)))
            start = clock()
            step = session.submit(command)
            times[work].append(clock() - start)
            assert isinstance(step, Step) and step.fight.board != fight.board, (work, step)
            session.go_to(session.position - 1)
            take_stock(session.fight)
    return times


def _changes(fight, hero, door):
    grid = fight.board.grid
    cells = sorted(grid.within(hero.at, 8), key=lambda cell: grid.distance(hero.at, cell))
    nearest = {
        (prop.thing.sort, prop.kind): prop for cell in reversed(cells) for prop in reversed([*props_by(fight, cell)])
    }
    yield _DOOR, c.UseDoor(door.id, actor=hero.id)
    for sort, kind in ("terrain", "crate"), ("wall", "window"), ("wall", "door"):
        if prop := nearest.get((sort, kind)):
            yield f"Breaking a {kind}", attack_on(prop, hero, _SURE_HIT)
    panel = nearest["wall", "steel"].panel
    yield "Breaching a steel wall", c.RemoveWall(panel.wall.id, panel.segment, panel.ends)
    yield "Changing a hex's terrain", c.SetTerrain(frozenset({cells[-1]}), "void")
    for kind in ("smoke", "fire"):
        yield f"Laying {kind}", c.SetHazard(frozenset(cells[:19]), kind, 3)
    yield _GRENADE, c.Attack(at=hero.at, overrides=_SURE_HIT, actor=hero.id)  # last, as it changes what is in hand

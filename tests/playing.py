"""Playing commands in tests, with chosen dice or at random."""

from random import Random

from msgspec.structs import replace

from game.bots.baselines import at_random
from game.bots.tactician import Tactician
from game.engine import commands as c
from game.engine.answers import Refusal, Resolution
from game.engine.resolve import check, resolve, take_stock
from game.model.board import Light
from game.model.dice import Amount
from game.model.event import Modifier
from game.model.fight import Initiative, Turn
from game.model.ids import next_id
from game.model.message import msg
from game.model.scenario import Objective
from game.model.throw import parse_throw
from game.model.token import Condition, Gear
from game.rules.crews import put_aboard
from game.rules.placing import nearest_free
from game.session.bot_seat import ask_bot
from game.words import say
from tests.builders import RULES, WATCHING, fight, random_board, token, weapon, with_random_decks, with_random_hazards
from tests.improvising import attacks_on_things, improvise

MEDIKIT = Gear("medikit", heals=Amount(0, 1, 3))
TORCH = Gear("torch", bright=1, dim=3)
NIGHT_SIGHT = Gear("night sight", frozenset({"night-sight"}))
CLAWS = weapon("claws", 5, 1, ("melee", "natural"), knockback=2)
GRENADE = weapon("grenade", "1d6+3", 6, ("thrown",), blast=1)
SMOKE_GRENADE = weapon("smoke grenade", 0, 6, ("thrown",), blast=1, leaves="smoke")
FIREBOMB = weapon("firebomb", 1, 6, ("thrown",), blast=1, leaves="fire")
SUIT = Gear("suit", frozenset({"sealed"}))
GROUPS = ("", "nest", "guards")
ARSENAL = (
    weapon(),
    weapon("carbine", "1d6", 8, magazine=2),
    weapon("musket", 6, 10, ("single-shot", "antique")),
    weapon("cannon", 9, 12, ("vehicle", "devastating"), knockback=3),
    weapon("launcher", 7, 9, (), blast=2, magazine=1),
    CLAWS,
    GRENADE,
)


def choose(state):
    """What a bot with no plan and no recollection would do now."""
    return ask_bot(Tactician(), state)


def in_first_round(state):
    """Its tokens play in the order given."""
    ids = [each.id for each in state.tokens]
    order = tuple(Initiative(each, 20 - each) for each in ids)
    return replace(state, phase="fighting", round=1, order=order, waiting=tuple(ids[1:]), turn=Turn(ids[0]))


def under_way(state):
    return take_stock(in_first_round(state))


def rolled(state, command, *dice):
    """The resolution with these dice, or the program's if none is given. All its lines must have words."""
    result = resolve(state, command, dice, state.sides if dice else ())
    assert isinstance(result, Resolution), result
    assert all(say(event.message) for event in result.events)
    return result


def after(state, *commands):
    for command in commands:
        state = rolled(state, command).fight
    return state


def why(state, command):
    """The last part of the refusal's key, or None if the command is allowed."""
    refusal = check(state, command)
    assert refusal is None or (say(refusal.reason) and resolve(state, command) == refusal)
    return refusal and refusal.reason.key.removeprefix("refusal.")


def random_fight(rng, rules=RULES, count=6, fog=False, decks=False, **size):
    on = with_random_decks(rng, random_board(rng, **size)) if decks else random_board(rng, **size)
    state = fight(on, rules=rules, seed=rng.getrandbits(32), fog=fog)
    cells = [cell for cell in on.grid.hexes() if cell in on.grid]
    for number in range(count):
        newcomer = token(
            f"T{number}",
            ("crew", "raiders")[number % 2],
            cells[0],
            rng.randint(3, 14),
            tir=rng.randint(1, 8),
            combat=rng.randint(1, 7),
            armour=rng.choice([0, 0, 1, 2]),
            weapons=tuple(rng.sample(ARSENAL, 2)),
            gear=tuple(gear for gear in (MEDIKIT, TORCH, NIGHT_SIGHT) if rng.random() < 0.2),
            kind=rng.choice(["character"] * 6 + ["vehicle"]),
            large=rng.random() < 0.08,
            hidden=rng.random() < 0.1,
            prone=rng.random() < 0.1,
            group=rng.choice(GROUPS),
            orders="wait" if rng.random() < 0.15 else None,
        )
        newcomer = replace(newcomer, id=number + 1)
        if at := nearest_free(state, newcomer, rng.choice(cells)):
            state = replace(state, tokens=(*state.tokens, replace(newcomer, at=at)))
    if rng.random() < 0.25:
        way_out = frozenset(rng.sample(cells, len(cells) // 8))
        state = replace(state, objective=Objective("reach", "crew", way_out, count=rng.choice([2, "all"])))
    if rng.random() < 0.4:
        spares = (
            replace(each, weapons=(*each.weapons, rng.choice([SMOKE_GRENADE, FIREBOMB]))) for each in state.tokens
        )
        tokens = tuple(replace(each, in_hand=rng.choice([0, 0, 2])) for each in spares)
        state = replace(state, board=with_random_hazards(rng, state.board), tokens=tokens)
    return take_stock(with_random_crews(state))


def with_random_crews(state):
    """Every other fight has its vehicles take riders, and one more that is parked beside somebody."""
    rng = Random(state.dice.seed)
    if rng.random() < 0.5 or not state.tokens:
        return state
    near = rng.choice(state.tokens)
    rover = replace(
        token("Rover", near.side, near.at, 9, kind="vehicle", weapons=near.weapons), id=next_id(state.tokens)
    )
    parked = (replace(rover, at=at),) if (at := nearest_free(state, rover, near.at)) else ()
    tokens = [
        replace(each, seats=rng.randint(1, 3), prone=False) if each.kind == "vehicle" else each
        for each in (*state.tokens, *parked)
    ]
    for place, each in enumerate(tokens):
        vehicle = rng.choice(tokens[-1:] + tokens)
        if vehicle.side == each.side:
            tokens[place] = put_aboard(tokens, each, vehicle) or each
    return replace(state, tokens=tuple(tokens))


def random_start(rng, state):
    add, leave_out = (frozenset(each.id for each in state.tokens if rng.random() < 0.15) for _ in range(2))
    surprise, together = rng.choice(["", "", *state.sides]), frozenset(rng.sample(GROUPS, 1))
    return c.StartFight(rng.random() < 0.4, add, leave_out, surprise, together)


def _by_hand(rng, state, one, cell, say_so):
    """On the nearest other token, which is the likeliest to be within reach."""
    near = min(state.tokens, key=lambda other: state.board.grid.distance(one.at, other.at) + 99 * (other is one))
    return rng.choice(
        [
            c.Move(cell, dragging=near.id, overrides=say_so, actor=one.id),
            c.Give(near.id, rng.randrange(3), overrides=say_so, actor=one.id),
            c.Take(near.id, rng.choice(near.weapons or ARSENAL).name, overrides=say_so, actor=one.id),
            c.SetRules(replace(state.rules, optional=WATCHING.optional)),
        ]
    )


def random_command(rng, state):
    """Mostly what a player might do, sometimes the game master; it may well be refused."""
    if state.phase != "fighting" and rng.random() < 0.6:
        return random_start(rng, state)
    if rng.random() < 0.15 and (command := improvise(rng, state)):
        return command
    if state.active and rng.random() < 0.6:
        return rng.choice([choose, lambda now: ask_bot(at_random, now)])(state)
    cell = rng.choice(list(state.board.grid.hexes()))
    if not state.tokens:
        return c.AddTokens((token("Late", "crew", cell),))
    one, other = rng.choice(state.tokens), rng.choice(state.tokens)
    if state.board.lifts and rng.random() < 0.3:
        lift = rng.choice(state.board.lifts)
        cell = rng.choice(lift.hexes)
        if rng.random() < 0.3:
            return rng.choice([c.LockLift(lift.id, not lift.locked), c.SetLight(rng.choice(list(Light)), deck=1)])
    wall = rng.choice([wall.id for wall in state.board.walls] or [0])
    x, y = state.board.grid.centre(cell)
    around = frozenset(state.board.grid.within(cell, 1))
    outcome = rng.choice([None, None, "hit", "miss", "ally_hit", "jam", "explode"])
    say_so = c.Overrides(True, (Modifier(msg("roll.text", text="smoke"), -1),), outcome)
    edits = {"force_vitale": rng.randint(0, 15)}, {"hidden": not one.hidden}, {"side": "drones"}, {"large": True}
    edits += ({"kind": "vehicle", "seats": cell.row % 3},)
    cell = other.at if other.seats and cell.column % 2 else cell
    edit = rng.choice([*edits, {"conditions": (Condition("dazed", -1, 2, cell.row % 2),)}, {"weapons": ()}])
    return rng.choice(
        [
            c.Attack(other.id, aim=rng.choice([None, None, "arm", "weapon", "object"]), overrides=say_so, actor=one.id),
            rng.choice(attacks_on_things(state, one, say_so) or [c.StopFight()]),
            rng.choice([c.Mend(each.sort, each.point) for each in state.damage] or [c.Mend("lamp", (x, y))]),
            c.Move(cell, overrides=say_so, actor=one.id),
            c.Attack(other.id, bare=rng.choice(["strike", "shove"]), overrides=say_so, actor=one.id),
            _by_hand(rng, state, one, cell, say_so),
            c.UseDoor(wall, overrides=say_so, actor=one.id),
            c.UseGear(0, other.id, overrides=say_so, actor=one.id),
            c.UseSkill("habilite", overrides=say_so, actor=one.id),
            c.PlaceTokens(((one.id, cell), (other.id, cell))),
            c.EditTokens((replace(one, **edit),)),
            c.AddTokens((replace(one, at=cell),)),
            c.RemoveTokens((one.id,)),
            rng.choice([c.RollDice(parse_throw("2d6+1"), secret=one.hidden), c.RollInSecret(one.id, "tir")]),
            c.SetAlert(frozenset({one.id}), rng.random() < 0.6),
            c.Reorder(one.id, rng.randint(0, 6)),
            rng.choice([c.DelayTurn(), c.SkipTurn(), c.SkipTurn(one.id), c.GiveTurn(one.id), c.StopFight()]),
            c.DealDamage(one.id, Amount(1, 1), cell, 2),
            c.SetOffBlast(cell, Amount(2, 1), 2),
            c.SetDoor(wall, rng.choice([True, False, None]), rng.choice([True, False]), rng.choice([True, None])),
            c.AddWall(rng.choice(RULES.walls).name, ((x, y - 300), (x + rng.choice([0, 50]), y + 300))),
            c.RemoveWall(wall, rng.choice([None, 0])),
            c.SetTerrain(frozenset({cell}), rng.choice([None, "crate", "solid", "rubble"])),
            c.SetHazard(around, rng.choice([None, "smoke", "fire", "vacuum"]), rng.choice([None, 1, 3])),
            rng.choice([c.AddLamp(cell, 1, 2), c.AddZone(around, Light.DARK), c.AddLabel(cell, "Trap", x % 400 == 0)]),
            c.RemoveFitting(rng.choice(["lamps", "zones", "labels"]), 1),
            c.SetLight(rng.choice(list(Light)), rng.choice([None, 1])),
            rng.choice([c.SetFog(rng.random() < 0.7), c.PaintFog(frozenset({cell}), rng.choice([True, False, None]))]),
        ]
    )


def random_steps(rng, session, count):
    """Submit random commands until that many have been played."""
    while count:
        count -= not isinstance(session.submit(random_command(rng, session.fight)), Refusal)

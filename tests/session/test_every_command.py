"""Every command, sent from every seat.

Each is played in two fights that differ only in the enemies' secrets, and the players must not tell them apart.
"""

from functools import cache
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.answers import Refusal
from game.engine.resolve import take_stock
from game.model.board import Light
from game.model.dice import Amount
from game.model.duty import Duty
from game.model.event import Modifier
from game.model.fight import Dropped
from game.model.message import msg
from game.model.thing import Damage, Thing
from game.model.throw import parse_throw
from game.model.token import Condition, Gear, Skill
from game.rules.crews import seated
from game.session.history import Seating, Session, Step
from game.session.offerers import deeds_at
from game.session.rights import GAME_MASTER, Role
from game.session.seat import Asked, Played, PlayersSeat, Seat, Waiting
from game.words import say
from tests.builders import RULES, WATCHING, H, fight, hazard, lamp, lift, token, weapon, zone
from tests.playing import CLAWS, FIREBOMB, GRENADE, MEDIKIT, SMOKE_GRENADE, TORCH, in_first_round
from tests.rooms import DOOR, rooms

ROLES = GAME_MASTER, Role("crew"), Role("crew", frozenset({1})), Role("foe")
OVERRIDES = (
    c.Overrides(force=True),
    c.Overrides(outcome="hit"),
    c.Overrides(modifiers=(Modifier(msg("roll.text", text="luck"), 3),)),
    c.Overrides(ally=2),
    c.Overrides(ask_ally=True),
    c.Overrides(out_of_turn=True),
)

THINGS = (
    Thing("wall", (1050, 900), H("E4")),
    Thing("lock", (1050, 900), H("E4")),
    Thing("lamp", (600, 0), H("D1")),
    Thing("item", (900, 900), H("E4"), 1),
)


def at_a_thing(a, b):
    thing = THINGS[b.id % len(THINGS)]
    return c.Attack(aim=None if thing.sort == "wall" else "object", thing=thing, actor=a.id)


BODY = 20

# For each command, one example from a token `a` that may act, any token `b`, and a hex.
EXAMPLES = {
    c.Move: lambda a, b, cell: c.Move(cell, actor=a.id),
    c.UseDoor: lambda a, b, cell: c.UseDoor(DOOR, actor=a.id),
    c.Attack: lambda a, b, cell: c.Attack(b.id, cell, actor=a.id) if cell.row % 3 else at_a_thing(a, b),
    c.LieDown: lambda a, b, cell: c.LieDown(actor=a.id),
    c.StandUp: lambda a, b, cell: c.StandUp(actor=a.id),
    c.Draw: lambda a, b, cell: c.Draw(1, actor=a.id),
    c.Reload: lambda a, b, cell: c.Reload(actor=a.id),
    c.Repair: lambda a, b, cell: c.Repair(actor=a.id),
    c.PickUp: lambda a, b, cell: c.PickUp(a.id, actor=a.id),
    c.Give: lambda a, b, cell: c.Give(3 if a.side == "crew" else a.id + 1, cell.row % 3, actor=a.id),
    c.Take: lambda a, b, cell: c.Take(BODY if cell.row % 2 else b.id, "medikit", actor=a.id),
    c.Watch: lambda a, b, cell: c.Watch(actor=a.id),
    c.UseSkill: lambda a, b, cell: c.UseSkill("habilite", actor=a.id),
    c.UseGear: lambda a, b, cell: c.UseGear(cell.row % 2, b.id if cell.column % 2 else None, actor=a.id),
    c.Embark: lambda a, b, cell: c.Embark(b.id, actor=a.id),
    c.ChangeSeat: lambda a, b, cell: c.ChangeSeat(1 + cell.row % 2, actor=a.id),
    c.BailOut: lambda a, b, cell: c.BailOut(cell, actor=a.id),
    c.EndTurn: lambda a, b, cell: c.EndTurn(actor=a.id),
    c.StartFight: lambda a, b, cell: c.StartFight(),
    c.SetAlert: lambda a, b, cell: c.SetAlert(frozenset({b.id}), bool(cell.row % 2)),
    c.StopFight: lambda a, b, cell: c.StopFight(),
    c.PlaceTokens: lambda a, b, cell: c.PlaceTokens(((b.id, cell),)),
    c.EditTokens: lambda a, b, cell: c.EditTokens((replace(b, hidden=not b.hidden),)),
    c.AddTokens: lambda a, b, cell: c.AddTokens((replace(b, at=cell),)),
    c.RemoveTokens: lambda a, b, cell: c.RemoveTokens((b.id,)),
    c.Reorder: lambda a, b, cell: c.Reorder(b.id, cell.row),
    c.DelayTurn: lambda a, b, cell: c.DelayTurn(),
    c.SkipTurn: lambda a, b, cell: c.SkipTurn(),
    c.GiveTurn: lambda a, b, cell: c.GiveTurn(b.id),
    c.DealDamage: lambda a, b, cell: c.DealDamage(b.id, Amount(2, 1), cell),
    c.SetOffBlast: lambda a, b, cell: c.SetOffBlast(b.at, Amount(2, 1), 2),
    c.RollDice: lambda a, b, cell: c.RollDice(parse_throw("2d6+1"), "luck", bool(cell.row % 2)),
    c.RollInSecret: lambda a, b, cell: c.RollInSecret(b.id, "habilite"),
    c.SetDoor: lambda a, b, cell: c.SetDoor(DOOR, open=True, locked=True),
    c.AddWall: lambda a, b, cell: c.AddWall("steel", ((350, -300), (350, 400))),
    c.RemoveWall: lambda a, b, cell: c.RemoveWall(1),
    c.SetTerrain: lambda a, b, cell: c.SetTerrain(frozenset({cell}), "crate"),
    c.Mend: lambda a, b, cell: c.Mend("wall", (1050, 900)),
    c.LockLift: lambda a, b, cell: c.LockLift(1, True),
    c.SwitchLamp: lambda a, b, cell: c.SwitchLamp(1, False),
    c.SetLight: lambda a, b, cell: c.SetLight(Light.DIM),
    c.SetHazard: lambda a, b, cell: c.SetHazard(frozenset({cell, b.at}), ("fire", "smoke", None)[cell.row % 3], 2),
    c.AddLamp: lambda a, b, cell: c.AddLamp(b.at, 1, 2),
    c.AddZone: lambda a, b, cell: c.AddZone(frozenset({cell, b.at}), Light.DIM),
    c.AddLabel: lambda a, b, cell: c.AddLabel(cell, "Lurker is here"),
    c.RemoveFitting: lambda a, b, cell: c.RemoveFitting(("lamps", "zones")[cell.row % 2], 1),
    c.SetRules: lambda a, b, cell: c.SetRules(RULES),
    c.SetFog: lambda a, b, cell: c.SetFog(False),
    c.PaintFog: lambda a, b, cell: c.PaintFog(frozenset({b.at}), True),
    c.SetPlayers: lambda a, b, cell: c.SetPlayers("crew"),
}


def test_every_command_has_an_example():
    assert set(EXAMPLES) == set(get_args(c.Command)) == {*c.Action.__subclasses__(), *c.Ruling.__subclasses__()}


def with_secrets(foe, more):
    """High enough that a roll or a blow ends the same way with `more` as without."""
    held, *spare = foe.weapons
    return replace(
        foe,
        habilite=20 + 9 * more,
        tir=20 + 7 * more,
        combat=20 + 5 * more,
        force_vitale=500 + 200 * more,
        full_force_vitale=900 + 50 * more,
        armour=more,
        skills=(Skill("Stalking", 3),) * more,
        weapons=(replace(held, range=held.range + 30 + more, magazine=8 + more), *spare, *[weapon("spare")] * more),
        gear=(*foe.gear, *[Gear("key card")] * more),
        conditions=(Condition("dazed", -1 - more, 5 + more, 1),),
        group=f"nest {more}",
        route=(H("A1"),) * more,
    )


def with_vehicles(state, more):
    """Ada rides or stands beside a buggy. Who is in the enemy's truck is a secret."""
    ada, bo, seen, shape, lurker, behind = state.tokens
    buggy, truck, cart = (
        replace(token(name, side, at, 500, kind="vehicle", seats=2, weapons=ada.weapons), id=number)
        for number, name, side, at in ((7, "Buggy", "crew", "D4"), (8, "Truck", "foe", "D2"), (9, "Cart", "foe", "E5"))
    )
    ada = seated(ada, buggy, seat) if (seat := state.dice.seed % 3) else ada
    inside = seated(replace(behind, name="Inside" + "r" * more), truck, 1)
    return replace(state, tokens=(ada, bo, seen, shape, lurker, inside, buggy, truck, cart))


@cache
def scene(seed, more, crewed=False):
    rng = Random(seed)
    rifle = weapon("rifle", "1d6+3", magazine=8, fired=1)
    arms = rifle, rifle, replace(rifle, jammed_rounds=2), CLAWS, (GRENADE, SMOKE_GRENADE, FIREBOMB)[seed % 3]

    def member(name, side, at, **fields):
        kit = {"weapons": (rng.choice(arms), rifle), "gear": (MEDIKIT, TORCH)[: rng.choice([1, 1, 2])]}
        return token(name, side, at, 30, full_force_vitale=40, prone=rng.random() < 0.25, **kit, **fields)

    crew = member("Ada", "crew", "E4"), member("Bo", "crew", "B2")
    foes = (
        member("Seen", "foe", "E3"),
        member("Shape", "foe", "A7"),
        member("Lurker", "foe", "C5", hidden=True),
        member("Behind", "foe", "G4"),
    )
    deck = rooms(zone("dark", "A6:B7"), lamp("D1"), lift("A1", "L7"), open_doors=[DOOR] * (seed % 3 == 0))
    state = fight(deck, *crew, *(with_secrets(foe, more) for foe in foes), fog=True, seed=seed)
    state = replace(state, ground=tuple(Dropped(each.id, each.at, rifle) for each in state.tokens))
    state = replace(state, damage=(Damage("wall", "door", (1050, 900), (H("E4"), H("F4")), deck.wall(DOOR).points, 9),))
    state = with_vehicles(state, more) if crewed else state
    if seed % 2:
        laid = hazard("fire", "D3:E3", "A7", "G4:H4", rounds=2), hazard("smoke", "C2:D4"), hazard("vacuum", "A5:E5")
        state = replace(state, board=replace(state.board, hazards=laid))
    if seed % 4:
        order = rng.sample(state.fighters, len(state.fighters))
        state = replace(in_first_round(replace(state, tokens=tuple(order))), tokens=state.tokens)
    return take_stock(state)


def with_a_body_and_watchers(state):
    """Only the hidden token and one of the players' are watching, so that both kinds of pause are met."""
    body = replace(token("Body", "foe", "D4", 0, gear=(MEDIKIT,)), id=BODY)
    tokens = (replace(each, watching=each.name in ("Lurker", "Bo")) for each in state.tokens)
    return take_stock(replace(state, rules=WATCHING, tokens=(*tokens, body)))


def all_that_is_given(seat):
    options = seat.options()
    intents = [options.at(each.at) for each in seat.view.fight.tokens]
    intents += [deeds_at(options, each.at) for each in seat.view.fight.tokens]
    return seat.view, list(seat.log_backwards()), seat.asked, seat.offers(), intents, seat.can_undo


def may_send(state, role, command):
    if role.side is None:
        return True
    if not isinstance(command, c.Action) or command.overrides != c.NO_OVERRIDES or command.duty:
        return False
    return state.token(command.actor).side == role.side and (role.tokens is None or command.actor in role.tokens)


def send(state, role, command, real_dice):
    """Returns whether it was played, and all that the players were given on the way."""
    session = Session([Step(state)], seating=Seating(real_dice))
    seat, players = Seat(session, role), PlayersSeat(session)
    replies, given = [seat.submit(command)], []
    while session.pending:
        question = session.pending.question
        given.append(players.asked)
        for other in (Seat(session, each) for each in ROLES[1:]):
            if not may_send(session.fight, other.role, c.EndTurn(actor=question.token or 1)):
                assert other.asked is None and isinstance(other.answer(question.choices[0]), Refusal)
        assert isinstance(replies[-1], Asked if seat.asked else Waiting | Asked)
        answerer = seat if seat.asked else Seat(session)
        reply = answerer.answer(question.choices[len(given) % len(question.choices)])
        replies += [reply] * (answerer is seat)
        if answerer is not seat and session.pending:
            replies.append(seat.asked or Waiting())
    played = len(session.steps) > 1
    if not may_send(state, role, command):
        assert isinstance(replies[0], Refusal) and not played and session.fight is state, command
    if role.side:
        assert not any(isinstance(reply, Refusal) and reply.forcible for reply in replies)
        assert not any(event.secret for reply in replies if isinstance(reply, Played) for event in reply.events)
    for other in (Seat(session, each) for each in ROLES[1:]):
        assert other.can_undo == (played and may_send(state, other.role, command)), command
        if not other.can_undo:
            assert other.undo() and session.position == played
    assert all(say(event.message) for _, event in players.log_backwards())
    given = given, replies * (role.side == "crew"), all_that_is_given(players)
    if (lurker := session.fight.find(5)) and lurker.hidden:
        assert lurker.name not in repr(given), command
    return played, given


CREW_ACTIONS = c.Embark, c.ChangeSeat, c.BailOut
WITH_VEHICLES = *CREW_ACTIONS, c.Move, c.Attack, c.EndTurn, c.SetOffBlast, c.StartFight
CASES = [(kind, False) for kind in get_args(c.Command) if kind not in CREW_ACTIONS]
CASES += [(kind, True) for kind in WITH_VEHICLES]


@pytest.mark.parametrize(("kind", "crewed"), CASES, ids=[kind.__name__ + "-crewed" * crewed for kind, crewed in CASES])
def test_no_seat_does_or_learns_what_it_may_not(kind, crewed, long):
    played = set()
    for seed in range(100 if long else 24 if issubclass(kind, c.Action) else 3):
        twins = scene(seed, 0, crewed), scene(seed, 1, crewed)
        twins = tuple(map(with_a_body_and_watchers, twins)) if kind in (c.Give, c.Take, c.Watch) else twins
        rng = Random(f"{seed} {kind.__name__}")
        ids = [each.id for each in twins[0].tokens]
        actor = twins[0].active.id if twins[0].active and rng.random() < 0.9 else rng.choice(ids)
        actor = 1 if kind in CREW_ACTIONS and seed % 2 == 0 else actor
        ids = ids[-3:] if kind is c.Embark else ids
        other, cell = rng.choice(ids), rng.choice(twins[0].board.grid.within(twins[0].token(actor).at, 2))
        real_dice = frozenset(rng.sample(["crew", "foe"], rng.randint(0, 2)))
        commands = [EXAMPLES[kind](twin.token(actor), twin.token(other), cell) for twin in twins]
        for role in ROLES:
            first, second = (send(*pair, real_dice) for pair in zip(twins, [role] * 2, commands, strict=True))
            assert first == second, (role, commands[0])
            played |= {role.side} if first[0] else set()
            if role.side and issubclass(kind, c.Action):
                changes = [*({"overrides": each} for each in OVERRIDES), {"duty": Duty("advance", cell)}]
                send(twins[0], role, replace(commands[0], **rng.choice(changes)), real_dice)
    assert None in played and (len(played) > 1) == issubclass(kind, c.Action)


BY_HAND = {
    "punch": lambda actor, cell: c.Attack(3 if actor == 1 else 1, bare="strike", actor=actor),
    "shove": lambda actor, cell: c.Attack(3 if actor == 1 else 1, bare="shove", actor=actor),
    "drag": lambda actor, cell: c.Move(cell, dragging=BODY, actor=actor),
    "watched": lambda actor, cell: c.Move(cell, actor=actor),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_nor_by_hand_or_under_watch(name, long):
    played = set()
    for seed in range(0, 400 if long else 32, 4):  # outside a fight, where anyone may act
        rng, twins = Random(seed), [with_a_body_and_watchers(scene(seed, more)) for more in (0, 1)]
        command = BY_HAND[name]((1, 3)[seed % 8 // 4], H(rng.choice(["C3", "C4", "D5", "B4"])))
        real_dice = frozenset(rng.sample(["crew", "foe"], rng.randint(0, 2)))
        for role in ROLES:
            first, second = (send(twin, role, command, real_dice) for twin in twins)
            assert first == second, (role, command)
            played |= {role.side} if first[0] else set()
    assert {None, "crew"} <= played

"""Seeded evenings of play, with the game master's rulings, mistakes and undoing."""

import random
from functools import cache

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.answers import Question
from game.engine.start import new_fight
from game.files.maps import read_map
from game.model.board import Light
from game.model.dice import Amount
from game.model.event import Modifier
from game.model.message import msg
from game.session.history import Seating, Session, Step
from tests.builders import RULES, switched
from tests.files.samples import MAP


@cache
def opening(fog=True):
    return new_fight(read_map(MAP), RULES, seed=2**70, fog=fog)


def any_command(rng, fight):
    cells = list(fight.board.grid.hexes())
    cell, area = rng.choice(cells), frozenset(rng.sample(cells, 3))
    someone = rng.choice(fight.tokens or opening().tokens)
    actor = fight.active or rng.choice(fight.tokens or opening().tokens)
    overrides = c.Overrides(True, (Modifier(msg("roll.text", text="luck"), 1),), ask_ally=True)
    by = {"actor": actor.id, "overrides": overrides if rng.random() < 0.3 else c.NO_OVERRIDES}
    wall, flag = rng.randint(1, 5), rng.random() < 0.5
    actions = [
        *[c.Move(rng.choice(fight.board.grid.within(actor.at, 2)), flag, **by), c.EndTurn(**by)] * 3,
        *[c.Attack(someone.id, **by), c.Attack(someone.id, aim=rng.choice(["leg", "weapon"]), **by)] * 2,
        *[c.Attack(at=cell, **by), c.UseDoor(2, **by), c.LieDown(**by), c.StandUp(**by), c.Reload(**by)],
        *[c.Draw(rng.randrange(3), **by), c.Repair(**by), c.PickUp(1, **by), c.UseSkill("habilite", **by)],
        c.UseGear(rng.randrange(3), **by),
    ]
    rulings = [
        *[c.StartFight()] * 4,
        *[c.StopFight(), c.PlaceTokens(((someone.id, cell),)), c.AddTokens((someone,)), c.RemoveTokens((someone.id,))],
        c.EditTokens((replace(someone, force_vitale=rng.randrange(30), hidden=flag),)),
        *[c.Reorder(someone.id, 1), c.DelayTurn(), c.SkipTurn(), c.GiveTurn(someone.id)],
        *[c.DealDamage(someone.id, Amount(2, 2, 6), cell), c.SetOffBlast(cell, Amount(0, 1, 6), 2)],
        *[c.SetDoor(wall, flag, not flag), c.AddWall("steel", ((rng.randrange(2000), 50), (650, 450)))],
        *[c.RemoveWall(wall), c.SetTerrain(area, rng.choice(["crate", "solid", None])), c.SwitchLamp(1, flag)],
        *[c.SetLight(rng.choice(list(Light))), c.SetRules(switched(ally_hit_in_darkness=flag))],
        *[c.SetFog(flag), c.PaintFog(area, flag)],
    ]
    return rng.choice(actions + rulings)


def act(rng, session):
    """One action that the rules accept."""
    while True:
        command, answers = any_command(rng, session.fight), []
        while isinstance(result := session.submit(command, answers), Question):
            answers.append(rng.choice(result.choices))
        if isinstance(result, Step):
            return


def change(rng, session):
    """Exactly one change that an autosave must follow."""
    luck = rng.random()
    if luck < 0.1 and session.can_undo:
        session.go_to(max(0, session.position - rng.randint(1, 3)))
    elif luck < 0.3 and session.can_redo:
        session.redo()
    elif luck > 0.97:
        session.seat(Seating(frozenset(rng.sample(["équipage", "raiders"], 1)), frozenset({"raiders"})))
    else:
        act(rng, session)


def evening(changes, seed=0):
    rng, session = random.Random(seed), Session.of(opening())
    for _ in range(changes):
        change(rng, session)
    return session


def state(session):
    return list(session.steps), session.position, session.seating

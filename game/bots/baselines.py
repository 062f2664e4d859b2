"""Two poor players, against which the bot is measured."""

from typing import get_args

from game.bots.attacks import is_ready
from game.bots.crews import from_a_seat
from game.bots.outlook import Outlook
from game.bots.search import GATHERING_ROUNDS, sweeping_goal
from game.bots.travel import advance
from game.bots.upkeep import rearm
from game.engine import commands as c
from game.engine.resolve import check
from game.engine.rounds import objective_side
from game.knowledge.briefing import Briefing
from game.knowledge.reach import reach
from game.model.dice import scramble
from game.model.event import Bare
from game.rules.attack import aims_for
from game.rules.crews import body_of, ways_out
from game.rules.doorways import doors_in_reach
from game.rules.modifiers import skill_names


def charge(briefing: Briefing) -> c.Command:
    """Walk to the nearest enemy and attack it as soon as the rules allow."""
    outlook, fight = Outlook(briefing), briefing.fight
    me, turn = outlook.me, outlook.turn
    if me.seat:
        return from_a_seat(briefing, charge)
    if not turn.acted:
        if not turn.points and not is_ready(me.weapon) and (command := rearm(outlook)):
            return command
        for enemy in sorted(outlook.enemies, key=lambda each: outlook.grid.distance(me.at, each.at)):
            if check(fight, attack := c.Attack(enemy.id, from_side_view=True, actor=me.id)) is None:
                return attack
        if me.prone and not turn.points:
            return c.StandUp(actor=me.id)
    return advance(outlook, outlook.slope_to(_first_goal(outlook)), run=False) or c.EndTurn(actor=me.id)


def _first_goal(outlook: Outlook) -> int:
    """The first that can be reached: the objective, the enemy, or somewhere to look for them."""
    fight, region = outlook.fight, outlook.region
    zone = outlook.bits(fight.objective.hexes) & region if fight.objective.kind != "eliminate" else 0
    wanted = zone if objective_side(fight) == outlook.me.side or fight.held_rounds else 0
    guarded = zone if fight.round < GATHERING_ROUNDS else 0
    return wanted or outlook.last_seen & region or guarded or sweeping_goal(outlook)


def at_random(briefing: Briefing) -> c.Command:
    """Any kind of command that is legal, each as likely as the next, then any of that kind."""
    outlook, fight = Outlook(briefing), briefing.fight
    me, turn = outlook.me, outlook.turn
    body = body_of(fight, me)
    aims = {enemy.id: (None, *(aims_for(body.weapon, enemy) if body.weapon else ())) for enemy in outlook.enemies}
    others: list[list[c.Command]] = [
        [c.Attack(enemy, None, aim, True, actor=me.id) for enemy in aims for aim in aims[enemy]],
        [c.Attack(enemy, bare=bare, actor=me.id) for enemy in aims for bare in get_args(Bare)],
        [c.Watch(actor=me.id)],
        [c.UseDoor(door.id, actor=me.id) for door in doors_in_reach(fight, me)],
        [c.LieDown(actor=me.id), c.StandUp(actor=me.id)],
        [c.Reload(actor=me.id), c.Repair(actor=me.id), *(c.Draw(n, actor=me.id) for n in range(len(body.weapons)))],
        [c.PickUp(dropped.id, actor=me.id) for dropped in fight.ground],
        [c.UseGear(n, actor=me.id) for n in range(len(me.gear))],
        [c.UseSkill(skill, actor=me.id) for skill in skill_names(me)],
        [c.Embark(token.id, actor=me.id) for token in fight.tokens if token.seats],
        [c.ChangeSeat(seat + 1, actor=me.id) for seat in range(body.seats)],
        [c.BailOut(cell, actor=me.id) for cell in (ways_out(fight, body) if me.seat else ())],
        [c.EndTurn(actor=me.id)],
    ]
    kinds = [[command for command in kind if check(fight, command) is None] for kind in others]
    kinds.append([c.Move(cell, actor=me.id) for cell in reach(fight, me, False).costs])
    kinds = [kind for kind in kinds if kind]
    luck = scramble(hash((briefing.salt, fight.round, me.id, turn.points, turn.acted)) & (1 << 63) - 1)
    kind = kinds[luck % len(kinds)]
    return kind[scramble(luck) % len(kind)]

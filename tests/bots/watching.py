"""Fighting a battle between bots, and reading what one token did in it."""

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.resolve import take_stock
from tests.builders import fight


def battle(on, *tokens, rounds=8, **more):
    return list(play_out(take_stock(fight(on, *tokens, round_limit=rounds, **more))))


def walked(steps, who):
    moves = [event for _, result in steps for event in result.events if event.kind == "move" and event.token == who]
    return [cell for event in moves for cell in event.hexes]


def attacks(steps, who):
    return [result.fight.round for command, result in steps if isinstance(command, c.Attack) and command.actor == who]


def errands(steps, who):
    events = [event for _, result in steps for event in result.events if event.token == who]
    return [event.message.key.removeprefix("errand.") for event in events if event.message.key.startswith("errand.")]

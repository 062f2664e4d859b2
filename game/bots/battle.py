"""Bots play a fight out, through the same commands and checks as people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from game.bots.tactician import Tactician
from game.engine.answers import Refusal, Resolution
from game.engine.commands import Command, StartFight
from game.engine.resolve import resolve
from game.model.fight import Fight
from game.session.bot_seat import Bot, ask_bot


def with_round_limit(fight: Fight) -> Fight:
    return fight if fight.round_limit else replace(fight, round_limit=fight.rules.battles.round_limit)


def play_out(
    fight: Fight, bots: Mapping[str, Bot] | None = None, preparations: Iterable[Command] = ()
) -> Iterator[tuple[Command, Resolution]]:
    """Each command with what came of it, to the fight's end. A side that is not in `bots` has the usual one."""
    fight, players = with_round_limit(fight), defaultdict[str, Bot](Tactician, bots or {})
    opening = iter([*preparations, StartFight(everyone=True)])
    while fight.phase != "over":
        turn = fight.turn
        command = next(opening) if turn is None else ask_bot(players[fight.token(turn.token).side], fight)
        assert not isinstance(command, Refusal), command
        result = resolve(fight, command)
        assert isinstance(result, Resolution), (command, result)
        yield command, result
        fight = result.fight

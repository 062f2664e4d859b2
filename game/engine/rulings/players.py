"""Saying which side the players play."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.commands import SetPlayers
from game.engine.run import Run
from game.model.fight import Fight
from game.model.fog import Fog
from game.model.message import Name, msg


def check_players(fight: Fight, command: SetPlayers) -> Refusal | None:
    return None if command.side.strip() else Refusal(msg("refusal.nameless"), forcible=False)


def set_players(run: Run, command: SetPlayers) -> None:
    """The side need have no token yet: on a map of monsters alone, the party is still to come."""
    fight = run.fight
    if command.side != fight.players:
        if not fight.players_guessed and not fight.objective.side:
            run.update(objective=replace(fight.objective, side=fight.players))  # It stays with the side that had it.
        # What the old side explored, or was shown with the brush, is not the new one's to know.
        run.update(fog=Fog(fight.fog.enabled, covered=fight.fog.covered), shown_turn=None)
        run.update(colours=tuple(dict.fromkeys((command.side, *fight.colour_order))))  # as on the table
    run.update(players=command.side, players_guessed=False)
    run.rule(msg("gm.players", side=Name(command.side)))

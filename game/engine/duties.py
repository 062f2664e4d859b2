"""Keeping what a bot notes down, and telling the game master what it is trying to do."""

from game.engine.run import Run
from game.model.duty import Duty
from game.model.message import msg


def take_up_duty(run: Run, token_id: int, duty: Duty) -> None:
    before = run.fight.duties.get(token_id)
    run.update(duties={**run.fight.duties, token_id: duty})
    if before is None or before.errand != duty.errand:
        name = run.fight.token(token_id).mention
        run.tell("note", msg(f"errand.{duty.errand}", name=name), token_id, secret=True)


def forget_duty(run: Run, token_id: int) -> None:
    """For a token that the game master has put elsewhere: its post and its route start from there."""
    if token_id in run.fight.duties:
        run.update(duties={each: duty for each, duty in run.fight.duties.items() if each != token_id})

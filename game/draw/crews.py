"""Words for who is aboard a vehicle, shared by the fight's screen and the table."""

from game.model.fight import Fight
from game.model.token import Token
from game.rules.crews import drives
from game.words import tr


def crew_state(fight: Fight, token: Token) -> str:
    """Of a rider, or of a vehicle with seats."""
    if token.seat:
        return tr("crew.state_driver" if drives(token) else "crew.state_gunner")
    if riders := fight.riders(token):
        return tr("crew.state_riders", count=len(riders), seats=token.seats)
    return tr("crew.state_manned" if token.unseen_crew else "crew.state_empty")

"""Words for who is aboard a vehicle, shared by the fight's screen and the table."""

from game.draw.palette import GOLD, MUTED, TEXT, Colour
from game.knowledge.view import View
from game.model.fight import Fight
from game.model.token import Token
from game.rules.crews import drives
from game.words import named, tr


def crew_state(fight: Fight, token: Token) -> str:
    """Of a rider, or of a vehicle with seats."""
    if token.seat:
        return tr("crew.state_driver" if drives(token) else "crew.state_gunner")
    if riders := fight.riders(token):
        return tr("crew.state_riders", count=len(riders), seats=token.seats)
    return tr("crew.state_manned" if token.unseen_crew else "crew.state_empty")


def crew_notes(view: View) -> dict[int, list[tuple[str, Colour]]]:
    """For each vehicle's nameplate: its riders by seat, or all that the view tells of them."""
    fight, notes = view.fight, {}
    for vehicle in fight.on_board:
        if vehicle.seats:
            names = [(_rider_note(each), GOLD if fight.has_turn(each) else TEXT) for each in fight.riders(vehicle)]
            notes[vehicle.id] = names or [(crew_state(fight, vehicle), TEXT if vehicle.unseen_crew else MUTED)]
    return notes


def _rider_note(rider: Token) -> str:
    return tr("crew.note_driver", name=rider.mention) if drives(rider) else named(rider.name)

"""The roll that is about to be made, as the players may know it."""

from game.draw.table.news import Roll
from game.session.intent import Intent
from game.session.seat import Seat


def roll_ahead(seat: Seat, hovered: Intent | None) -> Roll | None:
    """The players' roll that a real die is awaited for, or else their attack that is being aimed."""
    if asked := seat.asked:
        question, roll = asked.question, asked.roll
        if roll is None or question.token is None:
            return None
        number = question.prompt.values.get("number")
        if question.purpose in ("first", "second") and isinstance(number, int):
            # If something unseen changes the number, the players' sum would not add up to it.
            return Roll(question.token, number, roll.sum if number == roll.total else None, asked.target, asked.answers)
        return Roll(question.token, roll.total, roll.sum, asked.target)
    if hovered is None or hovered.command is None or hovered.preview is None or hovered.refusal is not None:
        return None
    roll, target = seat.roll_of(hovered.command)
    return Roll(hovered.command.actor, roll.total, roll.sum, target) if roll else None

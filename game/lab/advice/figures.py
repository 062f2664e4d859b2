"""Figures as they are shown to a person."""

from game.draw.palette import MUTED, Colour, side_style
from game.lab.battles.chance import Share
from game.lab.battles.results import Results
from game.model.message import Message, msg


def decimal(number: float) -> float:
    """A figure in words. A small one keeps a second decimal, so that what is rare is not taken for nothing."""
    return float(round(number, 2 if abs(number) < 1 else 1))


def percent(share: float) -> Message:
    """A share as a percentage. It is never rounded to 0 or 100 unless it is exactly that."""
    hundredths = 100 * share
    if 0 < hundredths < 1 or 99 < hundredths < 100:
        return msg("number.percent", n=min(99.9, max(0.1, round(hundredths, 1))))
    return msg("number.percent", n=round(hundredths))


def interval(share: Share) -> Message:
    return msg("lab.interval", low=percent(share.low), high=percent(share.high))


def side_colour(results: Results, side: str | None) -> Colour:
    """The colour of a side in the charts or, for None, of a draw."""
    return MUTED if side is None else side_style(results.trial.scenario.colour_order, side).colour

"""How often the players should win, and how near is near enough."""

from typing import NamedTuple

from game.lab.battles.difficulty import WinBand

_CLOSE, _AS_IT_IS, _NEAR = 0.025, 0.03, 0.05


class Wish(NamedTuple):
    """The search wants `close`, which is narrower than what it promises, as other dice will give another figure."""

    aim: float
    close: WinBand
    as_it_is: WinBand  # where a map needs no edit
    near: WinBand  # where the wish counts as reached


def wish_for_wins(wins: float) -> Wish:
    return Wish(wins, _around(wins, _CLOSE), _around(wins, _AS_IT_IS), _around(wins, _NEAR))


def wish_for_band(band: WinBand) -> Wish:
    """The middle of a difficulty. At an end of the scale there is no falling out on that side."""
    close = _around(band.middle, (band.most - band.least) * 0.3)
    return Wish(band.middle, WinBand(close.least, 1.0 if band.most == 1 else close.most), band, band)


def _around(wins: float, margin: float) -> WinBand:
    return WinBand(max(0.0, round(wins - margin, 6)), min(1.0, round(wins + margin, 6)))

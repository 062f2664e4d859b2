"""How hard a fight is, by the share of battles that the players win. The scale is the ruleset's."""

from typing import Literal, NamedTuple, get_args

from game.lab.battles.trial import Trial
from game.model.ruleset import Ruleset

Grade = Literal["easy", "standard", "hard", "deadly", "hopeless"]
GRADES: tuple[Grade, ...] = get_args(Grade)


class WinBand(NamedTuple):
    """A range of the players' wins, from 0 to 1."""

    least: float
    most: float

    @property
    def middle(self) -> float:
        return (self.least + self.most) / 2

    def miss(self, wins: float) -> float:
        """How far the wins are above the band or, if negative, below it; 0 within it."""
        return wins - min(max(wins, self.least), self.most)


def grade_bands(rules: Ruleset) -> dict[Grade, WinBand]:
    scale = rules.difficulty
    bounds = [percent / 100 for percent in (100, scale.easy, scale.standard, scale.hard, scale.deadly, 0)]
    return {grade: WinBand(bounds[place + 1], bounds[place]) for place, grade in enumerate(GRADES)}


def grade_of(wins: float, rules: Ruleset) -> Grade:
    return next(grade for grade, band in grade_bands(rules).items() if wins >= band.least)


def wanted_band(trial: Trial) -> WinBand:
    """What the map's `difficulty` asks for. In an even fight between more sides, each can expect less."""
    wanted, scale = trial.scenario.difficulty, trial.rules.difficulty
    if wanted != "even":
        return grade_bands(trial.rules)[wanted]
    share = 2 / max(2, len(trial.sides))
    return WinBand(scale.even_least / 100 * share, scale.even_most / 100 * share)

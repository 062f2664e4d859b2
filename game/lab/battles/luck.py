"""How far the dice favoured a side in one battle, so that a plan is not praised or blamed for them."""

from collections.abc import Iterable

from game.engine.answers import Resolution
from game.rules.odds import SIDES

_STEEPNESS = 4  # how fast a lead in FV turns into a win
_USUAL_EFFECT = 0.7  # of luck on a score, in a plain firefight
_TRUST = 0.3  # in that figure, as a sum of squared luck: some four battles' worth


def luck_in(result: Resolution, side: str) -> float:
    """The share of a win that the command's rolls gave the side, beyond what they give on average.

    Whatever the plan, its mean is 0: what a roll would win is reckoned from before it, and only the first die counts.
    """
    luck = 0.0
    for event, fight in zip(result.events, result.moments, strict=True):
        roller = fight.find(event.token) if event.kind == "roll" and event.dice else None
        if roller is None or roller.weapon is None:
            continue
        ours = sum(token.force_vitale for token in fight.tokens if token.side == side)
        theirs = sum(token.force_vitale for token in fight.tokens) - ours
        damage = max(0, roller.weapon.damage.mean)
        after = _chance(ours, theirs - damage) if roller.side == side else _chance(ours - damage, theirs)
        surprise = (event.dice[0] <= event.amount) - min(SIDES, max(0, event.amount)) / SIDES
        luck += surprise * (after - _chance(ours, theirs))
    return luck


def _chance(ours: float, theirs: float) -> float:
    return 1 / (1 + (max(0, theirs) / ours) ** _STEEPNESS) if ours > 0 else 0.0


def effect_of_luck(series: Iterable[list[tuple[float, float]]]) -> float:
    """What a score gains with luck on this map: less, if it is won by a race. A series has one plan's pairs of both."""
    products, squares = _TRUST * _USUAL_EFFECT, _TRUST
    for pairs in series:
        mean = sum(luck for luck, _ in pairs) / len(pairs)
        products += sum((luck - mean) * score for luck, score in pairs)
        squares += sum((luck - mean) ** 2 for luck, _ in pairs)
    return max(0.0, products / squares)

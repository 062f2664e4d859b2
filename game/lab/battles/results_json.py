"""A batch's figures for a script: the same in every language, and for any number of cores."""

from game.lab.battles.battle import INCIDENTS
from game.lab.battles.chance import Share
from game.lab.battles.results import Results
from game.lab.battles.swap import start_of

_DIGITS = 4  # decimals


def results_json(results: Results) -> dict[str, object]:
    quantiles = {"least": 0, "median": 0.5, "most": 1}
    answer: dict[str, object] = {
        **_outcomes(results),
        "complete": results.complete,
        "seed": results.trial.seed,
        "intervals": {side: _interval(results.wins(side)) for side in results.sides},
        "endings": {reason: share.part for reason, share in results.endings},
        "at_round_limit": results.timeouts.part,
        "rounds": {"mean": round(results.mean_rounds, _DIGITS)}
        | {name: results.rounds_at(share) for name, share in quantiles.items()},
        "out": {token.name: round(results.out(token.id).value, _DIGITS) for token in results.tokens},
        "house_rules": {
            incident: {"total": results.total(incident), "battles": results.bitten(incident).part}
            for incident in INCIDENTS
        },
    }
    return answer | {"swap": _swap(results)} if results.trial.swap else answer


def _outcomes(results: Results) -> dict[str, object]:
    wins = {side: results.wins(side).part for side in results.sides}
    return {"battles": len(results.battles), "wins": wins, "draws": results.draws.part}


def _interval(share: Share) -> list[float]:
    return [round(share.low, _DIGITS), round(share.high, _DIGITS)]


def _swap(results: Results) -> dict[str, object]:
    sides = results.trial.sides
    return {
        "wins_by_start": {side: results.wins_from(side).part for side in sides},
        "intervals": {side: _interval(results.wins_from(side)) for side in sides},
        "arrangements": [
            {"starts": {side: start_of(sides, side, shift) for side in sides}, **_outcomes(results.shifted(shift))}
            for shift in range(len(sides))
        ],
    }

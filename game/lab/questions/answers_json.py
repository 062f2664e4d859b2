"""The answers for a program. Shares, and changes in them, run up to 1."""

from game.lab.battles.difficulty import grade_of
from game.lab.questions.factors import Factor
from game.lab.questions.how_many import Curve, Headcount
from game.lab.questions.what_matters import Ranking, Worth
from game.words import say


def curve_json(curve: Curve) -> dict[str, object]:
    points = list(map(_point, curve.points))
    return {"enemy": curve.enemy.name, "drawn": curve.drawn.number, "complete": curve.complete, "points": points}


def ranking_json(ranking: Ranking) -> dict[str, object]:
    return {
        "wins": round(ranking.baseline.wins(ranking.baseline.players).value, 4),
        "complete": ranking.complete,
        "factors": list(map(_worth, ranking.worths)),
        "skipped": [_factor(factor) | {"why": factor.moot and say(factor.moot)} for factor in ranking.skipped],
    }


def _point(point: Headcount) -> dict[str, object]:
    results, wins = point.results, point.wins
    return {
        "number": point.number,
        "battles": wins.total,
        "wins": round(wins.value, 4),
        "interval": [round(wins.low, 4), round(wins.high, 4)],
        "difficulty": grade_of(wins.value, results.trial.rules),
        "losses": round(point.losses.value, 4),
        "someone_out": round(point.someone_out.value, 4),
        "out": {token.name: round(results.out(token.id).value, 4) for token in results.party},
    }


def _factor(factor: Factor) -> dict[str, object]:
    return {"kind": factor.family, "id": factor.key, "name": say(factor.name), "hexes": [c.name for c in factor.hexes]}


def _worth(worth: Worth) -> dict[str, object]:
    return _factor(worth.factor) | {
        "battles": worth.battles,
        "with": round(worth.wins_with, 4),
        "without": round(worth.wins_without, 4),
        "change": round(worth.change, 4),
        "interval": [round(worth.low, 4), round(worth.high, 4)],
        "p": round(worth.p, 6),
        "finding": worth.finding,
    }

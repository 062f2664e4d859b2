"""A batch's figures for a script: the same in every language, and for any number of cores."""

from game.bots.plans import Plan
from game.lab.battles.battle import INCIDENTS
from game.lab.battles.chance import Share
from game.lab.battles.difficulty import grade_of, wanted_band
from game.lab.battles.results import Results
from game.lab.battles.swap import start_of
from game.lab.battles.tactics import Attempt, Conduct, Tactics, tactics_of

_DIGITS = 4  # decimals


def results_json(results: Results) -> dict[str, object]:
    quantiles = {"least": 0, "median": 0.5, "most": 1}
    tactics = tactics_of(results)
    answer: dict[str, object] = {
        **_outcomes(results),
        "complete": results.complete,
        "seed": results.trial.seed,
        "intervals": {side: _interval(results.wins(side)) for side in results.sides},
        "endings": {reason: share.part for reason, share in results.endings},
        "at_round_limit": results.timeouts.part,
        "won_on_time": results.won_on_time.part,
        "rounds": {"mean": round(results.mean_rounds, _DIGITS)}
        | {name: results.rounds_at(share) for name, share in quantiles.items()},
        "out": {token.name: round(results.out(token.id).value, _DIGITS) for token in results.tokens},
        "house_rules": {
            incident: {"total": results.total(incident), "battles": results.bitten(incident).part}
            for incident in INCIDENTS
        },
        "players_out": [share.part for share in results.players_out],
        "difficulty": _difficulty(results.as_drawn),
        "plans": {conduct.side: _conduct(tactics, conduct) for conduct in tactics.conducts},
    }
    if results.leavers:
        answer["escaped"] = {token.name: round(results.escaped(token.id).value, _DIGITS) for token in results.leavers}
    return answer | {"swap": _swap(results)} if results.trial.swap else answer


def _outcomes(results: Results) -> dict[str, object]:
    wins = {side: results.wins(side).part for side in results.sides}
    return {"battles": len(results.battles), "wins": wins, "draws": results.draws.part}


def _interval(share: Share) -> list[float]:
    return [round(share.low, _DIGITS), round(share.high, _DIGITS)]


def _difficulty(drawn: Results) -> dict[str, object]:
    trial = drawn.trial
    return {
        "wanted": trial.scenario.difficulty,
        "band": [round(bound, _DIGITS) for bound in wanted_band(trial)],
        "found": grade_of(drawn.wins(drawn.players).value, trial.rules) if drawn.battles else None,
    }


def _conduct(tactics: Tactics, conduct: Conduct) -> dict[str, object]:
    answer: dict[str, object] = {"follows": conduct.follows}
    if conduct.chosen:
        answer["chosen"] = _attempt(tactics, conduct.chosen)
        answer["others"] = [_attempt(tactics, attempt) for attempt in conduct.others]
    return answer


def _attempt(tactics: Tactics, attempt: Attempt) -> dict[str, object]:
    figures = {"battles": attempt.wins.total, "wins": attempt.wins.part, "interval": _interval(attempt.wins)}
    return {**_plan(tactics, attempt.plan), **figures, "against": _plan(tactics, attempt.against)}


def _plan(tactics: Tactics, plan: Plan) -> dict[str, object]:
    answer: dict[str, object] = {"stance": plan.stance, "lamps": plan.lamps}
    if way := tactics.ways.get(plan.route):
        answer |= {"route": [cell.name for cell in plan.route], "way": way.landmark._asdict()}
    return answer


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

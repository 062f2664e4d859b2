"""Whether battles start, move and end. Each piece of advice is given only where the map and the battles call for it."""

from statistics import median_low

from game.lab.advice.figures import percent
from game.lab.advice.ground import ways_across
from game.lab.advice.plans import way_name
from game.lab.advice.remark import Remark, sentences
from game.lab.battles.battle import Battle
from game.lab.battles.planning.candidates import REFUGE
from game.lab.battles.results import Results
from game.lab.battles.tactics import Tactics
from game.lab.checks.orders import is_standoff
from game.lab.checks.reach import reach_problems
from game.model.board import Light
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import Cover
from game.rules.light import board_light

_MOST_TIMEOUTS = 0.05
_SHORT, _LONG, _LATE = 2, 25, 8  # rounds
_LULL = 2  # rounds without an attack, after which a fight has died down
_OBSTACLES = ("objective", "cut-off", "locked-out")  # kinds of finding


def pace(results: Results, tactics: Tactics, fight: Fight) -> Remark:
    openings = [battle.first_attack for battle in results.battles if battle.first_attack]
    if 2 * len(openings) < len(results.battles):
        quiet = [battle for battle in results.battles if not battle.first_attack]
        figures = msg("pace.no_fight_text", share=percent(len(quiet) / len(results.battles)))
        return Remark("warning", msg("pace.no_fight"), sentences(figures, _why_no_fight(quiet, tactics, fight)))
    usual, first = results.rounds_at(0.5), median_low(openings)
    figures = msg("pace.text", rounds=usual, first=first)
    limit = results.trial.scenario.round_limit
    if limit and results.won_on_time.value >= _MOST_TIMEOUTS:
        share, side = percent(results.won_on_time.value), Name(fight.round_limit_winner)
        on_time = msg("pace.on_time_text", side=side, share=share, limit=limit)
        return Remark("neutral", msg("pace.on_time"), sentences(figures, on_time))
    if results.timeouts.value >= _MOST_TIMEOUTS:
        stalls = msg("pace.stalls_text", share=percent(results.timeouts.value), limit=fight.round_limit or 0)
        return Remark("warning", msg("pace.stalls"), sentences(figures, stalls, *_why_stalls(results, tactics, fight)))
    if usual <= _SHORT:
        return Remark("warning", msg("pace.abrupt"), sentences(figures, _why_abrupt(results, fight, first)))
    if first >= _LATE:
        return Remark("warning", msg("pace.slow_start"), sentences(figures, _why_slow(tactics, fight)))
    if usual >= _LONG:
        return Remark("warning", msg("pace.drags"), sentences(figures, _shorteners(results, fight)))
    return Remark("good", msg("pace.lively"), figures)


def _obstacle(tactics: Tactics, fight: Fight) -> Message | None:
    """What keeps the sides apart, if the map or a plan does."""
    if found := [problem for problem in reach_problems(fight) if problem.kind in _OBSTACLES]:
        return found[0].message
    if all(conduct.follows not in ("charge", "random") for conduct in tactics.conducts) and is_standoff(fight):
        return msg("check.standoff")
    if not any(token.weapons for token in fight.on_board):
        return msg("pace.unarmed")
    attacker = tactics.attacker
    if attacker.follows == "random":
        return msg("pace.at_random", side=Name(attacker.side))
    if attacker.follows == "orders" and all(token.orders != "advance" for token in attacker.under_orders):
        return msg("pace.held_back", side=Name(attacker.side))
    if attacker.plan.stance == REFUGE.stance:
        return msg("pace.refuge", side=Name(attacker.side))
    return None


def _why_no_fight(quiet: list[Battle], tactics: Tactics, fight: Fight) -> Message:
    if len(tactics.conducts) < 2:
        return msg("pace.no_enemy")
    if 2 * sum(battle.reason == "objective" for battle in quiet) > len(quiet):
        return msg("pace.unopposed")
    if obstacle := _obstacle(tactics, fight):
        return obstacle
    if fight.round_limit != fight.rules.battles.round_limit:
        return msg("pace.too_soon", limit=fight.round_limit or 0)
    return msg("pace.lost" if fight.objective.kind == "eliminate" else "pace.too_far")


def _why_stalls(results: Results, tactics: Tactics, fight: Fight) -> list[Message]:
    late = [battle for battle in results.battles if battle.reason == "round_limit"]
    fighting = 2 * sum(battle.rounds - (battle.last_attack or -_LULL) <= _LULL for battle in late) > len(late)
    if not fighting and (obstacle := _obstacle(tactics, fight)):
        return [obstacle]
    has_objective, side = fight.objective.kind != "eliminate", Name(tactics.attacker.side)
    if results.trial.scenario.round_limit:
        advice = [msg("pace.cut_short" if fighting else "pace.dies_down"), msg("pace.raise_limit")]
    elif fighting:
        advice = [msg("pace.endless"), _shorteners(results, fight)]
    else:
        advice = [msg("pace.dies_down"), msg("pace.set_limit" if has_objective else "pace.set_objective")]
    if has_objective and not dict(results.endings)["objective"].part:
        choke = ways_across(fight).choke
        advice.append(msg("pace.one_way_in", side=side, hex=choke.name) if choke else msg("pace.never_met", side=side))
    return advice


def _why_abrupt(results: Results, fight: Fight, first_attack: int) -> Message:
    if results.endings[0][0] == "objective":
        return msg(f"pace.easy_{fight.objective.kind}")
    return msg("pace.too_close" if first_attack == 1 else "pace.too_frail")


def _why_slow(tactics: Tactics, fight: Fight) -> Message:
    attacker, ways = tactics.attacker, tactics.ways
    if any(token.side == attacker.side for token, _ in tactics.ordered_paths):
        return msg("pace.long_route", side=Name(attacker.side))
    if (way := ways.get(attacker.plan.route)) and len(way.path) > min(len(each.path) for each in ways.values()):
        return msg("pace.detour", side=Name(attacker.side), way=way_name(way.landmark))
    return msg("pace.far_apart" if fight.objective.kind == "eliminate" else "pace.far_guards")


def _shorteners(results: Results, fight: Fight) -> Message:
    board, rules = fight.board, fight.rules
    lights, covers = board_light(board, rules), [rules.terrain_kind(patch.kind).cover for patch in board.terrain]
    covers += [rules.wall_kind(wall.kind).cover for wall in board.walls]
    remedies = {
        "light": any(lights[index] != Light.BRIGHT for index in results.trace("walked") + results.trace("contact")),
        "cover": any(cover != Cover.NONE for cover in covers),
        "armour": any(token.armour for token in fight.on_board),
        "objective": fight.objective.kind == "eliminate",
        "weapons": True,
    }
    return msg("pace.shorten", remedies=tuple(msg(f"pace.remedy_{name}") for name, fits in remedies.items() if fits))

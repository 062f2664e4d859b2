"""Each side's plan, and how the others fared, in words and bars."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.plans import Plan
from game.draw.palette import ACCENT, GOLD, GOOD, MUTED, SECRET, Colour
from game.grid.hexes import Hex
from game.lab.advice.charts import Bar
from game.lab.advice.figures import percent, side_colour
from game.lab.advice.remark import Remark, sentences
from game.lab.battles.planning.routes import Path
from game.lab.battles.playbook import Playbook
from game.lab.battles.results import Results
from game.lab.battles.tactics import Attempt, Conduct, Tactics, tactics_in
from game.lab.battles.trial import Trial
from game.lab.battles.ways import Landmark, most_apart
from game.model.message import Message, Name, msg

_WAY_COLOURS = (GOLD, SECRET, GOOD, ACCENT)
_MOST_TOLD = 3  # of a side's other plans, in the verdict


class PlanChart(NamedTuple):
    summary: Message
    colour: Colour
    bars: list[Bar]  # the chosen plan first; none if there was no choice
    note: Message | None


class RouteLine(NamedTuple):
    path: Path
    colour: Colour
    label: Message
    label_at: Hex
    taken: bool


def way_name(landmark: Landmark) -> Message:
    return msg(f"plans.way_{landmark.kind}", name=Name(landmark.name) if landmark.kind == "room" else landmark.name)


def plan_name(tactics: Tactics, plan: Plan) -> Message:
    name = msg(f"plans.{plan.stance}")
    if way := tactics.ways.get(plan.route):
        name = (
            way_name(way.landmark)
            if plan.stance == "advance"
            else msg("plans.by", plan=name, way=way_name(way.landmark))
        )
    return name if plan.lamps == "judge" else msg(f"plans.lamps_{plan.lamps}", plan=name)


def conduct_line(tactics: Tactics, conduct: Conduct) -> Message:
    """What a side follows, without any figure."""
    counts = Counter(token.orders for token in conduct.under_orders)
    orders = tuple(msg("plans.orders_count", orders=msg(f"plans.orders_{each}"), n=n) for each, n in counts.items())
    how = msg(f"plans.follows_{conduct.follows}", plan=plan_name(tactics, conduct.plan), orders=orders)
    if conduct.favoured:
        how = msg("plans.mostly", how=how, way=way_name(tactics.ways[conduct.favoured].landmark))
    if orders and conduct.follows != "orders":
        how = msg("plans.partly_ordered", how=how, orders=orders)
    return msg("plans.line", side=Name(conduct.side), how=how)


def conduct_lines(trial: Trial, playbooks: Sequence[Playbook], number: int) -> list[Message]:
    """What each side follows in that battle."""
    tactics = tactics_in(trial, playbooks, number)
    return [conduct_line(tactics, conduct) for conduct in tactics.conducts]


def plans_remark(tactics: Tactics) -> Remark:
    parts = []
    for conduct in tactics.conducts:
        line = conduct_line(tactics, conduct)
        if conduct.chosen and conduct.others:
            # Another way or stance tells a designer more than the same one with other lamps.
            told = [each for each in conduct.others if replace(each.plan, lamps=conduct.plan.lamps) != conduct.plan]
            others = tuple(_outcome(tactics, attempt) for attempt in (told or conduct.others)[:_MOST_TOLD])
            parts.append(msg("plans.among", line=line, wins=percent(conduct.chosen.wins.value), others=others))
        else:
            parts.append(msg("plans.alone", line=line))
    if sum(bool(each.chosen and each.others) for each in tactics.conducts if each is not tactics.attacker) > 1:
        parts.append(msg("plans.shared"))
    return Remark("neutral", msg("plans.title"), sentences(*parts))


def _outcome(tactics: Tactics, attempt: Attempt) -> Message:
    wins = attempt.wins
    name = plan_name(tactics, attempt.plan)
    return msg("plans.outcome", plan=name, wins=percent(wins.value), part=wins.part, total=wins.total)


def plan_charts(results: Results, tactics: Tactics) -> list[PlanChart]:
    return [_chart(results, tactics, conduct) for conduct in tactics.conducts]


def _chart(results: Results, tactics: Tactics, conduct: Conduct) -> PlanChart:
    summary, colour, chosen = conduct_line(tactics, conduct), side_colour(results, conduct.side), conduct.chosen
    if chosen is None or not conduct.others:
        return PlanChart(summary, colour, [], None if chosen is None else msg("plans.no_other"))
    bars = []
    for attempt in (chosen, *conduct.others):
        name = plan_name(tactics, attempt.plan)
        if attempt is chosen:
            name = msg("plans.chosen", plan=name)
        elif attempt.against != chosen.against:
            name = msg("plans.against", plan=name, other=plan_name(tactics, attempt.against))
        count = msg("lab.battle_count", battles=attempt.wins.total)
        bars.append(Bar(name, attempt.wins, colour if attempt is chosen else MUTED, count))
    if conduct is tactics.attacker:
        return PlanChart(summary, colour, bars, msg("plans.attack_note"))
    defenders = sum(each.side != tactics.attacker.side for each in tactics.conducts)
    note = msg("plans.defence_note")
    return PlanChart(summary, colour, bars, sentences(note, msg("plans.shared")) if defenders > 1 else note)


def route_lines(results: Results, tactics: Tactics) -> list[RouteLine]:
    """The ways that the attacker tried, and the routes of the map's orders. Those that were taken come last, on top."""
    grid, attacker = results.trial.scenario.board.grid, tactics.attacker
    paths = [way.path for way in tactics.ways.values()] + [path for _, path in tactics.ordered_paths]
    spots = [most_apart(grid, path, paths[:place] + paths[place + 1 :])[0] for place, path in enumerate(paths)]
    lines = []
    for place, (route, way) in enumerate(tactics.ways.items()):
        label = way_name(way.landmark)
        if tried := [each for each in (attacker.chosen, *attacker.others) if each and each.plan.route == route]:
            label = msg("plans.way_wins", way=label, wins=percent(tried[0].wins.value))
        colour = _WAY_COLOURS[place % len(_WAY_COLOURS)]
        lines.append(
            RouteLine(way.path, colour, label, spots[place], route in (attacker.plan.route, attacker.favoured))
        )
    for (token, path), spot in zip(tactics.ordered_paths, spots[len(tactics.ways) :], strict=True):
        label = msg("plans.ordered_route", name=Name(token.group) if token.group else token.mention)
        lines.append(RouteLine(path, side_colour(results, token.side), label, spot, True))
    return sorted((line for line in lines if len(line.path) > 1), key=lambda line: line.taken)

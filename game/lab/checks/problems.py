"""Everything that is wrong, or doubtful, with a map."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from game.engine.start import new_fight
from game.files.collector import collector_paused
from game.lab.checks.gaps import gaps
from game.lab.checks.goal import time_problems
from game.lab.checks.lifts import blocked_landings
from game.lab.checks.reach import reach_problems
from game.lab.checks.starts import exposed_starts, guessed_players, hazardous_starts
from game.lab.checks.walls import doors_to_nowhere, lost_hexes
from game.model.message import msg
from game.model.problem import Problem
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.faults import faults

MOST_OF_A_KIND = 50


class Checked(NamedTuple):
    heeded: list[Problem]  # the errors first
    ignored: list[Problem]


def check_map(scenario: Scenario, rules: Ruleset) -> list[Problem]:
    """All that is wrong or doubtful in a map, the errors first, but for the warnings that it ignores."""
    return sifted(scenario, all_problems(scenario, rules)).heeded


def sifted(scenario: Scenario, problems: list[Problem]) -> Checked:
    heeded = _abridged(problem for problem in problems if not scenario.ignores(problem))
    heeded.sort(key=lambda problem: problem.severity != "error")
    return Checked(heeded, [problem for problem in problems if scenario.ignores(problem)])


@collector_paused()
def all_problems(scenario: Scenario, rules: Ruleset) -> list[Problem]:
    fight = new_fight(scenario, rules, fog=False, lenient=True)
    problems = chain(
        faults(scenario, rules),
        guessed_players(fight),
        reach_problems(fight),
        time_problems(fight),
        gaps(scenario.board, rules),
        exposed_starts(fight),
        hazardous_starts(fight),
        doors_to_nowhere(scenario.board, rules),
        blocked_landings(fight),
        lost_hexes(scenario.board, rules),
    )
    return list(problems)


def _abridged(problems: Iterable[Problem]) -> list[Problem]:
    """Past a readable number of one kind, the rest become one finding that holds all their hexes."""
    kinds: dict[str, list[Problem]] = {}
    for problem in problems:
        kinds.setdefault(problem.kind, []).append(problem)
    shown = []
    for kind, alike in kinds.items():
        shown += alike[:MOST_OF_A_KIND]
        if rest := alike[MOST_OF_A_KIND:]:
            cells = tuple(dict.fromkeys(cell for problem in rest for cell in problem.hexes))
            shown.append(Problem(kind, rest[0].severity, msg("check.more", count=len(rest)), cells))
    return shown

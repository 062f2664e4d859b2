"""`hexfire check`: what is wrong with a map."""

import textwrap
from argparse import Namespace

from game.cli.frame import Parser, add_map, console, open_map, print_json, rules_of
from game.files.formats.warnings import map_warnings
from game.lab.checks.problems import all_problems, sifted
from game.model.message import Name
from game.model.problem import Problem
from game.words import say, tr

_MOST_HEXES_PRINTED = 12


def add_arguments(parser: Parser) -> None:
    add_map(parser)


def run(args: Namespace) -> int:
    rules = rules_of(args)
    scenario = open_map(args.map, rules)
    problems, ignored = sifted(scenario, all_problems(scenario, rules) + map_warnings(scenario))
    if args.json:
        silenced = {"ignored": list(map(_as_json, ignored))} if ignored else {}
        print_json({"problems": list(map(_as_json, problems)), **silenced})
    else:
        _print(Name(scenario.name), problems)
        if ignored:
            kinds = tuple(dict.fromkeys(problem.kind for problem in ignored))
            console().print(tr("findings.ignored_by_map", n=len(ignored), kinds=kinds))
    return int(any(problem.severity == "error" for problem in problems))


def _as_json(problem: Problem) -> dict[str, object]:
    hexes = [cell.name for cell in problem.hexes]
    return {"kind": problem.kind, "severity": problem.severity, "message": say(problem.message), "hexes": hexes}


def _print(name: Name, problems: list[Problem]) -> None:
    from rich.text import Text

    out = console()
    for problem in problems:
        severity = (tr("check.error"), "bold red") if problem.severity == "error" else (tr("check.warning"), "yellow")
        hexes = " ".join(cell.name for cell in problem.hexes[:_MOST_HEXES_PRINTED])
        more = " …" * (len(problem.hexes) > _MOST_HEXES_PRINTED)
        out.print(Text.assemble(severity, " ", (f"[{problem.kind}]", "bold"), " ", (hexes + more, "cyan")))
        out.print(textwrap.fill(say(problem.message), out.width, initial_indent="  ", subsequent_indent="  "))
    errors = sum(problem.severity == "error" for problem in problems)
    if problems:
        out.print()
        out.print(tr("check.summary", name=name, errors=errors, warnings=len(problems) - errors), style="bold")
    else:
        out.print(tr("check.sound", name=name), style="green")

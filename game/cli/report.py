"""`hexfire report`: all findings about a map, or what changed between two, on one web page."""

from argparse import Namespace
from pathlib import Path
from typing import TypeVar

from game.cli.batches import add_batch_arguments, check_output, print_remarks, progress_bar, run_with_bar, trial_of
from game.cli.frame import Parser, add_map, console, open_map, print_json, rules_of
from game.cli.questions import ask, enemy_named
from game.engine.start import new_fight
from game.files.catalogue import find_map
from game.files.formats.rulesets import read_rules
from game.lab.battles.batch import Batch
from game.lab.battles.results import Results
from game.lab.battles.results_json import results_json
from game.lab.battles.trial import Trial, refuse_trial, usual_battles
from game.lab.questions.answers_json import curve_json, ranking_json
from game.lab.questions.asking import Study, require_battles
from game.lab.questions.how_many import Curve, Enemy, HowMany
from game.lab.questions.telling import Answers, curve_remark, ranking_remark
from game.lab.questions.what_matters import Ranking, WhatMatters
from game.lab.report.page import Subject, Summary, write_report
from game.model.message import HexfireError, msg
from game.model.ruleset import Ruleset
from game.words import named, tr

_Answer = TypeVar("_Answer", Curve, Ranking)


def add_arguments(parser: Parser) -> None:
    add_map(parser)
    parser.add_argument("other_map", metavar="OTHER_MAP", nargs="?", help=tr("report.other_map_help"))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html", help=tr("report.output_help"))
    parser.add_argument("--other-rules", metavar="FILE", help=tr("report.other_rules_help"))
    parser.add_argument("--how-many", action="store_true", help=tr("questions.how_many_help"))
    parser.add_argument("--enemy", action="append", metavar="NAME", help=tr("questions.enemy_help"))
    parser.add_argument("--what-matters", action="store_true", help=tr("questions.what_matters_help"))
    add_batch_arguments(parser)


def run(args: Namespace) -> int:
    rules = rules_of(args)
    sources = [(find_map(args.map), rules, args.rules)]
    if args.other_map or args.other_rules:
        other_rules = read_rules(Path(args.other_rules)) if args.other_rules else rules
        sources.append((find_map(args.other_map or args.map), other_rules, args.other_rules or args.rules))
    trials = [_trial(path, ruleset, args) for path, ruleset, _ in sources]
    check_output(
        args.output, *(name for path, _, rules_file in sources for name in (path, rules_file)), *args.party or ()
    )
    battles = args.battles or min(usual_battles(trial.scenario) for trial in trials)
    counted = [_enemies(trial, battles, args) for trial in trials]
    subjects = [
        Subject(trial, _fight(trial, battles, args.jobs), _label(path, rules_file))
        for trial, (path, _, rules_file) in zip(trials, sources, strict=True)
    ]
    subjects = [_questioned(subject, enemies, args) for subject, enemies in zip(subjects, counted, strict=True)]
    with progress_bar(tr("report.drawing")) as progress:
        summary = write_report(args.output, subjects, progress)
    (_print_json if args.json else _print_text)(args.output, subjects, summary)
    return 0


def _trial(path: Path, rules: Ruleset, args: Namespace) -> Trial:
    scenario = open_map(path, rules)
    try:
        new_fight(scenario, rules, fog=False)
    except HexfireError as error:
        raise HexfireError(msg("files.in_file", file=str(path), cause=error.message)) from error
    return trial_of(scenario, rules, args)


def _label(path: Path, rules_file: str | None) -> str:
    """No folders: the page may be sent to others."""
    return f"{path.name} + {Path(rules_file).name}" if rules_file else path.name


def _fight(trial: Trial, battles: int, jobs: int | None) -> Results | None:
    if refuse_trial(trial):
        return None
    results = run_with_bar(Batch(trial, battles, jobs), named(trial.scenario.name))
    if not results.complete:
        raise KeyboardInterrupt
    return results


def _enemies(trial: Trial, battles: int, args: Namespace) -> list[Enemy]:
    """Those to count. A question that cannot be asked is refused here, before any battle."""
    names = args.enemy or [None] * args.how_many
    if names or args.what_matters:
        if refusal := refuse_trial(trial):
            raise HexfireError(refusal)
        require_battles(trial, battles)
    return list({enemy.name: enemy for enemy in (enemy_named(trial, name) for name in names)}.values())


def _questioned(subject: Subject, enemies: list[Enemy], args: Namespace) -> Subject:
    def whole(study: Study[_Answer], title: str) -> _Answer:
        if not (answer := ask(study, tr(title), args.jobs)).complete:
            raise KeyboardInterrupt
        return answer

    if (results := subject.results) is None:
        return subject
    curves = tuple(whole(HowMany(results, enemy), "questions.how_many") for enemy in enemies)
    ranking = whole(WhatMatters(results), "questions.what_matters") if args.what_matters else None
    return subject._replace(answers=Answers(curves, ranking))


def _print_json(output: Path, subjects: list[Subject], summary: Summary) -> None:
    maps = [subject.results and results_json(subject.results) for subject in subjects]
    answer: dict[str, object] = {"file": str(output), "results": maps}
    if any(subject.answers.curves for subject in subjects):
        answer["how_many"] = [list(map(curve_json, subject.answers.curves)) for subject in subjects]
    if rankings := [subject.answers.ranking for subject in subjects if subject.answers.ranking]:
        answer["what_matters"] = list(map(ranking_json, rankings))
    if summary.comparison:
        wins = summary.comparison.differences[0]
        answer["difference"] = {"p": round(wins.p, 6), "larger_than_chance": wins.real}
    print_json(answer)


def _print_text(output: Path, subjects: list[Subject], summary: Summary) -> None:
    out = console()
    for letter, subject, remarks in zip("AB", subjects, summary.verdicts, strict=False):
        prefix = f"{letter}  " if len(subjects) > 1 else ""
        out.print(f"{prefix}{named(subject.trial.scenario.name)} ({subject.label})", style="bold")
        print_remarks(remarks)
        print_remarks([curve_remark(curve) for curve in subject.answers.curves])
        print_remarks([ranking_remark(subject.answers.ranking)] if subject.answers.ranking else [])
        out.print()
    if summary.comparison:
        print_remarks([summary.comparison.remark])
        out.print()
    print(tr("report.written", file=str(output)))

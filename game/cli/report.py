"""`hexfire report`: all findings about a map, or what changed between two, on one web page."""

from argparse import Namespace
from pathlib import Path

from game.cli.batches import add_batch_arguments, check_output, print_remarks, progress_bar, run_with_bar, trial_of
from game.cli.frame import Parser, add_map, console, open_map, print_json, rules_of
from game.engine.start import new_fight
from game.files.catalogue import find_map
from game.files.formats.rulesets import read_rules
from game.lab.battles.batch import Batch
from game.lab.battles.results import Results
from game.lab.battles.results_json import results_json
from game.lab.battles.trial import Trial, refuse_trial, usual_battles
from game.lab.report.page import Subject, Summary, write_report
from game.model.message import HexfireError, msg
from game.model.ruleset import Ruleset
from game.words import named, tr


def add_arguments(parser: Parser) -> None:
    add_map(parser)
    parser.add_argument("other_map", metavar="OTHER_MAP", nargs="?", help=tr("report.other_map_help"))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html", help=tr("report.output_help"))
    parser.add_argument("--other-rules", metavar="FILE", help=tr("report.other_rules_help"))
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
    subjects = [
        Subject(trial, _fight(trial, battles, args.jobs), _label(path, rules_file))
        for trial, (path, _, rules_file) in zip(trials, sources, strict=True)
    ]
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


def _print_json(output: Path, subjects: list[Subject], summary: Summary) -> None:
    maps = [subject.results and results_json(subject.results) for subject in subjects]
    answer: dict[str, object] = {"file": str(output), "results": maps}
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
        out.print()
    if summary.comparison:
        print_remarks([summary.comparison.remark])
        out.print()
    print(tr("report.written", file=str(output)))

"""`hexfire simulate`: bots fight a map out, many times over."""

import sys
from argparse import Namespace
from pathlib import Path

from game.cli.batches import add_batch_arguments, check_output, run_with_bar, trial_of
from game.cli.frame import Parser, add_map, open_map, print_json, rules_of, whole_number
from game.cli.main import INTERRUPTED
from game.cli.simulate_text import print_results
from game.files.catalogue import find_map
from game.lab.advice.plans import conduct_lines
from game.lab.battles.batch import Batch
from game.lab.battles.results_json import results_json
from game.lab.battles.spreadsheet import write_csv
from game.lab.battles.trial import MOST_BATTLES, Trial, session_of, usual_battles
from game.words import named, tr


def add_arguments(parser: Parser) -> None:
    add_map(parser)
    add_batch_arguments(parser)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--csv", type=Path, metavar="FILE.csv", help=tr("lab.csv_help"))
    parser.add_argument("--semicolons", action="store_true", help=tr("lab.semicolons_help"))
    either.add_argument("--watch", type=whole_number(1, MOST_BATTLES), metavar="N", help=tr("lab.watch_help"))


def run(args: Namespace) -> int:
    rules, path = rules_of(args), find_map(args.map)
    trial = trial_of(open_map(path, rules), rules, args)
    if args.watch:
        return _watch(trial, args)
    batch = Batch(trial, args.battles or usual_battles(trial.scenario), args.jobs)
    if args.csv:
        check_output(args.csv, path, args.rules, *args.party or ())
    results = run_with_bar(batch, named(trial.scenario.name))
    if not results.complete:
        print(tr("lab.stopped", done=batch.done, asked=batch.battles), file=sys.stderr)
    try:
        if args.json:
            print_json(results_json(results))
        elif results.battles:
            print_results(results)
    finally:  # even if the output's reader has gone
        if args.csv and results.battles:
            write_csv(args.csv, results, ";" if args.semicolons else ",")
    return 0 if results.complete else INTERRUPTED


def _watch(trial: Trial, args: Namespace) -> int:
    from game.ui.launch import launch_recording

    batch = Batch(trial, 0, args.jobs)
    playbooks = run_with_bar(batch, named(trial.scenario.name)).playbooks
    if batch.cancelled:
        return INTERRUPTED
    session, plans = session_of(trial, args.watch, playbooks), conduct_lines(trial, playbooks, args.watch)
    launch_recording(session, args.watch, Path(args.rules) if args.rules else None, plans)
    if args.json:
        print_json({})
    return 0

"""`hexfire what-matters`: what each rule, switch and feature of a map is worth."""

from argparse import Namespace

from game.cli.frame import Parser, print_json
from game.cli.main import INTERRUPTED
from game.cli.questions import add_question_arguments, ask, print_ranking, tested, trial_asked
from game.lab.questions.answers_json import ranking_json
from game.lab.questions.what_matters import WhatMatters
from game.words import tr


def add_arguments(parser: Parser) -> None:
    add_question_arguments(parser)


def run(args: Namespace) -> int:
    ranking = ask(WhatMatters(tested(trial_asked(args), args)), tr("questions.what_matters"), args.jobs)
    if args.json:
        print_json(ranking_json(ranking))
    else:
        print_ranking(ranking)
    return 0 if ranking.complete else INTERRUPTED

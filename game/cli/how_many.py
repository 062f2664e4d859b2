"""`hexfire how-many`: wins and losses against the number of one enemy."""

from argparse import Namespace

from game.cli.frame import Parser, print_json
from game.cli.main import INTERRUPTED
from game.cli.questions import add_question_arguments, ask, enemy_named, print_curve, tested, trial_asked
from game.lab.questions.answers_json import curve_json
from game.lab.questions.how_many import HowMany
from game.words import tr


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--enemy", metavar="NAME", help=tr("questions.enemy_help"))
    add_question_arguments(parser)


def run(args: Namespace) -> int:
    trial = trial_asked(args)
    enemy = enemy_named(trial, args.enemy)
    curve = ask(HowMany(tested(trial, args), enemy), tr("questions.how_many"), args.jobs)
    if args.json:
        print_json(curve_json(curve))
    else:
        print_curve(curve)
    return 0 if curve.complete else INTERRUPTED

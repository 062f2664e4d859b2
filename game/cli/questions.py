"""What `how-many`, `what-matters` and `report` share: asking a question, and printing its answer."""

import sys
from argparse import Namespace

from rich.table import Table
from rich.text import Text

from game.cli.batches import add_trial_arguments, on_interrupt, print_remarks, progress_bar, run_with_bar, trial_of
from game.cli.frame import Parser, add_map, console, open_map, rules_of, whole_number
from game.files.formats.toml.values import unknown
from game.files.text import fold
from game.lab.battles.batch import Batch
from game.lab.battles.results import Results
from game.lab.battles.trial import MOST_BATTLES, Trial, refuse_trial, usual_battles
from game.lab.questions import telling
from game.lab.questions.asking import Answer, Inquiry, Study, require_battles
from game.lab.questions.how_many import Curve, Enemy, enemies_of
from game.lab.questions.what_matters import Ranking
from game.model.message import HexfireError, msg
from game.rules.numbering import unnumbered
from game.words import capitalised, named, say, tr

_BAR = 20
_WHOLE_COLUMNS = 4  # of the curve's table: in a narrow terminal, only those after them wrap


def add_question_arguments(parser: Parser) -> None:
    add_map(parser)
    parser.add_argument("--battles", type=whole_number(1, MOST_BATTLES), metavar="N", help=tr("questions.battles_help"))
    add_trial_arguments(parser)
    parser.set_defaults(swap=False, player=None)


def trial_asked(args: Namespace) -> Trial:
    rules = rules_of(args)
    trial = trial_of(open_map(args.map, rules), rules, args)
    if refusal := refuse_trial(trial):
        raise HexfireError(refusal)
    return trial


def enemy_named(trial: Trial, name: str | None) -> Enemy:
    """By the name of its kind or of any of its tokens, in either language. With none, the most numerous."""
    if not (enemies := enemies_of(trial)):
        raise HexfireError(msg("questions.no_enemy"))
    if name is None:
        return enemies[0]
    spellings = [(enemy.name, enemy) for enemy in enemies]
    spellings += [(spell(t.name), enemy) for spell in (str, unnumbered) for enemy in enemies for t in enemy.tokens]
    for text, enemy in spellings:
        if fold(name) in (fold(text), fold(named(text))):
            return enemy
    cause = unknown(name, [named(each.name) for each in enemies])
    raise HexfireError(msg("files.in_entry", entry="--enemy", cause=cause))


def tested(trial: Trial, args: Namespace) -> Results:
    battles = args.battles or usual_battles(trial.scenario)
    require_battles(trial, battles)
    results = run_with_bar(Batch(trial, battles, args.jobs), named(trial.scenario.name))
    if not results.complete:
        raise KeyboardInterrupt
    return results


def ask(study: Study[Answer], title: str, jobs: int | None) -> Answer:
    """Ctrl-C only stops the study, so that what it has found can still be told."""
    inquiry = Inquiry(study)
    with on_interrupt(inquiry.stop), progress_bar(title) as progress:
        answer = inquiry.run(jobs, progress)
    if answer is None:
        print(tr("questions.stopped"), file=sys.stderr)
        raise KeyboardInterrupt
    return answer


def print_curve(curve: Curve) -> None:
    out, table = console(), Table(box=None, pad_edge=False, header_style="bold")
    print_remarks([telling.curve_remark(curve)])
    for place, heading in enumerate(telling.HEADINGS):
        table.add_column(Text(say(heading)), no_wrap=place < _WHOLE_COLUMNS)
    if wide := out.width >= 110:
        table.add_column()
    for point in curve.points:
        bar = [Text("█" * round(_BAR * point.wins.value), "cyan")] * wide
        cells = (Text(say(cell)) for cell in telling.row_of(curve, point))
        table.add_row(*cells, *bar, style="bold" if point is curve.drawn else None)
    out.print()
    out.print(table)


def print_ranking(ranking: Ranking) -> None:
    out = console()
    print_remarks([telling.ranking_remark(ranking)])
    for heading, worths in telling.worth_groups(ranking):
        out.print(Text("\n" + say(heading), "bold"))
        for worth in worths:
            style = "dim" if worth.finding != "real" else "green" if worth.change > 0 else "red"
            name = f"{capitalised(say(worth.factor.name))} [{tr(f'questions.family_{worth.factor.family}')}]"
            out.print(Text.assemble((f"{say(telling.worth_figure(worth)):>9}  ", style), name))
            if worth.finding != "idle":
                out.print(Text(" " * 11 + say(telling.worth_detail(worth)), "dim"))
    if ranking.skipped:
        out.print(Text("\n" + tr("questions.skipped"), "bold"))
        for line in telling.skipped_lines(ranking):
            out.print(Text(say(line)))
    out.print(Text(f"\n{tr('questions.reading')} {tr('questions.same_plans')}", "dim"))

"""What `simulate` and `report` share: the options of a batch, its progress bar, and Ctrl-C."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from textwrap import fill
from threading import current_thread, main_thread

from game.cli.frame import Parser, bad_value, console, side_named, whole_number
from game.editing.things import sides_of
from game.files.atomic import replacing
from game.files.text import fold
from game.lab.advice.verdict import Remark
from game.lab.battles.batch import Batch
from game.lab.battles.results import Results
from game.lab.battles.trial import MOST_BATTLES, PLAYERS, Trial
from game.lab.progress import Progress
from game.model.message import HexfireError, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.words import say, tr

_TONES = {"good": "green", "warning": "yellow", "bad": "red", "neutral": "cyan"}


class _OnlyTrying(Exception):
    """Leaves `replacing` before it replaces anything."""


def add_batch_arguments(parser: Parser) -> None:
    parser.add_argument("--battles", type=whole_number(1, MOST_BATTLES), metavar="N", help=tr("lab.battles_help"))
    parser.add_argument("--seed", type=whole_number(-(2**63), 2**64), default=0, metavar="S", help=tr("lab.seed_help"))
    parser.add_argument("--jobs", type=whole_number(1, 4096), metavar="J", help=tr("lab.jobs_help"))
    parser.add_argument("--swap", action="store_true", help=tr("lab.swap_help"))
    parser.add_argument(
        "--player", type=_player, action="append", metavar="SIDE=" + "|".join(PLAYERS), help=tr("lab.player_help")
    )


def _player(text: str) -> tuple[str, str]:
    side, _, player = text.rpartition("=")
    if not side or fold(player) not in PLAYERS:
        raise bad_value(msg("lab.a_player", players=tuple(PLAYERS)), text)
    return side, fold(player)


def trial_of(scenario: Scenario, rules: Ruleset, args: Namespace) -> Trial:
    sides = sides_of(scenario)
    players = {side_named(sides, side, "--player"): player for side, player in args.player or ()}
    return Trial(scenario, rules, args.seed, args.swap, players)


def check_output(output: Path, *inputs: Path | str | None) -> None:
    """Before the battles, so that a slip in the file's name costs no waiting, and never the map."""
    with suppress(_OnlyTrying), replacing(output) as draft:
        draft.touch()
        raise _OnlyTrying
    for each in inputs:
        if each and os.path.realpath(each) == os.path.realpath(output):
            raise HexfireError(msg("lab.same_file", file=str(each)))


def run_with_bar(batch: Batch, title: str) -> Results:
    """Ctrl-C only stops the batch, so that what it has can still be told."""
    listening = current_thread() is main_thread()
    before = signal.signal(signal.SIGINT, lambda *_: batch.cancel()) if listening else None
    try:
        with progress_bar(title, batch.battles) as progress:
            return batch.run(progress)
    finally:
        if listening:
            signal.signal(signal.SIGINT, before)


@contextmanager
def progress_bar(title: str, count: int | None = None) -> Iterator[Progress]:
    """On standard error, and only on a terminal: in a log it would be noise."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich import progress as bars

    figure = bars.MofNCompleteColumn() if count else bars.TaskProgressColumn()
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), figure, bars.TimeRemainingColumn()
    with bars.Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=5) as bar:
        total = count or 1000
        task = bar.add_task(title, total=total)
        yield lambda share: bar.update(task, completed=round(share * total))


def print_remarks(remarks: Sequence[Remark]) -> None:
    from rich.text import Text

    out = console()
    for remark in remarks:
        title = say(remark.title) + "."
        # Rich would break a line at a no-break space too, between a number and its percent sign.
        text = Text(fill(f"{title} {say(remark.text)}", out.width, break_on_hyphens=False))
        text.stylize(f"bold {_TONES[remark.tone]}", 0, len(title))
        out.print(text)

"""What the commands that fight battles share: the options of a batch, its progress bar, and Ctrl-C."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from textwrap import fill
from threading import current_thread, main_thread

from game.cli.frame import Parser, bad_value, console, side_named, whole_number
from game.cli.seats import warn_of_a_guess
from game.editing.things import sides_of
from game.files.atomic import replacing
from game.files.catalogue import find_map
from game.files.formats.casts import full_cast
from game.files.formats.toml.values import unknown
from game.files.text import fold
from game.lab.advice.figures import percent
from game.lab.advice.remark import Remark
from game.lab.battles.batch import Batch
from game.lab.battles.results import Results
from game.lab.battles.trial import MOST_BATTLES, PLAYERS, Trial
from game.lab.party import Party, read_party, with_own_party
from game.lab.progress import Progress
from game.model.message import HexfireError, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.words import named, say, tr

_TONES = {"good": "green", "warning": "yellow", "bad": "red", "neutral": "cyan"}


class _OnlyTrying(Exception):
    """Leaves `replacing` before it replaces anything."""


def add_batch_arguments(parser: Parser) -> None:
    parser.add_argument("--battles", type=whole_number(1, MOST_BATTLES), metavar="N", help=tr("lab.battles_help"))
    parser.add_argument("--swap", action="store_true", help=tr("lab.swap_help"))
    parser.add_argument(
        "--player", type=_player, action="append", metavar="SIDE=" + "|".join(PLAYERS), help=tr("lab.player_help")
    )
    add_trial_arguments(parser)


def add_trial_arguments(parser: Parser) -> None:
    """For any command that fights battles."""
    parser.add_argument("--seed", type=whole_number(-(2**63), 2**64), default=0, metavar="S", help=tr("lab.seed_help"))
    parser.add_argument("--jobs", type=whole_number(1, 4096), metavar="J", help=tr("lab.jobs_help"))
    parser.add_argument("--party", action="append", metavar="NAME|FILE", help=tr("party.help"))
    parser.add_argument("--no-plans", action="store_true", help=tr("plans.skip_help"))


def _player(text: str) -> tuple[str, str]:
    side, _, player = text.rpartition("=")
    if not side or fold(player) not in PLAYERS:
        raise bad_value(msg("lab.a_player", players=tuple(PLAYERS)), text)
    return side, fold(player)


def trial_of(scenario: Scenario, rules: Ruleset, args: Namespace) -> Trial:
    if not scenario.players and scenario.tokens:
        warn_of_a_guess(scenario.tokens[0].side)
    sides = sides_of(scenario)
    players = {side_named(sides, side, "--player"): player for side, player in args.player or ()}
    if args.party:
        scenario = with_own_party(scenario, rules, party_in(args, rules))
    return Trial(scenario, rules, args.seed, args.swap, players, not args.no_plans, bool(args.party))


def party_in(args: Namespace, rules: Ruleset) -> Party:
    return tuple(each for name in args.party or () for each in _party(name, rules))


def _party(name: str, rules: Ruleset) -> Party:
    """Characters of the cast, separated by commas; else a file, or a map by its name."""
    characters = full_cast().characters
    cast = {fold(text): token for token in characters for text in (named(token.name), token.name)}
    names = [name] if fold(name) in cast else name.split(",")
    missing = [each.strip() for each in names if fold(each) not in cast]
    if not missing:
        return tuple(cast[fold(each)] for each in names)
    try:
        path = find_map(name)
    except HexfireError as error:
        cause = msg("party.unknown", cause=unknown(missing[0], [token.name for token in characters]))
        raise HexfireError(msg("files.in_entry", entry="--party", cause=cause)) from error
    return read_party(path, rules)


def check_output(output: Path, *inputs: Path | str | None) -> None:
    """Before the battles, so that a slip in the file's name costs no waiting, and never the map."""
    with suppress(_OnlyTrying), replacing(output) as draft:
        draft.touch()
        if output.exists():
            output.open("rb+").close()  # Windows refuses while a spreadsheet has it open
        raise _OnlyTrying
    for each in inputs:
        if each and os.path.realpath(each) == os.path.realpath(output):
            raise HexfireError(msg("lab.same_file", file=str(each)))


def run_with_bar(batch: Batch, title: str) -> Results:
    with on_interrupt(batch.cancel), _bar() as show:

        def progress(_: float) -> None:
            if (planning := batch.planning) is None:
                show(title, batch.done, batch.battles)
            else:
                show(tr("plans.choosing_for", name=title), planning, None)

        return batch.run(progress)


@contextmanager
def on_interrupt(cancel: Callable[[], object]) -> Iterator[None]:
    """Ctrl-C only stops the battles, so that what they found can still be told."""
    listening = current_thread() is main_thread()
    before = signal.signal(signal.SIGINT, lambda *_: cancel()) if listening else None
    try:
        yield
    finally:
        if listening:
            signal.signal(signal.SIGINT, before)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    with _bar() as show:
        yield lambda share: show(title, share, None)


@contextmanager
def _bar() -> Iterator[Callable[[str, float, int | None], None]]:
    """Told a title, then so many done out of a count or, with no count, a share. A new title starts it afresh.

    It is on standard error, and only on a terminal: in a log it would be noise.
    """
    if not sys.stderr.isatty():
        yield lambda title, done, count: None
        return
    from rich import progress as bars

    words, figure = bars.TextColumn("{task.description}", markup=False), bars.TextColumn("{task.fields[figure]}")
    columns = words, bars.BarColumn(), figure, bars.TimeRemainingColumn()
    with bars.Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task("", figure="")

        def show(title: str, done: float, count: int | None) -> None:
            if bar.tasks[0].description != title:
                bar.reset(task, description=title, total=count or 1)
            bar.update(task, completed=done, figure=f"{done}/{count}" if count else say(percent(round(done, 2))))

        yield show


def print_remarks(remarks: Sequence[Remark]) -> None:
    from rich.text import Text

    out = console()
    for remark in remarks:
        title = say(remark.title) + "."
        # Rich would break a line at a no-break space too, between a number and its percent sign.
        text = Text(fill(f"{title} {say(remark.text)}", out.width, break_on_hyphens=False))
        text.stylize(f"bold {_TONES[remark.tone]}", 0, len(title))
        out.print(text)

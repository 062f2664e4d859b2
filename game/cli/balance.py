"""`hexfire balance`: writes versions of a map that are as hard as its author wishes."""

import os
import re
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import get_args

from game.cli.batches import add_trial_arguments, check_output, on_interrupt, party_in, progress_bar
from game.cli.frame import Parser, add_choice, add_map, bad_value, open_map, print_json, rules_of
from game.cli.main import INTERRUPTED
from game.cli.seats import warn_of_a_guess
from game.files.catalogue import find_map
from game.files.formats.map_writer import write_map
from game.lab.balance.balancer import Balancer, BalanceResult, Proposal
from game.lab.balance.edits import Scope
from game.lab.balance.telling import conclusion, figure, sentence, starting_point
from game.lab.balance.wish import wish_for_band, wish_for_wins
from game.lab.battles.difficulty import wanted_band
from game.lab.battles.trial import Trial
from game.model.message import msg
from game.words import named, say, tr


def add_arguments(parser: Parser) -> None:
    add_map(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help=tr("balance.output_help"))
    parser.add_argument("--wins", type=_percentage, metavar="PERCENT", help=tr("balance.wins_help"))
    add_choice(parser, "--only", get_args(Scope), tr("balance.only_help"))
    add_trial_arguments(parser)


def _percentage(text: str) -> float:
    match = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,6})?)\s*(%?)", text.strip())
    if match is None or (number := float(match[1].replace(",", "."))) > 100:
        raise bad_value(msg("balance.a_percentage"), text)
    if 0 < number < 1 and not match[2]:  # the JSON's chances run from 0 to 1, so this slip is a likely one
        raise ArgumentTypeError(tr("balance.a_share", text=match[1], percent=number * 100))
    return number / 100


def run(args: Namespace) -> int:
    rules, source = rules_of(args), find_map(args.map)
    trial = Trial(open_map(source, rules), rules, args.seed, rehearse=not args.no_plans)
    if not trial.scenario.players and trial.scenario.tokens:
        warn_of_a_guess(trial.scenario.tokens[0].side)
    wish = wish_for_band(wanted_band(trial)) if args.wins is None else wish_for_wins(args.wins)
    balancer = Balancer(trial, wish, args.only, party_in(args, rules), args.jobs)
    check_output(next(_free_paths(args.output, source)))
    with on_interrupt(balancer.cancel), progress_bar(named(trial.scenario.name)) as progress:
        findings = balancer.run(progress, _FirstNews())
    written = list(zip(findings.proposals, _free_paths(args.output, source), strict=False))
    for proposal, path in written:
        write_map(path, proposal.scenario, rules, comments_from=source)
    if not findings.complete:
        print(tr("balance.stopped"), file=sys.stderr)
    if args.json:
        print_json(_json(findings, written))
    elif findings.wins.total:
        _print(findings, written)
    return 0 if findings.complete else INTERRUPTED


class _FirstNews:
    """Tells of the first proposal as soon as it is found, and of the first that is measured: the rest takes a while."""

    def __init__(self) -> None:
        self._told: set[bool] = set()

    def __call__(self, findings: BalanceResult) -> None:
        found = findings.proposals[0] if findings.reached else findings.candidate
        if found and found.changes and findings.meets(found) and found.measured not in self._told:
            self._told |= {False, found.measured}
            print(tr("balance.found", edits=sentence(found), figure=figure(found)), file=sys.stderr, flush=True)


def _free_paths(folder: Path, source: Path) -> Iterator[Path]:
    """A second run goes on from the first one's numbers: those files may have been worked on since."""
    paths = (folder / f"{source.stem}-{number}.toml" for number in count(1))
    return (path for path in paths if not os.path.lexists(path))


def _json(findings: BalanceResult, written: list[tuple[Proposal, Path]]) -> dict[str, object]:
    proposals = [
        {
            "file": str(path),
            "edits": [say(change.words) for change in proposal.changes],
            "wins": proposal.wins.value,
            "battles": proposal.wins.total,
        }
        for proposal, path in written
    ]
    return {
        "wins": findings.wins.value,
        "battles": findings.wins.total,
        "wanted": list(findings.wish.near),
        "reached": findings.reached,
        "proposals": proposals,
    }


def _print(findings: BalanceResult, written: list[tuple[Proposal, Path]]) -> None:
    print(say(starting_point(findings)))
    if findings.complete and (words := conclusion(findings)):
        print(say(words))
    for number, (proposal, path) in enumerate(written, 1):
        if proposal.changes:
            print(f"\n{number}. {sentence(proposal)}\n   {say(figure(proposal))}.\n   {path}")
        else:
            print(tr("balance.copied", file=str(path)))

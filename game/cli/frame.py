"""What every command shares: argument parsing in the user's language, opening a map, and printing."""

import argparse
import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from game.files.catalogue import find_map
from game.files.formats.maps import read_map
from game.files.formats.references import any_picture
from game.files.formats.rulesets import default_rules, read_rules
from game.files.formats.toml.values import unknown
from game.files.formats.warnings import map_warnings
from game.files.text import excerpt, fold, nearest, tidy
from game.grid.hexes import Grid, Hex, parse_hex
from game.model.fight import Fight
from game.model.message import HexfireError, Message, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Token
from game.words import named, say, tr

if TYPE_CHECKING:
    from rich.console import Console


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, tr("cli.usage") + " " if prefix is None else prefix)


class Parser(argparse.ArgumentParser):
    """Abbreviated options are refused, as a script that used one would break when an option is added."""

    def __init__(self, prog: str, description: str = "", **more: Any) -> None:
        super().__init__(prog, description=description, formatter_class=_Formatter, add_help=False, **more)
        self.allow_abbrev = False
        self._positionals.title = tr("cli.arguments")
        self._optionals.title = tr("cli.options")

    def error(self, message: str) -> NoReturn:
        raise HexfireError(msg("cli.bad_arguments", cause=self._translated(message), program=self.prog))

    def _translated(self, complaint: str) -> Message | str:
        """argparse complains in English."""
        if match := re.fullmatch(r"argument (\S+): (.*)", complaint, re.DOTALL):
            return msg("files.in_entry", entry=match[1], cause=self._translated(match[2]))
        if match := re.fullmatch(r"the following arguments are required: (.*)", complaint):
            return msg("cli.missing", names=match[1])
        if match := re.fullmatch(r"unrecognized arguments: (\S*).*", complaint, re.DOTALL):
            cause = msg("cli.unexpected", word=excerpt(match[1]))
            guess = nearest(match[1], self._option_string_actions) if match[1].startswith("-") else None
            return msg("files.did_you_mean", cause=cause, guess=guess) if guess else cause
        if match := re.fullmatch(r"invalid choice: '?(.*?)'? \(choose from (.*)\)", complaint):
            return unknown(match[1], match[2].replace("'", "").split(", "))
        if match := re.fullmatch(r"(?:invalid \S+ value:|ignored explicit argument) '(.*)'", complaint):
            return msg("cli.unexpected", word=excerpt(match[1]))
        if match := re.fullmatch(r"not allowed with argument (.*)", complaint):
            return msg("cli.not_with", other=match[1])
        return msg("cli.needs_value") if re.fullmatch(r"expected .* arguments?", complaint) else complaint


def add_map(parser: Parser, optional: bool = False) -> None:
    parser.add_argument("map", metavar="MAP", nargs="?" if optional else None, help=tr("cli.map"))


def bad_value(what: Message, found: str) -> argparse.ArgumentTypeError:
    return argparse.ArgumentTypeError(tr("files.expected", what=what, found=excerpt(found)))


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,30}", text.strip()) or not least <= int(text) <= most:
            raise bad_value(msg("files.a_whole_number", least=least, most=most), text)
        return int(text)

    return read


def add_choice(parser: Parser, option: str, choices: Collection[str], help: str, default: str | None = None) -> None:
    """In any letter case."""

    def read(text: str) -> str:
        if fold(text) not in choices:
            raise argparse.ArgumentTypeError(say(unknown(text, choices)))
        return fold(text)

    parser.add_argument(option, type=read, metavar="|".join(choices), default=default, help=help)


def rules_of(args: Namespace) -> Ruleset:
    """The settings page's switches do not count here: a script gives the same answer on every machine."""
    return read_rules(Path(args.rules)) if args.rules else default_rules()


def open_map(name: str | Path, rules: Ruleset) -> Scenario:
    """A picture outside the map's folder is named and still used, as a script cannot be asked."""
    scenario = read_map(name if isinstance(name, Path) else find_map(name), rules, any_picture)
    warn(problem.message for problem in map_warnings(scenario))
    return scenario


def warn(messages: Iterable[Message]) -> None:
    for message in messages:
        print("hexfire:", tr("files.warning", cause=message), file=sys.stderr)


def hex_on(grid: Grid, name: str) -> Hex:
    cell = parse_hex(name)
    if cell is None:
        raise HexfireError(msg("files.expected", what=msg("files.a_hex"), found=excerpt(name)))
    if cell not in grid:
        raise HexfireError(msg("files.off_the_map", hex=cell.name, last=grid.at_index(grid.size - 1).name))
    return cell


def tokens_called(fight: Fight, name: str) -> list[Token]:
    """By its exact name; else in any case, with or without accents, or as the window translates it."""
    exact = [token for token in fight.tokens if token.name == tidy(name)]
    return exact or [token for token in fight.tokens if fold(name) in (fold(token.name), fold(named(token.name)))]


def token_named(fight: Fight, name: str) -> Token:
    found = tokens_called(fight, name)
    if len(found) > 1:
        raise HexfireError(msg("cli.which_token", name=name, names=tuple(token.name for token in found)))
    if not found:
        raise HexfireError(msg("cli.no_token", cause=unknown(name, [token.name for token in fight.tokens])))
    return found[0]


def side_named(sides: Collection[str], name: str, option: str) -> str:
    alike = [side for side in sides if fold(name) in (fold(side), fold(named(side)))]
    if not alike:
        raise HexfireError(msg("files.in_entry", entry=option, cause=unknown(name, sides)))
    return name if name in alike else alike[0]


def print_json(answer: object) -> None:
    print(json.dumps(answer))


def console(stderr: bool = False) -> "Console":
    """Markup is off, so that a name stays text whatever it holds."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)

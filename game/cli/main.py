"""The `hexfire` command. Each of its commands is a module of this package, loaded only when it is run."""

import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise

from game.cli.frame import Parser, add_choice, print_json
from game.cli.streams import drop_output, is_closed_pipe, prepare_streams, show_in_a_box
from game.files.atomic import write_atomically
from game.files.folders import data_folder
from game.files.formats.settings import chosen_language
from game.files.formats.toml.values import unknown
from game.files.text import fold
from game.model.message import HexfireError, Message, msg
from game.words import LANGUAGES, Language, say, set_language, tr

REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

COMMANDS = {
    "play": msg("cli.play"),
    "edit": msg("cli.edit"),
    "sight": msg("cli.sight"),
    "attack": msg("cli.attack"),
    "show": msg("cli.show"),
    "render": msg("cli.render"),
    "import": msg("cli.import"),
    "export": msg("export.cli"),
    "check": msg("cli.check"),
    "simulate": msg("cli.simulate"),
    "report": msg("cli.report"),
    "balance": msg("cli.balance"),
    "how-many": msg("questions.cli_how_many"),
    "what-matters": msg("questions.cli_what_matters"),
}


def main(argv: Sequence[str] | None = None) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    heard = prepare_streams()
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except HexfireError as error:
        return _complain(error.message, heard)
    except SystemExit as leaving:  # argparse's way out, after the help
        return leaving.code if isinstance(leaving.code, int) else 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):
            drop_output()
            return PIPE_CLOSED
        if os.environ.get("HEXFIRE_DEBUG"):
            raise
        return _complain(_unexpected(error), heard)


def _run(words: list[str]) -> int:
    set_language(chosen_language(_asked_language(words)))
    if "--version" in words:
        return _print_version("--json" in words)
    name = _take_command(words)
    if name is None and ("-h" in words or "--help" in words):
        _overview().print_help()
        return 0
    name = name or "play"
    command = import_module(f"game.cli.{'import_map' if name == 'import' else name.replace('-', '_')}")
    parser = Parser(f"hexfire {name}", say(COMMANDS[name]))
    command.add_arguments(parser)
    _add_common_options(parser)
    status: int = command.run(parser.parse_intermixed_args(words))
    return status


def _asked_language(words: list[str]) -> Language | None:
    """Found before parsing, as the parser's own words depend on it."""
    spread = [part for word in words for part in word.split("=", 1)]
    asked = [fold(value) for option, value in pairwise(spread) if option == "--lang"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else None


def _take_command(words: list[str]) -> str | None:
    """Removes it from `words`. A file in its place is to be played, as when one is opened from the desktop."""
    for index, word in enumerate(words):
        if word.startswith("-") or (index and words[index - 1] in ("--lang", "--rules")):
            continue
        if word == "help":
            words[index : index + 1] = []
            words.append("--help")
            return _take_command(words)
        if word.lower() in COMMANDS:
            return words.pop(index).lower()
        if os.path.isfile(word):  # noqa: PTH113 (Path.is_file raises on a name too long)
            return "play"
        raise HexfireError(msg("cli.bad_arguments", cause=unknown(word, COMMANDS), program="hexfire"))
    return None


def _add_common_options(parser: Parser) -> None:
    parser.add_argument("--rules", metavar="FILE", help=tr("cli.rules"))
    parser.add_argument("--json", action="store_true", help=tr("cli.json"))
    add_choice(parser, "--lang", LANGUAGES, tr("cli.lang"))
    parser.add_argument("--version", action="store_true", help=tr("cli.version"))
    parser.add_argument("-h", "--help", action="help", help=tr("cli.help"))


def _overview() -> Parser:
    commands = "\n".join(f"  {name:14}{say(summary)}" for name, summary in COMMANDS.items())
    parser = Parser("hexfire", tr("cli.overview", commands=commands), usage=tr("cli.synopsis"), epilog=tr("cli.more"))
    _add_common_options(parser)
    return parser


def _print_version(as_json: bool) -> int:
    from importlib.metadata import version

    if as_json:
        print_json({"version": version("hexfire")})
    else:
        print("hexfire", version("hexfire"))
    return 0


def _complain(message: Message, heard: bool) -> int:
    print("hexfire:", say(message), file=sys.stderr)
    if not heard:
        show_in_a_box(say(message))
    return REFUSED


def _unexpected(error: Exception) -> Message:
    """The traceback goes to a file, for a bug report."""
    cause = f"{type(error).__name__}: {error}"
    path = data_folder() / "last-error.txt"
    with suppress(HexfireError):
        write_atomically(path, traceback.format_exc().encode(errors="replace"))
        return msg("cli.crashed_details", cause=cause, file=str(path))
    return msg("cli.crashed", cause=cause)

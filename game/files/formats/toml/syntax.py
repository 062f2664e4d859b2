"""From text to plain data, forgiving what people type although TOML forbids it."""

import re
from pathlib import Path
from typing import Any

import tomli

from game.files.errors import refusal
from game.files.formats.toml.outline import STRING
from game.files.text import excerpt
from game.model.message import HexfireError, Message, msg

_SPACE = "[ \t\u00a0\u202f]"
_WORD = r"[\w-]++"
# Most of a large map, passed over many lines at a time.
_PLAIN_KEY = r"(?:^|(?<=[{,][ ]))[a-z_]++[ ]=[ ]"
_PLAIN_HEADING = r"\[\[[a-z]++\]\]|\[[a-z]++\.[a-z0-9_-]++\]"
_PLAIN_LINE = rf'(?:{_PLAIN_HEADING}|(?:{_PLAIN_KEY}|"[^"\\\n]{{1,999}}+"|[-0-9., \[\]{{}}]++|true|false)*+)'
_MENDABLE = re.compile(
    rf"""(?P<plain>^(?:{_PLAIN_LINE}(?:\n++|\Z))++)
    |(?P<path>(?<![\w-])(?i:file|portrait){_SPACE}*+={_SPACE}*+"[^"\n\\]*+\\[^"\n]*+")
    |(?P<kept>{STRING}|\#[^\n]*+)
    |(?P<header>^{_SPACE}*+\[\[?{_SPACE}*+[^\W\d][\w. \t-]*+\]\]?(?={_SPACE}*+(?:\#|$)))
    |(?<![\w-])(?<![\w-][ ])(?:
        (?P<flag>(?i:true|false)(?={_SPACE}*+(?:[,\]}}\#]|$)))
        |(?![A-Za-z0-9_-]++[ \t]*+=)(?P<key>{_WORD}(?:[ ]{_WORD})*+)(?={_SPACE}*+=))
    |[“”„](?P<curly>[^"“”\n]{{0,500}}+)[“”"]
    |(?P<space>[\u00a0\u202f\u200b\ufeff])
    |(?P<minus>[−–])
    |(?P<unclosed>"[^\n]*+)""",
    re.MULTILINE | re.VERBOSE,
)
_ENTRY_HEADING = re.compile(r'\[\[?"(walls|terrain|zones|lamps|labels|tokens|weapons|gear|characters)"\]')


def mend(text: str) -> str:
    """Every line stays where it is, so that places found in the result are true of the file."""
    return _MENDABLE.sub(_mended, text)


def _mended(match: re.Match[str]) -> str:
    text = match[0]
    match match.lastgroup:
        case "path":
            # In "art\new.png" the backslash parts folders; it does not start a new line.
            return re.sub(r"\\\\|\\(?!u00[0-9a-fA-F]{2})", "/", text).replace("\u00a0=", " =")
        case "header":
            # One spelling for [[Walls]] and [[walls]], or their order would be lost.
            return re.sub(r"\w[\w -]*", lambda part: f'"{part[0].strip().lower()}"', text.strip())
        case "flag":
            return text.lower()
        case "key":
            return f'"{text}"'
        case "curly":
            return f'"{match["curly"]}"'
        case "space":
            return " "
        case "minus":
            return "-"
    return text


def parse(path: Path, text: str, typed: str) -> dict[str, Any]:
    """`text` is `typed` once mended."""
    if "\0" in text:
        raise refusal(path, msg("files.not_text"))
    try:
        return tomli.loads(text)
    except RecursionError:
        raise refusal(path, msg("files.endless_nesting")) from None
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(path, text, typed, error) from None
    except ValueError:
        raise refusal(path, msg("files.endless_number")) from None


def _syntax_error(path: Path, text: str, typed: str, error: tomli.TOMLDecodeError) -> HexfireError:
    lines = text.rstrip("\n").split("\n")
    number = min(error.lineno, len(lines))
    line = lines[number - 1]
    column = error.colno - 1 if number == error.lineno else len(line)
    as_typed = typed.split("\n", number)[number - 1]
    start = max(0, min(column, len(as_typed)) - 40)
    cause = msg("files.syntax", cause=_cause(error.msg, line, column), text=excerpt(as_typed[start:].strip()))
    return HexfireError(msg("files.at_line", file=str(path), line=number, cause=cause))


def _cause(complaint: str, line: str, column: int) -> Message:
    """The parser's complaints are in English, and in its own terms."""
    if re.search(r"= *-?[0-9]+,[0-9]", line[max(0, column - 30) : column + 3]):
        return msg("files.decimal_comma")
    if (heading := _ENTRY_HEADING.match(line)) and complaint.startswith("Cannot"):
        return msg("files.heading_twice", heading=heading[1])
    causes = (
        (("overwrite", "twice", "Duplicate", "redefine", "immutable"), msg("files.given_twice")),
        (("Unescaped", "hex value", "scaped character"), msg("files.bad_backslash")),
        (("Unterminated", "Illegal character", 'Expected "', "invalid character"), msg("files.open_quote")),
        (("Unclosed array",), msg("files.open_list")),
        (("Unclosed inline",), msg("files.open_table")),
        (("Invalid value",), msg("files.bad_value")),
    )
    return next((cause for signs, cause in causes if any(sign in complaint for sign in signs)), msg("files.bad_line"))

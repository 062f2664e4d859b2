"""Message keys into English or French.

The key `area.name` is the entry `name` of assets/words/area.toml, which has an `en` and a `fr` text.
In a text, `{n}` is a value, `{n:+}` a number with its sign, `{n|hex|hexes}` a word that agrees with a number,
and `{list: }` a list joined by what follows the colon instead of by commas; `{list:, | and }` has another
link before its last item. In French, `de {name}` and `que {name}` are elided before a vowel.
"""

import re
import tomllib
import warnings
from functools import cache
from typing import Literal

from game.bundled import ASSETS
from game.model.message import Message, Name, Value
from game.system import is_mac
from game.words.rewording import in_mid_sentence, key_for

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*)|\|([^{}|]*)\|([^{}|]*))?\}")
_NUMBERED = re.compile(r"(.*?)( [0-9]+| [A-Z]{1,2})?", re.DOTALL)
_SPACE_BY_A_MARK = re.compile(r" (?=[:;?!»]|%(?!\w))|(?<=«) ")
_ELIDABLE = re.compile(r"(?:\b(?P<word>[Dd]e|[Qq]ue) )?" + PLACEHOLDER.pattern)
# Not a hex such as A3, an h, which may be sounded, or the y of Yann.
_STARTS_WITH_A_VOWEL = re.compile(r"[aeiouàâäéèêëîïôöùûüœæ][^\W\d]|y[^\Waeiouéè\d]", re.IGNORECASE)
_MAC_KEYS = {"Ctrl": "Cmd", "Alt": "Option", "F11": "Cmd+F"}
_PC_KEY = re.compile(r"\b(?:Ctrl(?!-C)|Alt|F11)\b")  # Ctrl-C stops a command on a Mac too

_language: Language = "en"


class MissingWordsWarning(UserWarning):
    """A key or a value is missing. The tests fail on it; a player sees the key rather than lose the fight."""


def set_language(language: Language) -> None:
    global _language
    _language = language


def language() -> Language:
    return _language


@cache
def _catalogue(area: str) -> dict[str, dict[str, str]]:
    path = ASSETS / "words" / f"{area}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if area.isidentifier() and path.is_file() else {}


@cache
def _typeset(text: str) -> str:
    """French sets some marks off by a space, at which a line must not break."""
    return _SPACE_BY_A_MARK.sub("\N{NO-BREAK SPACE}", text)


def _template(key: str) -> str | None:
    area, _, entry = key.partition(".")
    text = _catalogue(area).get(entry, {}).get(_language)
    if text and is_mac():
        text = _PC_KEY.sub(lambda key: _MAC_KEYS[key[0]], text)
    return _typeset(text) if text and _language == "fr" else text


def has_words(key: str) -> bool:
    return _template(key) is not None


def tr(key: str, /, **values: Value) -> str:
    """The text for a key. Values are put in once and never read again, so a name stays text whatever it holds."""
    template = _template(key_for(key, values))
    if template is None:
        warnings.warn(f"no {_language} text for {key}", MissingWordsWarning, stacklevel=2)
        return key

    def fill(match: re.Match[str]) -> str:
        word, name, style, one, many = match.groups()
        if name not in values:
            warnings.warn(f"{key} needs {name}", MissingWordsWarning, stacklevel=2)
            return match[0]
        value = values[name]
        if one is not None:
            text = one if _singular(value) else many
        else:
            opens = not word and template[: match.start()].rstrip()[-1:] in ("", ".", ":")
            text = _show(value if opens else in_mid_sentence(value), style)
        if not word:
            return text
        return f"{word[:-1]}’{text}" if _language == "fr" and _STARTS_WITH_A_VOWEL.match(text) else f"{word} {text}"

    return _ELIDABLE.sub(fill, template)


def say(message: Message) -> str:
    return tr(message.key, **message.values)


def named(text: str) -> str:
    """A name from the bundled content, or a kind of wall or terrain, translated; any other name as it is."""
    match = _NUMBERED.fullmatch(text)
    assert match is not None
    for area in ("content", "terms"):
        if translated := _catalogue(area).get(match[1], {}).get(_language):
            return _typeset(translated) + (match[2] or "")
    return text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _singular(value: Value) -> bool:
    count = len(value) if isinstance(value, tuple) else value
    return count == 1 or (_language == "fr" and count == 0)


def _show(value: Value, style: str | None) -> str:
    if isinstance(value, Message):
        return say(value)
    if isinstance(value, Name):
        return named(value.text)
    if isinstance(value, tuple):
        link, _, last_link = (", " if style is None else style).partition("|")
        items = [_show(item, None) for item in value]
        return (last_link or link).join((link.join(items[:-1]), items[-1])) if len(items) > 1 else "".join(items)
    if isinstance(value, int):
        return signed(value) if style == "+" else str(value).replace("-", "−")
    if isinstance(value, float):
        return f"{value:g}".replace(".", "," if _language == "fr" else ".")
    return value

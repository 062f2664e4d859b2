import ast
import re
import tomllib
from pathlib import Path

import pytest

import game
from game.bundled import ASSETS
from game.model.message import Name, msg
from game.words import LANGUAGES, PLACEHOLDER, say, set_language, tr
from game.words.rewording import VARIANTS
from tests.files.samples import logged_messages

CATALOGUES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted((ASSETS / "words").glob("*.toml"))}
SOURCES = [ast.parse(path.read_text("utf-8")) for path in Path(game.__file__).parent.rglob("*.py")]
NAMES = {"content", "terms"}  # looked up by name, not by key


def spoken():
    """The key and the named values of every `msg` and `tr` whose key is written out."""
    for call in (node for tree in SOURCES for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if getattr(call.func, "id", "") in ("msg", "tr") and call.args:
            for node in [call.args[0], getattr(call.args[0], "body", None), getattr(call.args[0], "orelse", None)]:
                if isinstance(node, ast.Constant):
                    yield node.value, {keyword.arg for keyword in call.keywords}


def placeholders(text):
    return {match[1] for match in PLACEHOLDER.finditer(text)}


@pytest.mark.parametrize("area", CATALOGUES)
def test_every_message_is_in_both_languages(area):
    needed = ["fr"] if area == "content" else LANGUAGES  # there, the key is the English
    lacking = [key for key, texts in CATALOGUES[area].items() if not all(texts.get(each) for each in needed)]
    assert lacking == []


def test_every_key_in_the_code_has_a_message_and_gives_it_its_values():
    faults = []
    for key, values in spoken():
        area, _, entry = key.partition(".")
        texts = CATALOGUES.get(area, {}).get(entry)
        if texts is None or (None not in values and any(placeholders(text) - values for text in texts.values())):
            faults.append(key)
    assert faults == []


def test_no_message_is_left_unused():
    strings = [node for tree in SOURCES for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.JoinedStr)]
    whole = {node.value for node in strings if isinstance(node, ast.Constant)}
    pages = "".join(page.read_text("utf-8") for page in ASSETS.glob("*/*.html"))
    whole |= set(re.findall(r"""tr\(["'](.+?)["']""", pages))
    whole |= set(logged_messages())  # old saves hold them
    whole |= VARIANTS
    built = {
        "".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".+" for part in node.values)
        for node in strings
        if isinstance(node, ast.JoinedStr) and re.match(r"\w+\.", str(getattr(node.values[0], "value", "")))
    }
    keys = [f"{area}.{entry}" for area, entries in CATALOGUES.items() if area not in NAMES for entry in entries]
    assert [key for key in keys if key not in whole and not re.fullmatch("|".join(built), key)] == []


def test_no_message_that_the_window_can_show_sends_the_user_to_the_command_line():
    command = re.compile(r"\bhexfire \w|--[a-z]|`|\bpip |command line|ligne de commande|\bterminal\b")
    package = Path(game.__file__).parent
    window = "".join(path.read_text("utf-8") for path in package.rglob("*.py") if path.parent != package / "cli")
    commands = "".join(path.read_text("utf-8") for path in (package / "cli").glob("*.py"))
    texts = {f"{area}.{entry}": each for area, entries in CATALOGUES.items() for entry, each in entries.items()}
    found = [key for key, each in texts.items() if any(command.search(text) for text in each.values())]
    shown = {key for key in found if f'"{key}"' in window or not re.search(f"[\"']{key}[\"']", commands)}
    # With the first no window opens, and the window picks a free name rather than meet the second.
    assert shown == {"app.not_pygame_ce", "import.exists"}


def test_a_name_stays_text():
    assert say(msg("event.out", name=Name("<b>{x}%s"))) == "<b>{x}%s is out."


def test_words_agree_with_numbers_as_each_language_has_it():
    assert tr("gm.fog_shows", count=0).endswith("0 hexes.")
    set_language("fr")
    assert tr("gm.fog_shows", count=0).endswith("0 hexagone.")


def test_a_french_line_never_breaks_at_a_colon_or_inside_quotes_and_names_are_left_as_typed():
    set_language("fr")
    assert tr("chooser.exists", name="a : b") == "«\xa0a : b\xa0» existe déjà. Le remplacer\xa0?"

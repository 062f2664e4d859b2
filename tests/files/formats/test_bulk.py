"""Entries decoded in bulk are exactly what tomllib alone would make of them."""

import random
import tomllib

import pytest

from game.files.formats.toml.bulk import Shortened
from game.files.formats.toml.outline import Outline

WALL = '[[walls]]\nkind = "steel"\npoints = [[0.5, -0], [1, 1]]\n'
TEXT = f"""name = '''
{WALL}'''
{WALL}
[[walls]]  # a door
  kind="door, ]" # open = 1
open = true
points = [
    [1, 2], [3.25, 4],
]
[[tokens]]
weapons = [{{ name = "a, b", damage = 4, traits = ["x", "y",] }}, {{}}]
skills = {{ a = 1 }}
[[tokens]]
name = 'Ada'
{WALL}[[tokens]]
at = "A1"
"""
SIGNS = [
    *"[]{},=.\"'#\\ \t\n-+0e_\x7f\x01",
    "",
    "",
    "[[",
    "]]",
    '"""',
    "'''",
    "a = 1",
    "null",
    "\n[tokens.more]\n",
    WALL,
]


def outcome(load):
    try:
        return repr(load())
    except tomllib.TOMLDecodeError:
        return None


def test_plain_entries_are_not_left_to_tomllib():
    shortened = Shortened(TEXT + WALL * 1000)
    assert shortened.rest.count("points") == 1 and "weapons" not in shortened.rest
    assert shortened.load() == tomllib.loads(TEXT + WALL * 1000)


def test_a_mangled_text_gives_the_same_values_on_the_same_lines_or_is_refused_alike(long):
    read = 0
    for seed in range(60_000 if long else 1500):
        rng, text = random.Random(seed), TEXT
        for _ in range(rng.choice([1, 1, 2])):
            place = rng.randrange(len(text))
            text = text[:place] + rng.choice(SIGNS) + text[place + rng.choice([0, 0, 1, 3]) :]
        shortened = Shortened(text)
        usual = outcome(lambda text=text: tomllib.loads(text))
        assert outcome(shortened.load) == usual, seed
        if usual:
            read += 1
            place, line = rng.choice(list(Outline(text).lines.items()))
            assert shortened.line_of(place) == line, seed
    assert read > 100


@pytest.mark.parametrize(
    "last",
    [
        "a = 1\na = 2",
        "a = { b = 1, b = 2 }",
        "a = { b = 1,, }",
        "a = [,]",
        "a = 01",
        "a = 1 b = 2",
        "a = 1.",
        "[walls]",
        "a = '''",
    ],
)
def test_a_fault_after_plain_entries_is_told_as_tomllib_tells_it(last):
    text = WALL * 600 + last + "\n" + WALL
    with pytest.raises(tomllib.TOMLDecodeError) as usual:
        tomllib.loads(text)
    with pytest.raises(tomllib.TOMLDecodeError) as ours:
        Shortened(text).load()
    assert str(ours.value) == str(usual.value)


@pytest.mark.parametrize("last", ["a = { b = 1, }", "a = {\n  b = 1\n}", r'a = "\e\x41"', "a = 07:32"])
def test_what_only_toml_1_1_allows_is_read_or_refused_as_this_python_does(last):
    text = WALL * 600 + last + "\n" + WALL
    assert outcome(Shortened(text).load) == outcome(lambda: tomllib.loads(text))

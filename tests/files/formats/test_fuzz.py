"""However a file is mangled, reading it gives a result or our own error."""

import random
import re

import pytest

from game.engine.start import new_fight
from game.files.formats.casts import read_cast, write_cast
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules, write_rules
from game.model.message import HexfireError
from game.words import say
from tests.builders import RULES
from tests.files.samples import CAST, MAP, RULES_FILE, text_of, written

ODDITIES = [
    *["0", "-1", "1e400", "nan", "1e308", "9" * 30, "0x" + "f" * 4000, "true", "1979-05-27", "07:32:00", "[]", "{}"],
    *[
        "[[]]",
        "[{}]",
        "{ a = 1 }",
        "[1, 2]",
        '""',
        '" "',
        '"\\u0000"',
        '"\\uD7FF"',
        '"A0"',
        '"A1:"',
        '"ZZZZ999999"',
        '"d"',
    ],
    *['"0d0"', '"²"', '"."', '".."', '"/"', f'"{"a" * 300}"', "'''", '"""', "[", "]]", "=", ",", "#", "\n", "é", "\\"],
]


def mutated(rng, text):
    for _ in range(rng.choice([1, 1, 2, 4])):
        pieces = (
            re.findall(r'"[^"\n]*"|\[[^\[\]\n]*\]|[\w.-]+|\s+|.', text) if rng.random() < 0.7 else text.splitlines(True)
        )
        place = rng.choice([index for index, piece in enumerate(pieces) if piece.strip()])
        pieces[place] = rng.choice(
            [rng.choice(ODDITIES), rng.choice(ODDITIES), rng.choice(pieces), "", pieces[place] * 2]
        )
        text = "".join(pieces)
    data = bytearray(text.encode(rng.choice(["utf-8"] * 9 + ["utf-16"])))
    if rng.random() < 0.15:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.05 else data)


@pytest.mark.parametrize(
    ("source", "read", "write"),
    [(MAP, read_map, write_map), (CAST, read_cast, write_cast), (RULES_FILE, read_rules, write_rules)],
    ids=["map", "cast", "ruleset"],
)
def test_a_mangled_file_is_refused_or_else_read_and_saved_faithfully(tmp_path, long, source, read, write):
    opened = 0
    for seed in range(20_000 if long else 400):
        path = written(tmp_path, mutated(random.Random(seed), text_of(source)))
        try:
            content = read(path)
        except HexfireError as error:
            assert str(path) in say(error.message), seed
            continue
        opened += 1
        write(path, content)
        assert read(path) == content, seed
        if source == MAP:
            new_fight(content, RULES, lenient=True)
    assert opened > 10

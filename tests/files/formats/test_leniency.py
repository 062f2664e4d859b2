"""Files as people really save them give the same result."""

import re
import unicodedata

import pytest

from game.files.formats.casts import read_cast
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules
from tests.files.samples import ADA, CAST, HEAD, MAP, RULES_FILE, text_of, written

WORDS = r'"(steel|door|window|crate|dim|bright|pointy|hold|melee|single-shot|thermal|vehicle|hindering|leg)"'
KEY = r"(?m)(^|, |\{ )([a-z_]+) ="

VARIANTS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "accents apart": lambda text: unicodedata.normalize("NFD", text),
    "keys in capitals": lambda text: re.sub(KEY, lambda key: key[0].upper(), text),
    "one heading in capitals": lambda text: text.replace("[[walls]]", "[[Walls]]", 1).replace("[swi", "[SWI"),
    "kinds in capitals": lambda text: re.sub(WORDS, lambda word: word[0].upper(), text),
    "flags in capitals": lambda text: text.replace("= true", "= True").replace("= false", "= FALSE"),
    "hexes in small letters": lambda text: re.sub(r'"[A-L]\d(:[A-L]\d)?"', lambda name: name[0].lower(), text),
    "spaces in values": lambda text: re.sub(r'\b(name|kind|at|side|file|damage) = "(.*?)"', r'\1 = "  \2 "', text),
    "spaces in blocks": lambda text: re.sub(r"(\d):([A-L])", r"\1 : \2 ", text),
    "spaces in keys": lambda text: text.replace("force_vitale", "Force Vitale").replace("[[tokens]]", " [[ tokens ]] "),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0"),
    "no-break spaces in names": lambda text: text.replace("Noëlle Bâton", "Noëlle\u00a0Bâton"),
    "armor": lambda text: text.replace("armour", "armor"),
    "armure": lambda text: text.replace("armour", "Armure"),
    "habileté": lambda text: text.replace("habilite", "habileté"),
    "Habilité": lambda text: text.replace("habilite", "Habilité"),
    "numbers in quotes": lambda text: re.sub(r"(= |\[|, )(-?[0-9.]+)(?=[\s,\]])", r'\1"\2"', text),
    "whole numbers with decimals": lambda text: re.sub(r"= (\d+)\n", r"= \1.0\n", text),
    "true minus signs": lambda text: text.replace("= -", "= −"),
    "curly quotes": lambda text: re.sub(r'(name|kind) = "(.*?)"', r"\1 = “\2”", text),
    "single backslashes": lambda text: text.replace("art/", "art\\"),
    "doubled backslashes": lambda text: text.replace("art/", ".\\\\art\\\\"),
    "picture paths in capitals": lambda text: text.replace("art/face.png", "Art/Face.PNG"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_maps_casts_and_rulesets_read_the_same(tmp_path, variant):
    folder = tmp_path / "Mes cartes d’été"
    changed = False
    for read, path in ((read_map, MAP), (read_cast, CAST), (read_rules, RULES_FILE)):
        varied = written(folder, VARIANTS[variant](text_of(path)))
        changed |= varied.read_bytes() != path.read_bytes()
        assert read(varied) == read(path)
    assert changed


def test_a_side_spelt_in_two_ways_is_one_side(tmp_path):
    other = ADA.replace("Ada", "Bo").replace("crew", "Crew ")
    scenario = read_map(written(tmp_path, HEAD + 'players = "CREW"\n' + ADA + other))
    assert {scenario.players, *(token.side for token in scenario.tokens)} == {"crew"}


def test_mending_leaves_what_is_between_quotes_alone(tmp_path):
    text = 'True, habileté = “x” − [[Walls]]\u00a0file = \\"a\\\\b\\"'
    scenario = read_map(written(tmp_path, f'{HEAD}description = "{text}"'))
    assert scenario.description == text.replace('\\"', '"').replace("\\\\", "\\")

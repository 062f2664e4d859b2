"""French comes back as it was typed, or is said to be garbled."""

import pytest

from game.files.formats.maps import read_map
from game.files.formats.warnings import map_warnings
from game.files.text import shown_name
from tests.files.samples import ADA, HEAD, complaint, written

PHRASES = [
    "Porte «\xa0sécurité\xa0»",
    "ACCÈS RÉSERVÉ\xa0!",
    "Zoé",
    "à",
    "Où ça\xa0? Déjà\xa0!",
    "Un œuf, l’été… — 12\xa0€",
    "ÉÉÉÉ ÀÀÀ ççç",
    "«\xa0»«»«»",
    "BÂTIMENT n°\xa02",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
WALL = '[[walls]]\nkind = "steel"\npoints = [[8.5, -2], [8.5, 4.5]]\n'


def labelled(text, walls=0):
    return f'{HEAD}{WALL * walls}[[labels]]\nat = "A1"\ntext = "{text}"\n{WALL * walls}'


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("walls", [0, 100])
def test_french_reads_as_typed(tmp_path, encoding, walls):
    for phrase in PHRASES:
        path = written(tmp_path, labelled(phrase, walls).encode(encoding))
        scenario = read_map(path)
        assert scenario.board.labels[0].text == phrase and map_warnings(scenario) == []


def test_a_name_keeps_the_no_break_spaces_of_its_punctuation_and_loses_stray_ones(tmp_path):
    text = HEAD.replace("Test", "ACCÈS RÉSERVÉ\xa0!") + ADA.replace("Ada", "\xa0Zoé\xa0 «\xa0Café\xa0» ")
    scenario = read_map(written(tmp_path, text.encode("cp1252")))
    assert (scenario.name, scenario.tokens[0].name) == ("ACCÈS RÉSERVÉ\xa0!", "Zoé «\xa0Café\xa0»")


@pytest.mark.parametrize("text", ["Шлюз", "气闸", "🚪🚪🚪", "Ã©", "# coding: cp1252 é", "¤¤¤ ÿþ §§§"])
def test_whatever_is_written_in_utf_8_comes_back(tmp_path, text):
    assert read_map(written(tmp_path, labelled(text))).board.labels[0].text == text


@pytest.mark.parametrize(
    "data",
    [
        labelled("Le sas fermé, dépôt").encode() + ADA.replace("Ada", "Zoé").encode("cp1252"),
        labelled("Le sas fermé, dépôt").encode("mac_roman"),
        labelled("Le sas fermé, dépôt").encode("cp850"),
    ],
    ids=["two encodings", "Mac", "DOS"],
)
def test_text_that_cannot_be_trusted_is_refused_with_its_line(tmp_path, data):
    said = complaint(read_map, written(tmp_path, data))
    assert "line 7" in said and "cannot be trusted" in said


@pytest.mark.parametrize("last", ["", " "])
def test_an_unknown_encoding_is_said_to_be_so(tmp_path, last):
    assert "save it as UTF-8" in complaint(read_map, written(tmp_path, labelled("Accès" + last).encode("mac_roman")))


@pytest.mark.parametrize(
    "data", [labelled("FERMÉ\xa0!").encode("cp1252"), labelled("fermÃ©").encode(), labelled("ferm\ufffd").encode()]
)
def test_valid_utf_8_that_looks_garbled_opens_with_a_warning(tmp_path, data):
    assert [warning.kind for warning in map_warnings(read_map(written(tmp_path, data)))] == ["garbled-text"]


def test_a_file_name_from_a_windows_archive_keeps_its_accents():
    assert shown_name("e\u0301t\xe9") == "été"
    assert shown_name("d\udce9p\udcf4t") == "dépôt"

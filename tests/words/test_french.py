"""The kinds of fault by which French gives away that a program wrote it."""

import re
import tomllib
from random import Random

import pytest

from game.bundled import ASSETS
from game.files.exporters.log import event_text
from game.model.message import Message, Name, msg
from game.session.history import Session
from game.session.seat import PlayersSeat, Seat
from game.words import LANGUAGES, PLACEHOLDER, say, set_language, tr
from game.words.rewording import VARIANTS
from tests.playing import random_fight, random_steps

TEXTS = {
    f"{path.stem}.{key}": texts
    for path in (ASSETS / "words").glob("*.toml")
    for key, texts in tomllib.loads(path.read_text("utf-8")).items()
}
INES = Name("Inès", 1)
_TOKEN = r"\{(?:name|who|other|target|patient|vehicle)\}"
_IS = r"(?:n’)?(?:est|s’est|a été|reste|devient)(?: pas| plus| déjà)?"
IN_A_TEMPLATE = {
    "agrees with a name": rf"(?<!image ){_TOKEN} {_IS} \w+ée?\b",
    "an article before a name": rf"\b(?:[Ll]e|[Ll]a|du|au|[Ss]on|[Ss]a) (?:{_TOKEN}|\{{(?:item|weapon|gear|side)\}})",
    "a name, a colon and a verb": rf"^{_TOKEN} : (?:se |s’|\{{changes)",
    "an ending in brackets": r"\w\((?:s|e|es)\)",
    "a capital in mid-sentence": r"\w Tir visé",
    "a typewriter's apostrophe": r"\w'\w",
}
IN_A_LOG = (
    r"(?<!\d)[01] ou moins|−\d+ ou moins|\b1 sur 1\b|\b0 dégât"
    r"|(?<![\d−] )\b[01] (?:points|rounds|hexagones)"
    r"|\b(?:de|que) (?:[AEIOUÉ][a-zé]|une?\b)|[\w’] (?:Une silhouette|Quelqu’un)|\.\.|[{}]"
    r"|\[MJ\] Le MJ|\bde 1 hexagone|« «"
)


def french(message):
    set_language("fr")
    return say(message).replace("\xa0", " ")


@pytest.mark.parametrize("fault", IN_A_TEMPLATE)
def test_no_text_has_a_known_fault(fault):
    assert [key for key, texts in TEXTS.items() if re.search(IN_A_TEMPLATE[fault], texts["fr"])] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_variant_needs_no_value_that_an_old_save_lacks(language):
    def values(key):
        return {match[1] for match in PLACEHOLDER.finditer(TEXTS[key][language])}

    assert [key for key in VARIANTS if not values(key) <= values(key.rpartition("_")[0])] == []


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *((name, f"d’{name}") for name in ("Inès", "Éclaireur 2", "Yves", "Œil")),
        *((name, f"de {name}") for name in ("Bram", "Yann", "Hulk", "A7")),
    ],
)
def test_de_is_elided_before_a_vowel(name, said):
    assert french(msg("event.turn", name=Name(name))) == f"Au tour {said}"


def test_an_unknown_token_has_a_capital_only_where_it_opens_the_sentence():
    assert french(msg("event.turn", name=msg("fog.shape"))) == "Au tour d’une silhouette"
    assert french(msg("event.out", name=msg("fog.shape"))) == "Une silhouette est hors de combat."


def test_a_ruling_on_a_token_is_one_sentence():
    assert french(msg("gm.edits", name=INES, changes=(msg("gm.hidden"),))) == "Inès se cache."
    changes = (
        msg("gm.number", what=Name("tir"), old=4, new=5),
        msg("gm.loses", what=msg("roll.wounded_arm")),
        msg("gm.gains", what=msg("gm.condition", text="peur", modifier=-1)),
    )
    assert french(msg("gm.edits", name=INES, changes=changes)) == (
        "Inès passe de 4 à 5 en Tir, retrouve l’usage de son bras et reçoit l’état « peur » (−1)."
    )


@pytest.mark.parametrize(
    ("number", "said"), [(-2, "aucune chance de réussir"), (1, "il fallait un 1"), (2, "il fallait 2 ou moins")]
)
def test_a_target_number_is_said_as_at_a_table(number, said):
    rolled = msg("event.rolled", die=3, number=number, verdict=msg("roll.failure"))
    assert french(rolled) == f"Le dé donne 3 ({said}) : échec."


@pytest.mark.parametrize(
    ("what", "said"),
    [(Name("Bram", 2), "Bram"), (msg("fog.a_shape"), "une silhouette"), (Name("crate"), "un obstacle (caisse)")],
)
def test_a_body_is_not_called_an_obstacle(what, said):
    struck = msg("event.collision", name=INES, what=msg("roll.thing", name=what), cost=1)
    assert french(struck) == f"Inès heurte {said} : −1 FV."


def test_a_single_die_is_not_counted():
    values = {"name": INES, "sides": 6, "number": 1}
    assert french(Message("ask.damage", values | {"count": 1})) == "Lancez 1D6 pour les dégâts qu’inflige Inès"
    assert tr("ask.damage", **values, count=2).endswith("(dé 1 sur 2)")


@pytest.mark.parametrize("seed", range(4))
def test_the_logs_of_whole_fights_have_no_known_fault(seed):
    session = Session.of(random_fight(rng := Random(seed), fog=True))
    random_steps(rng, session, 80)
    set_language("fr")
    lines = [event_text(event) for seat in (Seat(session), PlayersSeat(session)) for _, event in seat.log_backwards()]
    assert len(lines) > 80 and [line for line in lines if re.search(IN_A_LOG, line.replace("\xa0", " "))] == []


def test_no_state_of_a_token_is_a_bare_participle():
    states = {key: texts["fr"] for key, texts in TEXTS.items() if re.search(r"\.state(_|$)", key)}
    assert "play.state_hidden" in states
    assert [key for key, text in states.items() if re.match(r"\w+ée?\b", text)] == []


def test_the_face_that_hits_an_ally_is_not_said_to_have_been_needed():
    rolled = msg("event.rolled", die=1, number=1, verdict=msg("roll.ally_hit", name=Name("Bo")))
    assert french(rolled) == "Le dé donne 1 : le tir touche Bo, de son propre camp."

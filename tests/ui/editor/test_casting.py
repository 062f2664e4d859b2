"""The list of characters to place, the side that each joins, and the colours of the sides."""

import pytest
from msgspec.structs import replace

from game.draw.palette import side_style
from game.engine.start import new_fight
from game.files.formats.casts import bundled_cast, save_user_cast
from game.files.formats.maps import read_map
from game.lab.advice.figures import side_colour
from game.lab.battles.results import Results
from game.lab.battles.trial import Trial
from game.model.token import Cast
from game.words import named, set_language, tr
from tests.ui.editor.gestures import place, save_as, scenario


def search(editor, text):
    editor.key("c")
    editor.click("token.browse")
    editor.type(text)


def erase(editor, cell):
    editor.key("s")
    editor.click_hex(cell)
    editor.key("delete")


def colours(editor):
    fight = editor.screen.bench.view.fight
    return {token.side: side_style(fight.colour_order, token.side).colour for token in fight.tokens}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_list_shows_a_characters_fv_and_weapon_whole(editor, language):
    set_language(language)
    editor.key("c")
    for token in bundled_cast().characters:
        editor.hover(id := f"token.cast.{token.name}")
        if (row := editor.control(id)).rect.bottom < row.whole.bottom:
            editor.wheel(-1)
        row = editor.control(f"token.cast.{token.name}")
        editor.wheel((row.whole.top < row.rect.top) - (row.whole.bottom > row.rect.bottom))  # out from under the edge
        assert f"{tr('cast.fv')} {token.full_force_vitale}" in editor.texts()
        assert editor.shows(named(token.weapon.name))
        assert not token.seats or editor.shows(tr("crew.seat_count", count=token.seats))
        assert not editor.cut_texts()


def test_the_users_own_characters_come_first(editor):
    save_user_cast(Cast(characters=(replace(bundled_cast().characters[0], name="Zoé"),)))
    editor.key("c")
    assert next(id for id in editor.ids() if id.startswith("token.cast.")) == "token.cast.Zoé"
    editor.click("token.browse")
    assert next(id for id in editor.ids() if id.startswith("picker.row.")) == "picker.row.Zoé"


def test_a_monster_found_by_a_search_keeps_to_its_own_side(editor):
    place(editor, "Marine", "C3")
    for text, cell in (("crawl", "E5"), ("medic", "G5"), ("corsair", "I5")):
        search(editor, text)
        editor.click("dialog.ok")
        editor.click_hex(cell)
    assert [token.side for token in scenario(editor).tokens] == ["crew", "brood", "crew", "raiders"]


def test_heroes_join_the_players_and_foes_their_like_whatever_the_map_calls_their_sides(editor):
    save_user_cast(Cast(characters=(replace(bundled_cast().characters[0], name="Zoé", side=""),)))
    place(editor, "Raider", "C3")
    pirate = replace(scenario(editor).tokens[0], side="pirates")
    editor.screen.bench.commit(replace(scenario(editor), players="héros", tokens=(pirate,)))
    for name, cell in (("Marine", "E3"), ("Raider", "G3"), ("Zoé", "I3")):
        place(editor, name, cell)
    search(editor, "raider")
    editor.click("dialog.ok")
    editor.click_hex("K3")
    assert [token.side for token in scenario(editor).tokens] == ["pirates", "héros", "pirates", "héros", "pirates"]


def test_a_monster_joins_the_players_only_when_told_to(editor):
    search(editor, "crawl")
    editor.pick("picker.side", "crew")
    editor.click("dialog.ok")
    editor.click_hex("C3")
    place(editor, "Brute", "E5")
    assert [token.side for token in scenario(editor).tokens] == ["crew", "brood"]


def test_sides_keep_their_colours_in_the_editor_the_file_the_fight_and_the_lab(editor, tmp_path):
    seen = {}
    steps = [("Crawler", "C3"), ("Raider", "E3"), ("Marine", "G3"), ("Brute", "I5"), (None, "C3"), (None, "E3")]
    for name, cell in steps:
        place(editor, name, cell) if name else erase(editor, cell)
        for side, colour in colours(editor).items():
            assert seen.setdefault(side, colour) == colour
    assert len(set(seen.values())) == 3 and seen["crew"] == side_style([], "any").colour
    save_as(editor, tmp_path / "map.toml")
    saved, rules = read_map(tmp_path / "map.toml"), editor.screen.bench.rules
    fight = new_fight(saved, rules)
    results = Results(Trial(saved, rules), fight.sides, 0, (), {})
    assert set(fight.sides) == {"crew", "brood"}
    for side in fight.sides:
        assert side_style(fight.colour_order, side).colour == side_colour(results, side) == seen[side]


def test_a_map_whose_sides_come_in_the_usual_order_stores_none(editor):
    place(editor, "Marine", "C3")
    place(editor, "Raider", "E3")
    assert scenario(editor).colours == ()

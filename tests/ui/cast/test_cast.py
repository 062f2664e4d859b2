import pytest
from msgspec.structs import replace
from PIL import Image

from game.files.formats.casts import bundled_cast, full_cast, user_cast, user_cast_path
from game.files.pictures import picture_size
from game.model.dice import Amount
from game.model.token import Cast, Condition, Gear, Skill, Weapon
from game.ui.cast.character import CharacterForm
from game.ui.cast.picker import CastPicker
from game.words import set_language
from tests.builders import token, weapon


def called(entries, name):
    return next(entry for entry in entries if entry.name == name)


def click(driver, *ids):
    for id in ids:
        driver.click(id)


def fill(driver, prefix, **fields):
    for name, text in fields.items():
        driver.fill(f"{prefix}.{name}", text)


def edit_placed(driver, placed, **options):
    done = []
    driver.app.open(CharacterForm(driver.app, placed, done.append, placed=True, sides=("crew", "aliens"), **options))
    return done


def test_a_character_is_made_with_every_field_and_kept(driver, tmp_path):
    Image.new("RGB", (1500, 2000), "teal").save(tmp_path / "face.jpg")
    click(driver, "menu.cast", "cast.new")
    driver.type("  Noëlle  Bâton ")
    click(driver, "character.move.given", "character.icon.scout", "character.kind.vehicle", "character.large")
    fill(driver, "character", habilite=5, tir=6, combat=2, full_force_vitale=15, armour=1, move=7)
    click(driver, "character.weapons.add", "offer.Pulse rifle", "character.gear.add", "offer.Medikit")
    driver.click("character.skills.add")
    driver.type("Pilotage")
    click(driver, "character.skills.0.level.more", "character.portrait")
    driver.fill("chooser.path", tmp_path / "face.jpg")
    driver.key("enter")
    driver.finish_work()
    driver.click("dialog.ok")
    (made,) = user_cast().characters
    assert (made.name, made.icon, made.kind, made.large) == ("Noëlle Bâton", "scout", "vehicle", True)
    assert (made.habilite, made.tir, made.combat, made.armour, made.move) == (5, 6, 2, 1, 7)
    assert (made.force_vitale, made.full_force_vitale, made.skills) == (15, 15, (Skill("Pilotage", 4),))
    assert made.weapon == called(bundled_cast().weapons, "Pulse rifle") and made.gear[0].heals
    assert picture_size(made.portrait) == (480, 640)
    assert driver.shows("Noëlle Bâton")


def test_a_weapon_and_a_piece_of_gear_are_made_and_kept(driver):
    click(driver, "menu.cast", "cast.tab.weapons", "cast.new", "weapon.blast.given", "weapon.traits.thrown")
    fill(driver, "weapon", name="<b>{x}%s", damage=" 2D6 + 1", range=8, blast=2)
    click(driver, "dialog.ok", "cast.tab.gear", "cast.new", "gear.heals.given", "gear.dim.given", "gear.traits.thermal")
    fill(driver, "gear", name="Tricorder", heals="d6")
    driver.key("enter")
    assert user_cast() == Cast(
        (Weapon("<b>{x}%s", Amount(1, 2, 6), 8, frozenset({"thrown"}), blast=2),),
        (Gear("Tricorder", frozenset({"thermal"}), Amount(0, 1, 6), dim=3),),
    )


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("name", " ", "Give it a name"),
        ("name", "PULSE  rifle", "already taken"),
        ("damage", "3,5", "such as 1d6+2"),
        ("damage", "999d6", "at most 20 dice"),
        ("range", "0", "from 1 to 1000"),
        ("range", "2.5", "whole number"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(driver, field, typed, cause):
    click(driver, "menu.cast", "cast.tab.weapons", "cast.new")
    fill(driver, "weapon", **{"name": "Gun", field: typed})
    assert driver.shows(cause)
    driver.key("enter")
    driver.click("dialog.ok")
    assert driver.has("weapon.name") and user_cast() == Cast()


@pytest.mark.parametrize("name", ["", "Habileté", "TIR"])
def test_a_skill_needs_a_name_of_its_own(driver, name):
    edit_placed(driver, token("Ada", "crew", "A1"))
    driver.click("character.skills.add")
    driver.type(name)
    assert driver.control("dialog.ok").why_not


def test_a_copy_is_numbered_and_can_be_renamed_and_deleted(driver):
    click(driver, "menu.cast", "cast.row.Crawler", "cast.copy", "dialog.ok")
    assert user_cast().characters == (replace(called(bundled_cast().characters, "Crawler"), name="Crawler 2"),)
    driver.click("cast.edit")
    fill(driver, "character", name="Biter")
    click(driver, "dialog.ok", "cast.anyway")
    assert [made.name for made in user_cast().characters] == ["Biter"]
    click(driver, "cast.delete", "dialog.ok")
    assert user_cast() == Cast()


def test_a_bundled_character_is_changed_under_its_own_name_and_restored_but_never_deleted(driver):
    set_language("fr")
    click(driver, "menu.cast", "cast.row.Crawler")
    assert driver.control("cast.delete").why_not
    click(driver, "cast.edit", "character.armour.more", "dialog.ok")
    assert called(full_cast().characters, "Crawler").armour == called(bundled_cast().characters, "Crawler").armour + 1
    click(driver, "cast.delete", "dialog.ok")
    assert full_cast() == bundled_cast()


def test_leaving_a_changed_form_asks_first(driver):
    click(driver, "menu.cast", "cast.edit")
    driver.key("escape")
    assert driver.dialog is None
    click(driver, "cast.edit", "character.tir.more", "dialog.close", "dialog.cancel")
    assert driver.has("character.tir")


def test_a_library_that_cannot_be_written_loses_nothing_typed(driver):
    click(driver, "menu.cast", "cast.new")
    driver.type("ada")
    user_cast_path().parent.parent.mkdir(parents=True, exist_ok=True)
    user_cast_path().parent.write_text("a file where the folder should be")
    click(driver, "dialog.ok", "dialog.ok")
    assert driver.control("character.name").text == "ada"


def test_a_file_that_is_no_picture_is_refused_as_a_portrait(driver, tmp_path):
    (tmp_path / "face.png").write_text("not a picture")
    done = edit_placed(driver, token("Ada", "crew", "A1"))
    driver.drop(tmp_path / "face.png")
    driver.finish_work()
    assert "face.png" in driver.dialog.text
    click(driver, "dialog.ok", "dialog.ok")
    assert done[0].portrait is None


def test_a_placed_token_comes_back_as_it_was_if_nothing_is_touched(driver):
    hurt = replace(token("Ada", "crew", "B3"), force_vitale=0, conditions=(Condition("Stunned", -1, 2),), in_hand=None)
    done = edit_placed(driver, hurt)
    driver.click("dialog.ok")
    assert done == [hurt]


def test_a_placed_token_has_its_side_and_state_changed(driver):
    ada = replace(token("Ada", "crew", "B3"), weapons=(weapon("a"), weapon("b"), weapon("c")), force_vitale=9)
    done = edit_placed(driver, ada, taken=("Ada", "Bram"))
    fill(driver, "character", name="bram")
    assert driver.shows("already taken")
    fill(driver, "character", name="Ada", full_force_vitale=15)
    driver.pick("character.side", "aliens")
    click(driver, "character.prone", "character.marks.leg", "character.weapons.2.held", "character.weapons.0.remove")
    driver.click("character.weapons.1.edit")
    fill(driver, "weapon", jammed_rounds=2)
    click(driver, "dialog.ok", "character.conditions.add")
    driver.type("Stunned")
    driver.click("dialog.ok")
    (changed,) = done
    assert (changed.side, changed.prone, changed.marks, changed.at) == ("aliens", True, {"leg"}, ada.at)
    assert (changed.force_vitale, changed.full_force_vitale) == (9, 15)
    assert (changed.weapon.name, changed.weapon.jammed_rounds) == ("c", 2)
    assert changed.conditions == (Condition("Stunned", -1, 1),)


def test_eight_copies_of_a_monster_are_numbered_on_a_new_side(driver):
    picked = []
    driver.app.open(CastPicker(driver.app, ("crew",), picked.extend, taken=("Crawler", "Crawler 3")))
    driver.type("crawl")
    driver.click("picker.side.new")
    driver.type("swarm")
    driver.key("enter")
    driver.fill("picker.copies", 8)
    driver.click("dialog.ok")
    assert [copy.name for copy in picked] == [f"Crawler {number}" for number in (2, *range(4, 11))]
    assert {copy.side for copy in picked} == {"swarm"}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_text_of_the_cast_or_its_forms_is_cut(driver, language):
    set_language(language)
    driver.click("menu.cast")
    for section in ("characters", "weapons", "gear"):
        driver.click(f"cast.tab.{section}")
        for _ in getattr(bundled_cast(), section):
            assert driver.cut_texts() == []
            driver.key("down")
        driver.click("cast.edit")
        assert driver.cut_texts() == []
        driver.key("escape")
    driver.app.open(CastPicker(driver.app, ("crew",), print))
    assert driver.cut_texts() == []
    edit_placed(driver, token("Ada", "crew", "B3"))
    for id in ("character.conditions.add", "character.weapons.0.edit"):
        driver.click(id)
        assert driver.cut_texts() == []


def test_the_weapons_on_offer_give_their_figures(driver):
    click(driver, "menu.cast", "cast.new", "character.weapons.add")
    assert driver.shows("Damage 1d6+2 · Range 20") and not driver.cut_texts()

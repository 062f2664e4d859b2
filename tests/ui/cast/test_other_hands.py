"""The cast screen beside a text editor, another window, and the maps that take from it."""

import pytest

from game.files.folders import maps_folder
from game.files.formats.casts import user_cast, user_cast_path
from game.files.formats.maps import read_map
from tests.files.samples import HEAD, text_of

ADA = '[[characters]]\nname = "Ada"\nhabilite = 3\ntir = 4\ncombat = 3\nforce_vitale = 12\n'
BO = ADA.replace("Ada", "Bo")


def by_hand(text):
    user_cast_path().parent.mkdir(parents=True, exist_ok=True)
    user_cast_path().write_text(text)


def edit_ada(driver, **fields):
    for id in ("menu.cast", "cast.row.Ada", "cast.edit"):
        driver.click(id)
    for name, text in fields.items():
        driver.fill(f"character.{name}", text)


def figures():
    return [(made.name, made.tir, made.combat) for made in user_cast().characters]


def test_the_list_follows_the_file_and_outlives_a_slip_in_it(driver):
    driver.click("menu.cast")
    by_hand(ADA)
    driver.paint()
    assert driver.has("cast.row.Ada")
    by_hand(ADA + "tir =")
    driver.paint()
    assert driver.has("cast.row.Ada") and driver.dialog is None


def test_a_form_writes_only_what_was_changed_in_it(driver):
    by_hand(ADA)
    edit_ada(driver, combat=7)
    by_hand(ADA.replace("tir = 4", "tir = 9") + BO)
    driver.click("dialog.ok")
    assert figures() == [("Ada", 9, 7), ("Bo", 4, 3)] and driver.dialog is None


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("dialog.ok", [("Ada", 9, 5), ("Ada 2", 7, 3)]),
        ("cast.anyway", [("Ada", 7, 5)]),
        ("dialog.cancel", [("Ada", 9, 5)]),
    ],
)
def test_one_field_changed_in_two_places_is_asked_about(driver, answer, expected):
    by_hand(ADA)
    edit_ada(driver, tir=7)
    by_hand(ADA.replace("tir = 4", "tir = 9").replace("combat = 3", "combat = 5"))
    driver.click("dialog.ok")
    driver.click(answer)
    assert figures() == expected and driver.has("character.name") == (answer == "dialog.cancel")


def test_a_name_taken_elsewhere_meanwhile_is_not_written_over(driver):
    driver.click("menu.cast")
    driver.click("cast.new")
    driver.type("Ada")
    by_hand(ADA)
    driver.click("dialog.ok")
    driver.key("enter")
    assert figures() == [("Ada", 4, 3), ("Ada 2", 3, 3)]


def test_renaming_and_deleting_name_the_maps_that_would_break(driver):
    by_hand(ADA)
    maps_folder().mkdir()
    (maps_folder() / "dock.toml").write_text(f'{HEAD}[[tokens]]\nFrom = "ADA"\nside = "crew"\nat = "A1"')
    (maps_folder() / "hold.toml").write_text(f'{HEAD}[[tokens]]\nfrom = "Drone"\nname = "Ada"\nside = "a"\nat = "A1"')
    edit_ada(driver, name="Adele")
    driver.click("dialog.ok")
    assert "dock.toml" in driver.dialog.text and "hold.toml" not in driver.dialog.text
    driver.key("enter")
    assert [name for name, *_ in figures()] == ["Ada", "Adele"] and read_map(maps_folder() / "dock.toml").tokens
    driver.click("cast.row.Ada")
    driver.click("cast.delete")
    assert "dock.toml" in driver.dialog.text


def test_a_missing_portrait_is_told_and_kept_through_an_edit(driver):
    by_hand(ADA + 'portrait = "faces/ada.png"')
    driver.click("menu.cast")
    assert "ada.png: there is no such file" in driver.dialog.text
    for id in ("dialog.ok", "cast.row.Ada", "cast.edit", "character.tir.more", "dialog.ok"):
        driver.click(id)
    assert figures() == [("Ada", 5, 3)] and 'portrait = "faces/ada.png"' in text_of(user_cast_path())

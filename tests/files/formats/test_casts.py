from msgspec.structs import replace

from game.files.folders import maps_folder
from game.files.formats.cast_users import maps_taking
from game.files.formats.casts import (
    bundled_cast,
    full_cast,
    read_cast,
    save_user_cast,
    user_cast,
    user_cast_path,
    write_cast,
)
from game.model.dice import Amount
from game.model.token import Cast, Weapon
from tests.files.samples import CAST, complaint, text_of, written


def test_the_frozen_cast_of_format_1_opens():
    cast = read_cast(CAST)
    sword = Weapon("Épée", Amount(1, 1, 6), traits=frozenset({"melee"}))
    (corsair,) = cast.characters
    assert cast.weapons == (sword,)
    assert corsair.weapons == (sword, replace(sword, name="Dague", damage=Amount(2)))
    assert corsair.gear[0] == cast.gear[0] and corsair.sees_in_the_dark
    assert (corsair.combat, corsair.full_force_vitale, corsair.armour) == (5, 10, 2)


def test_a_cast_saved_and_reloaded_is_equal(tmp_path):
    write_cast(tmp_path / "cast.toml", bundled_cast())
    assert read_cast(tmp_path / "cast.toml") == bundled_cast()


def test_the_users_library_keeps_its_own_copy_of_a_portrait():
    assert user_cast() == Cast()
    save_user_cast(read_cast(CAST))
    assert user_cast() == read_cast(CAST)
    assert (user_cast_path().parent / "face.png").is_file()


def test_the_users_entry_takes_the_place_of_a_bundled_one_of_its_name():
    mine = replace(bundled_cast().weapons[0], range=77)
    save_user_cast(Cast(weapons=(mine,)))
    assert full_cast() == replace(bundled_cast(), weapons=(mine, *bundled_cast().weapons[1:]))


def test_a_library_that_cannot_be_read_is_not_written_over():
    written(user_cast_path().parent, "format = 2", user_cast_path().name)
    assert "newer Hexfire" in complaint(save_user_cast, Cast())
    assert text_of(user_cast_path()) == "format = 2"


def test_two_entries_of_one_name_are_refused(tmp_path):
    path = written(tmp_path, '[[gear]]\nname = "Lamp"\n[[gear]]\nname = "lamp"')
    assert "line 3: gear 2 (lamp): the name “lamp” is already taken by entry 1" in complaint(read_cast, path)


def test_the_maps_that_take_a_weapon_or_gear_by_name_are_found():
    kits = {"plain": 'weapons = "épée"', "changed": 'Weapons = [{ from = "Épée" }]', "gear": 'gear = ["Épée"]'}
    kits |= {"own": 'weapons = [{ name = "Épée" }]', "broken": "weapons = ["}
    for name, kit in kits.items():
        written(maps_folder(), f"[[tokens]]\n{kit}", f"{name}.toml")
    assert [path.stem for path in maps_taking("weapons", "Épée")] == ["changed", "plain"]
    assert [path.stem for path in maps_taking("gear", "Épée")] == ["gear"]

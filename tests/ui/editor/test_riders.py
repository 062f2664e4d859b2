"""Seating characters in a vehicle, in the editor."""

from tests.ui.editor.gestures import place, scenario


def seats(editor):
    names = {token.id: token.name for token in scenario(editor).tokens}
    return {token.name: (token.at.name, names.get(token.aboard), token.seat) for token in scenario(editor).tokens}


def crewed_rover(editor):
    for name in ("Deck rover", "Marine", "Scout"):
        place(editor, name, "E5")
    editor.key("s")


def test_characters_put_on_a_vehicle_ride_in_it_and_follow_it(editor):
    crewed_rover(editor)
    editor.drag_hexes("E5", "H7")
    assert seats(editor) == {
        "Deck rover": ("H7", None, 0),
        "Marine": ("H7", "Deck rover", 1),
        "Scout": ("H7", "Deck rover", 2),
    }


def test_a_rider_is_taken_out_from_the_panel_and_dragged_back_in(editor):
    crewed_rover(editor)
    editor.click_hex("E5")
    editor.click("rider.1.down")
    at, vehicle, seat = seats(editor)["Marine"]
    assert at != "E5" and (vehicle, seat) == (None, 0)
    editor.drag_hexes(at, "E5")
    assert seats(editor)["Marine"] == ("E5", "Deck rover", 1)


def test_deleting_a_vehicle_leaves_its_riders_on_foot(editor):
    crewed_rover(editor)
    editor.click_hex("E5")
    editor.key("delete")
    assert [seat for _, _, seat in seats(editor).values()] == [0, 0]
    assert len({at for at, _, _ in seats(editor).values()}) == 2


def test_a_pasted_crew_rides_in_the_pasted_vehicle(editor):
    crewed_rover(editor)
    editor.key("ctrl+a")
    editor.key("ctrl+c")
    editor.key("ctrl+v")
    editor.click_hex("K9")
    assert [seats(editor)[name][1:] for name in ("Scout", "Scout 2")] == [("Deck rover", 2), ("Deck rover 2", 2)]

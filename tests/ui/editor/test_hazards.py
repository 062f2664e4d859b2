from game.files.formats.maps import read_map
from tests.builders import hazard
from tests.ui.editor.gestures import save_as, scenario


def test_hazards_are_painted_rubbed_out_and_saved(editor, tmp_path):
    editor.click("tool.hazard")
    editor.click("paint.block")
    editor.click("hazard.vacuum")
    editor.drag_hexes("C3", "E4")
    editor.click("hazard.fire")
    editor.click("hazard_length.endless")
    editor.drag_hexes("E3", "G3")
    with editor.holding("shift"):
        editor.drag_hexes("C3", "C4")
    laid = hazard("fire", "E3:G3", rounds=3), hazard("vacuum", "D3:E4")
    assert scenario(editor).board.hazards == laid
    save_as(editor, tmp_path / "breach.toml")
    assert read_map(tmp_path / "breach.toml").board.hazards == laid

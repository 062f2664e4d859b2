from game.files.catalogue import find_map
from game.files.formats.maps import read_map
from game.model.props import Handout
from game.ui.dialogs.handouts import HandoutsDialog
from game.words import set_language
from tests.files.samples import image_bytes


def test_handouts_are_prepared_undone_and_saved_with_their_pictures_beside_the_map(editor, tmp_path):
    (photo := tmp_path / "Photo.png").write_bytes(image_bytes())
    bench = editor.screen.bench
    editor.click("editor.menu")
    editor.click("editor.handouts")
    editor.type("Day 12\u00a0: no signal")
    editor.click("handouts.entry.1")
    editor.drop(photo)
    editor.finish_work()
    editor.fill("handouts.name", " The captain ")
    editor.click("dialog.ok")
    log, captain = both = bench.scenario.handouts
    assert log == Handout(text="Day 12\u00a0: no signal")
    assert (captain.name, captain.picture.data) == ("The captain", image_bytes())

    editor.key("shift+h")
    editor.click("handouts.entry.0")
    editor.click("handouts.delete")
    editor.click("dialog.ok")
    assert bench.scenario.handouts == (captain,)
    editor.key("ctrl+z")
    (folder := tmp_path / "maps").mkdir()
    bench.document.save(folder / "deck.toml")
    photo.unlink()
    assert read_map(folder / "deck.toml").handouts == both


def test_a_name_alone_is_not_dropped_unsaid(editor):
    editor.key("shift+h")
    editor.fill("handouts.name", "Letter")
    editor.click("dialog.ok")
    assert editor.dialog and editor.shows("“Letter” has neither a text nor a picture.")


def test_a_bundled_handout_reads_in_french_and_what_is_typed_is_left_alone(editor):
    given, kept = read_map(find_map("marigold")).handouts, []
    set_language("fr")
    editor.app.open(HandoutsDialog(editor.app, given, kept.extend))
    editor.fill("handouts.name", "Marine")
    editor.type("s")
    editor.fill("handouts.text", "Hold")
    editor.click("handouts.entry.1")
    assert editor.shows("Les corvées") and editor.shows("la vaisselle")
    editor.click("dialog.ok")
    assert kept == [*given, Handout(name="Marines", text="Hold")]

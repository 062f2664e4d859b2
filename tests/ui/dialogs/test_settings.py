import pytest

from game.files.formats.rulesets import read_rules
from game.files.formats.settings import change_settings, load_settings
from game.model.ruleset import Switches
from game.model.table import Calibration, TableSettings
from game.ui.dialogs.settings import SettingsDialog, rules_from
from game.words import language
from tests.builders import RULES, switched, weapon
from tests.playing import GRENADE
from tests.ui.fight.scenes import duel, show


@pytest.mark.parametrize("name", Switches.__struct_fields__)
def test_a_switch_holds_for_new_fights_and_after_a_restart(driver, name):
    for id in ("menu.settings", f"settings.{name}", "dialog.ok"):
        driver.click(id)
    assert driver.app.rules == rules_from(load_settings()) == switched(**{name: True})


def test_a_new_fight_plays_by_the_settings(driver):
    for id in ("menu.settings", "settings.initiative_every_round", "dialog.ok", "maps.tutorial"):
        driver.click(id)
    assert driver.screen.ruleset().rolls.initiative_every_round


def test_cancelling_changes_no_rule(driver):
    for id in ("menu.settings", "settings.second_die_replaces", "dialog.cancel"):
        driver.click(id)
    assert driver.app.rules == rules_from(load_settings()) == RULES


def test_inside_a_fight_it_yields_a_ruleset_and_leaves_the_settings_alone(driver):
    given = []
    driver.app.open(SettingsDialog(driver.app, RULES, given.append))
    driver.click("settings.antique_on_first_die")
    driver.click("dialog.ok")
    assert given == [switched(antique_on_first_die=True)]
    assert driver.app.rules == rules_from(load_settings()) == RULES


def test_the_language_changes_at_once_and_is_remembered(driver):
    driver.click("menu.settings")
    driver.click("settings.language.fr")
    assert driver.shows("Réglages") and load_settings().language == "fr"
    driver.click("settings.language.system")
    assert language() == "en" and load_settings().language is None


def test_a_ruleset_file_is_used_shown_in_the_help_and_can_be_written_out(driver, tmp_path):
    (tmp_path / "harsh.toml").write_text("[modifiers]\ndarkness = -7\n[switches]\nally_hit_in_darkness = true\n")
    driver.click("menu.settings")
    for id, name in (("settings.file", "harsh.toml"), ("settings.export", "copy")):
        driver.click(id)
        driver.fill("chooser.path", tmp_path / name)
        driver.key("enter")
    driver.click("dialog.ok")
    assert driver.app.rules == rules_from(load_settings()) == read_rules(tmp_path / "copy.toml") != RULES
    driver.key("f1")
    texts = driver.texts()
    assert texts[texts.index("Darkness") - 1] == "−7"
    assert driver.shows("In dim light or darkness")


def test_what_another_window_set_meanwhile_is_left_alone(driver):
    driver.click("menu.settings")
    table = TableSettings(calibrations={"2:800x600": Calibration(hex_mm=30)})
    change_settings(switches={"ally_hit_in_darkness": True}, rules_file="theirs.toml", table=table)
    driver.app.change_settings(table=TableSettings(miniatures=False))
    driver.click("settings.second_die_replaces")
    driver.click("dialog.ok")
    kept = load_settings()
    assert kept.switches == {"ally_hit_in_darkness": True, "second_die_replaces": True}
    assert (kept.rules_file, kept.table.calibrations, kept.table.miniatures) == (
        "theirs.toml",
        table.calibrations,
        False,
    )


def test_the_table_of_actions_holds_for_new_fights_and_after_a_restart(driver):
    for id in ("menu.settings", "settings.page.actions", "settings.cost.draw.free", "settings.cost.shot.turn"):
        driver.click(id)
    assert driver.shows("The house rules") and not driver.has("settings.cost.shot.free")
    driver.click("dialog.ok")
    assert load_settings().with_move == {"draw": "free", "shot": False}
    assert driver.app.rules == rules_from(load_settings()) and driver.app.rules.with_move.draw == "free"
    for id in ("menu.settings", "settings.reset", "dialog.ok"):
        driver.click(id)
    assert rules_from(load_settings()) == RULES


def test_the_table_of_actions_changes_the_fight_in_play(driver):
    play = show(driver, duel(ada={"weapons": (weapon(), GRENADE)}))
    for id in ("fight.menu", "menu.settings", "settings.page.actions", "settings.cost.draw.free", "dialog.ok"):
        driver.click(id)
    driver.click("action.draw")
    driver.click("action.draw.1")
    driver.click_hex("F3")
    assert any(event.kind == "blast" for event in play.session.steps[3].events)
    assert load_settings().with_move == {}


def test_stored_costs_that_the_rules_do_not_have_are_passed_over():
    assert rules_from(change_settings(with_move={"shot": "free", "juggle": True})) == RULES

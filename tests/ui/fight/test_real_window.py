from game.files.formats.map_writer import write_map
from tests.builders import H, board, fight, scenario_of, token, weapon
from tests.ui.fight.scenes import show
from tests.ui.xserver import xserver  # noqa: F401

DIGIT_ROW = 9  # plus a digit from 1 to 9: X's code for that key, whatever the layout


def test_a_fight_is_won_in_a_real_window_with_real_dice_on_azerty(xserver, driver, tmp_path):  # noqa: F811
    ada = token("Ada", "crew", "B3", habilite=12, weapons=(weapon(damage="2d6"),))
    state = fight(board(), ada, token("Drone", "aliens", "H3", 8))
    write_map(tmp_path / "duel.toml", scenario_of(state))
    # The same screen, without a display, tells where things are.
    show(driver, state)
    step, target = driver.hex_pixel("D3"), driver.hex_pixel("H3")
    driver.key("s")
    real_dice, ok = driver.reach("seat.crew.real"), driver.reach("dialog.ok")

    xserver.set_keyboard("fr")
    window = xserver.launch("play", tmp_path / "duel.toml")
    xserver.saved()
    xserver.key("s")
    xserver.click(window, real_dice)
    xserver.click(window, ok)
    xserver.key("Return", DIGIT_ROW + 7, DIGIT_ROW + 2)
    assert xserver.saved(lambda session: session.position == 1, "initiative").fight.order[0].score == 14
    xserver.click(window, step)
    assert xserver.saved(lambda session: session.position == 2, "the move").fight.token(1).at == H("D3")
    xserver.key("ctrl+z")
    xserver.saved(lambda session: session.position == 1, "the undo, by the letter on the key")
    xserver.click(window, target)
    xserver.key(f"shift+{DIGIT_ROW + 3}", DIGIT_ROW + 6, "KP_Begin")
    session = xserver.saved(lambda session: session.fight.phase == "over", "the victory")
    assert [face for event in session.steps[-1].events for face in event.dice] == [3, 6, 5]
    xserver.key("ctrl+q")
    assert xserver.game.wait(30) == 0
    assert "Traceback" not in xserver.output

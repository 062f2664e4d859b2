import random

import pygame
import pytest

from game.files.catalogue import find_map
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from tests.builders import renumbered
from tests.ui.editor.gestures import picture_file

KEYS = [*"srwdtzlcxoiebkfmnp123456+-", "escape", "enter", "delete", "shift+m", "home"]
ON_DECKS = ["j", "j", "pageup", "pagedown"]
KEYS += [f"ctrl+{letter}" for letter in "zzyaccvvx"]
# These lead out of the editor, or to the disk.
AVOIDED = ("editor.menu", "editor.play", "editor.save", "picture.choose", "token.browse", "decks.import", "panel@")


@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_and_keys_leave_a_map_that_saves_and_reloads(driver, tmp_path, long, seed):
    rng = random.Random(seed)
    driver.app.routes.edit_map(find_map(["relay", "tutorial", "tutorial"][seed]))
    bench, driver.always_paint = driver.screen.bench, False
    driver.drop(picture_file(tmp_path / "plan.png"))
    for item in ("decks.copy", "decks.add") if seed == 2 else ():
        for id in ("editor.menu", "editor.decks", item):
            driver.click(id)
    first = bench.scenario

    def pixel():
        return rng.randrange(60, 1040), rng.randrange(30, 700)

    for step in range(4000 if long else 150):
        dice = rng.random()
        if driver.dialog and dice < 0.5:
            driver.key(rng.choice(["escape", "enter"]))
        elif dice < 0.35:
            driver.key(rng.choice(KEYS + ON_DECKS * (seed == 2)))
        elif dice < 0.55:
            driver.click_at(pixel(), rng.choice([1, 1, 1, 1, 3]))
        elif dice < 0.7:
            driver.drag(pixel(), pixel(), pixel())
        elif dice < 0.8:
            # A key in the middle of a drag.
            driver.send(driver.button_event(pygame.MOUSEBUTTONDOWN, pixel()), driver.motion(pixel()))
            driver.key(rng.choice(KEYS))
            driver.paint()
            driver.send(driver.button_event(pygame.MOUSEBUTTONUP, pixel()))
        elif dice < 0.85:
            with driver.holding(rng.choice(["shift", "ctrl", "v", "space"])):
                driver.drag(pixel(), pixel())
        elif controls := [c for c in driver.app.ui.controls if c.rect and not c.id.startswith(AVOIDED)]:
            driver.click_at(rng.choice(controls).rect.center)
        if step % 50 == 49:
            write_map(tmp_path / "map.toml", bench.scenario)
            assert read_map(tmp_path / "map.toml") == renumbered(bench.scenario)
    assert bench.scenario != first

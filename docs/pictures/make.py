"""Makes the manual's pictures by playing the real interface, with no display: `python -m docs.pictures.make`."""

# mypy: allow-untyped-calls, follow-imports=silent

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from msgspec.structs import replace
from PIL import Image

from game.engine.commands import Attack, Command, EndTurn, Move, UseDoor
from game.engine.start import new_fight
from game.files.catalogue import find_map
from game.files.formats.maps import read_map
from game.files.formats.rulesets import default_rules
from game.model.fight import Fight, Initiative, Turn
from game.model.table import Calibration
from game.rules.doorways import doors_in_reach
from game.session.history import Session, Step
from game.ui.dialogs.settings import choose_language
from game.ui.fight.screen import FightScreen
from game.ui.plugins import FIGHT_PLUGINS
from game.ui.table.window import table_of
from game.words import LANGUAGES
from tests.builders import H
from tests.ui.driver import Driver
from tests.ui.lab.maps import settle

FOLDER = Path(__file__).parent
SIZE = (1366, 768)
SEED, BATTLES = 3, 100

# The boarding party has just come out of the dock, into the derelict's dim corridor.
PLACES = {"Tiny": "V16", "Ada": "X14", "Wren": "Y16", "Okoro": "W18", "Crawler": "Q14", "Brute": "V12"}
INITIATIVE = {"Wren": 10, "Okoro": 9, "Crawler 2": 8, "Ada": 8, "Tiny": 7}
TARGET, MIDDLE = "Q14", "V14"


def boarding() -> Fight:
    rules = default_rules()
    scenario = read_map(find_map("derelict"), rules)
    tokens = tuple(replace(token, at=H(PLACES.get(token.name, token.at.name))) for token in scenario.tokens)
    start = new_fight(replace(scenario, tokens=tokens), rules, SEED)
    totals = {token.id: INITIATIVE.get(token.name, token.habilite + 2) for token in start.tokens}
    first, *others = ids = sorted(totals, key=lambda id: -totals[id])
    order = tuple(Initiative(id, totals[id]) for id in ids)
    return replace(start, phase="fighting", round=1, order=order, waiting=tuple(others), turn=Turn(first))


def first_shots() -> Session:
    """Played up to Tiny's turn."""
    session = Session.of(boarding())
    ids = {token.name: token.id for token in session.fight.tokens}

    def play(command: Command) -> None:
        result = session.submit(command)
        assert isinstance(result, Step), result

    while (actor := session.fight.active) and actor.name != "Tiny":
        if actor.name == "Okoro":
            play(Move(H("W17"), actor=actor.id))
            play(UseDoor(doors_in_reach(session.fight, session.fight.token(actor.id))[0].id, actor=actor.id))
        elif actor.name in ("Wren", "Ada"):
            play(Attack(ids["Crawler 2"], actor=actor.id))
        if session.fight.turn and session.fight.turn.token == actor.id:
            play(EndTurn(actor=actor.id))
    return session


def fight(driver: Driver) -> pygame.Window:
    driver.app.push(FightScreen(driver.app, first_shots(), plugins=FIGHT_PLUGINS, autosave=False))
    driver.wait(5)
    driver.pane.fit()
    driver.pane.zoom(2.0)
    driver.pane.centre_on(H(MIDDLE))
    driver.hover_hex(TARGET)
    return driver.app.window


def table(driver: Driver) -> pygame.Window:
    fight(driver)
    projected = table_of(driver.app)
    # A small picture, so that its hexes can be read on a page.
    projected.change_settings(calibrations={projected.display.key: Calibration(width_mm=480)})
    driver.key("t")
    assert projected.window is not None
    projected.window.size = SIZE
    driver.wait(5)
    while projected.is_behind:
        driver.wait(0.1)
    return projected.window


def editor(driver: Driver) -> pygame.Window:
    driver.app.routes.edit_map(find_map("relay"))
    driver.key("d")
    return driver.app.window


def heat(driver: Driver) -> pygame.Window:
    driver.app.routes.edit_map(find_map("hangar"))
    driver.key("h")
    return driver.app.window


def verdict(driver: Driver) -> pygame.Window:
    driver.app.routes.examine_map(find_map("hangar"))
    driver.click("test.stop")
    settle(driver)
    driver.fill("test.battles", BATTLES)
    driver.click("test.start")
    return driver.app.window


def take(scene: Callable[[Driver], pygame.Window]) -> None:
    """One picture in each language, of a scene that is played once."""
    with TemporaryDirectory() as home:
        os.environ["HEXFIRE_HOME"] = home
        with closing(Driver(SIZE)) as driver:
            window = scene(driver)
            for language in LANGUAGES:
                choose_language(driver.app, language)
                driver.wait(5)
                settle(driver)
                driver.wait(5)
                surface = window.get_surface()
                picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
                name = scene.__name__ if language == "en" else f"{scene.__name__}.{language}"
                picture.save(FOLDER / f"{name}.webp", quality=80, method=6)


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for scene in (fight, table, editor, heat, verdict):
        take(scene)


if __name__ == "__main__":
    main()

"""On the real screens, whatever the mouse points at, nothing covers anything."""

from random import Random

import pygame
import pytest
from msgspec.structs import replace

from game.draw.camera import Camera
from game.draw.labels import Labels
from game.draw.table.frame import TablePainter
from game.draw.table.projection import Projection
from game.draw.tokens import table_letters
from game.model.table import Calibration
from game.ui.table.controls import TableControls
from game.ui.table.figures import miniatures_in
from game.ui.table.window import table_of
from game.words import set_language
from tests.builders import H, board, token, weapon
from tests.draw.crowds import MIDDLE, assert_nothing_covered, crowd, ink_of, meets
from tests.ui.fight.scenes import show, under_way, who


def plates_on(driver):
    """The boxes over the map, in its pixels."""
    pane = driver.pane.rect
    return [box.move(-pane.x, -pane.y) for box in driver.app.ui.boxes if pane.contains(box)]


def bring(driver, name, pixel):
    """Pan until the hex lies on that pixel of the map."""
    x, y = driver.pane.camera.centre(H(name))
    driver.pane.camera = driver.pane.camera.panned(pixel[0] - x, pixel[1] - y)
    driver.paint()


@pytest.mark.parametrize(("language", "for_players"), [("en", False), ("fr", False), ("en", True), ("fr", True)])
def test_in_any_crowd_on_the_laptop(driver, language, for_players, long):
    set_language(language)
    for seed in range(10 if long else 1):
        rng = Random(f"{seed}{language}{for_players}")
        deck, tokens = crowd(rng)
        play = show(driver, under_way(deck, *tokens, fog=True))
        driver.screen.desk.show_players_view(for_players)
        for spacing in (25.0, 44.0, 70.0):
            driver.pane.camera = Camera(deck.grid, driver.pane.rect.size, spacing).centred_on(MIDDLE)
            for cell in rng.sample(list(deck.grid.within(MIDDLE, 3)), 3):
                driver.hover_hex(cell)
                labels = driver.screen.desk.labels
                assert len(labels.placed) >= 4
                assert_nothing_covered(labels, ink_of(play.view, labels.camera), plates_on(driver))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_in_any_crowd_on_the_table(driver, monkeypatch, language, long):
    set_language(language)
    drawn, draw = [], Labels.draw
    monkeypatch.setattr(Labels, "draw", lambda labels, surface: (drawn.append(labels), draw(labels, surface)))
    for seed in range(10 if long else 1):
        rng = Random(f"{seed}{language}")
        deck, tokens = crowd(rng)
        play = show(driver, under_way(deck, *tokens, fog=True))
        feed, settings = driver.screen.desk.plugin(TableControls).feed, table_of(driver.app).settings
        for width, miniatures in ((600, True), (900, True), (750, False)):
            projection, painter = Projection(Calibration(width_mm=width), (1280, 720)), TablePainter()
            chosen, canvas = replace(settings, miniatures=miniatures), pygame.Surface(projection.canvas, depth=32)
            target = feed.camera(projection).centre(rng.choice(tokens).at)
            for gesture in (lambda pixel, on: None, feed.hover, lambda pixel, on, feed=feed: feed.click(pixel, on, 0)):
                gesture(target, projection)
                feed.draw(painter, canvas, projection, chosen, 0.0)
                view, labels = play.players.view, drawn[-1]
                assert len(labels.placed) >= 4
                ink = ink_of(view, labels.camera, miniatures_in(view, play.fight, chosen))
                assert_nothing_covered(labels, ink, [plate.rect for plate in painter.plates])


@pytest.mark.parametrize("corner", ["topleft", "midtop", "midbottom"])
@pytest.mark.parametrize("shows_log", [True, False])
def test_the_plates_leave_an_attack_at_the_edge_in_sight(driver, corner, shows_log):
    ada = token("Ada", "crew", "J9", weapons=(weapon(knockback=2),))
    play = show(driver, under_way(board(24, 18), ada, token("Drone", "aliens", "K9", force_vitale=5)))
    driver.screen.desk.shows_log = shows_log
    driver.paint()
    x, y = getattr(pygame.Rect((0, 0), driver.pane.rect.size).inflate(-120, -70), corner)
    bring(driver, "J9", (x, y))
    driver.hover_hex("K9")
    camera = driver.screen.desk.labels.camera
    arrow = camera.centre(H("K9")), camera.centre(play.intent.preview.knocks[0].throw.path[-1])
    assert not any(meets(ink_of(play.view, camera), box) or box.clipline(arrow) for box in plates_on(driver))
    driver.click_hex("K9")
    driver.wait(0.2)
    assert play.timeline.playing
    assert not any(box.collidepoint(end) for box in plates_on(driver) for end in (camera.centre(H("J9")), arrow[0]))


def test_a_button_that_has_stepped_aside_can_be_clicked(driver):
    play = show(driver, under_way(board(24, 18), token("Ada", "crew", "J9"), token("Foe", "foe", "K9")))
    play.bots.pause(True)
    play.session.seating = replace(play.session.seating, bots=frozenset({"crew"}))
    driver.paint()
    home = driver.control("bots.resume").rect
    bring(driver, "J9", home.move(-driver.pane.rect.x, -driver.pane.rect.y).center)
    assert not driver.control("bots.resume").rect.colliderect(home)
    driver.click("bots.resume")
    assert not play.bots.paused


def test_a_token_bears_the_same_letter_here_as_on_the_table_and_its_name_there_shows_under_the_mouse(driver, tags):
    monsters = token("Crawler 7", "brood", "D3"), token("Crawler 3", "brood", "C4")
    play = show(driver, under_way(board(12, 7), token("Ada", "crew", "C3"), *monsters, fog=True))
    controls, before = driver.screen.desk.plugin(TableControls), driver.app.window.get_surface().copy()
    assert controls.letters() == {}
    table_of(driver.app).open()
    letters = {who(play, "Crawler 3").id: "A", who(play, "Crawler 7").id: "B"}
    assert controls.letters() == table_letters(play.players.view) == letters
    assert "Table: Crawler" not in tags()
    token_box = pygame.Rect(driver.hex_pixel("D3"), (0, 0)).inflate(40, 50)
    after = driver.app.window.get_surface()
    pictures = (pygame.image.tobytes(each.subsurface(token_box), "RGB") for each in (before, after))
    assert len(set(pictures)) == 2
    driver.hover_hex("D3")
    assert "Table: Crawler B" in tags()
    driver.hover_hex("C4")
    assert "Table: Crawler A" in tags()


def test_the_zoom_buttons_step_aside_for_a_token_but_never_from_under_the_mouse(driver):
    show(driver, under_way(board(40, 30), token("Ada", "crew", "T15"), token("Drone", "aliens", "B28")))
    driver.hover_hex("T16")
    home = driver.control("map.fit").rect
    corner = home.centerx - driver.pane.rect.x, home.centery - driver.pane.rect.y
    bring(driver, "T15", corner)
    aside = driver.control("map.in").rect
    assert aside.y == home.y and aside.right < home.centerx - driver.pane.camera.spacing / 3
    driver.move_to(aside.center)
    bring(driver, "T15", (aside.centerx - driver.pane.rect.x, corner[1]))
    assert driver.control("map.in").rect == aside

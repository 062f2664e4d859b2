"""Puts a small fight on the screen."""

from game.engine.resolve import take_stock
from game.session.history import Seating, Session
from game.ui.fight.screen import FightScreen
from game.ui.plugins import FIGHT_PLUGINS
from tests.builders import board, fight, token
from tests.playing import in_first_round


def under_way(on, *tokens, **more):
    return in_first_round(fight(on, *tokens, **more))


def duel(*things, ada=None, drone=None, **more):
    tokens = token("Ada", "crew", "B3", **ada or {}), token("Drone", "aliens", "F3", **drone or {})
    return under_way(board(12, 7, *things), *tokens, **more)


def show(driver, state, real_dice=(), bots=(), autosave=False):
    session = Session.of(take_stock(state))
    session.seating = Seating(frozenset(real_dice), frozenset(bots))
    driver.app.push(FightScreen(driver.app, session, plugins=FIGHT_PLUGINS, autosave=autosave))
    driver.paint()
    return driver.screen.play


def words(driver):
    """All that the panels show, on one line."""
    return " ".join(" ".join(driver.texts()).split())


def who(play, name):
    return next(each for each in play.fight.tokens if each.name == name)

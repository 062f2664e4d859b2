"""Puts a small fight on the screen."""

from msgspec.structs import replace

from game.engine.resolve import take_stock
from game.model.fight import Initiative, Turn
from game.session.history import Seating, Session
from game.ui.gm.screen import FightScreen
from tests.builders import board, fight, token


def under_way(on, *tokens, **more):
    """In its first round, with the tokens playing in the order given."""
    ids = range(1, len(tokens) + 1)
    order = tuple(Initiative(each, 20 - each) for each in ids)
    return replace(
        fight(on, *tokens, **more), phase="fighting", round=1, order=order, waiting=tuple(ids[1:]), turn=Turn(1)
    )


def duel(*things, ada=None, drone=None, **more):
    tokens = token("Ada", "crew", "B3", **ada or {}), token("Drone", "aliens", "F3", **drone or {})
    return under_way(board(12, 7, *things), *tokens, **more)


def show(driver, state, real_dice=(), bots=(), autosave=False):
    session = Session.of(take_stock(state))
    session.seating = Seating(frozenset(real_dice), frozenset(bots))
    driver.app.push(FightScreen(driver.app, session, autosave=autosave))
    driver.paint()
    return driver.screen.play


def words(driver):
    """All that the panels show, on one line."""
    return " ".join(" ".join(driver.texts()).split())


def who(play, name):
    return next(each for each in play.fight.tokens if each.name == name)

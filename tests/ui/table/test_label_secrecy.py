"""Where a label lands tells what was in its way, so in a melee no secret may push one by a pixel."""

import pygame
import pytest
from msgspec.structs import replace

from game.draw.table.frame import TablePainter
from game.draw.table.projection import Projection
from game.engine.resolve import take_stock
from game.model.board import Label
from game.model.table import Calibration, TableSettings
from game.model.token import Condition
from game.session.history import Session
from game.session.play import Play
from game.ui.fight.thinking import Thinker
from game.ui.table.feed import Feed
from tests.builders import H, board, fight, token, zone
from tests.playing import in_first_round

POSTS = "G6", "H5", "I5", "H7"
BESIDE = "F6", "G5", "J6", "H4", "G7", "H8", "J5"  # where the names go


def melee(*others, numbers=(1, 2, 3, 4), words=(), shape=None, **monster):
    deck = replace(board(15, 11, zone("dark", "I7")), labels=(Label(1, H("H6"), "Mess"), *words))
    party = token("Ada", "crew", "H6"), token("Bo", "crew", "I6")
    monsters = (token(f"Crawler {number}", "brood", at, **monster) for number, at in zip(numbers, POSTS, strict=True))
    thing = token(**{"name": "Thing", "side": "brood", "at": "I7"} | (shape or {}))
    return in_first_round(fight(deck, *party, *monsters, thing, *others, fog=True))


def lurkers(**more):
    return [token(f"Crawler {number}", "brood", at, **more) for number, at in enumerate(BESIDE, 5)]


def frames(state, miniatures):
    """At rest, aiming at a monster, and pointing at a free hex."""
    feed = Feed(Play(Session.of(take_stock(state)), Thinker()), lambda: None, H("H6"))
    projection, painter = Projection(Calibration(width_mm=450), (720, 540)), TablePainter()
    canvas, pictures = pygame.Surface(projection.canvas, depth=32), []
    for name in (None, "H5", "J6"):
        feed.hover(name and feed.camera(projection).centre(H(name)), projection)
        feed.draw(painter, canvas, projection, TableSettings(miniatures=miniatures), 0.0)
        pictures.append(pygame.image.tobytes(canvas, "RGB"))
    return pictures


SECRETS = {
    "hidden tokens where the names go": lambda: melee(*lurkers(hidden=True)),
    "notes where the names go": lambda: melee(words=[Label(n, H(at), "Trap", True) for n, at in enumerate(BESIDE, 2)]),
    "the game master's numbers": lambda: melee(numbers=(7, 9, 12, 40)),
    "an enemy's health": lambda: melee(force_vitale=140),
    "what a shape is": lambda: melee(shape={"name": "Crawler 9", "conditions": (Condition("stunned", -1),)}),
}


@pytest.mark.parametrize("miniatures", [False, True])
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_moves_no_label(secret, miniatures):
    assert frames(SECRETS[secret](), miniatures) == frames(melee(), miniatures)


@pytest.mark.parametrize("miniatures", [False, True])
def test_the_same_things_in_the_open_do_show(miniatures):
    plain = frames(melee(), miniatures)
    assert len(set(plain)) == 3
    for state in (melee(*lurkers()), melee(words=[Label(2, H("J6"), "Trap")])):
        assert set(frames(state, miniatures)).isdisjoint(plain)

"""Both windows, for real, under an X server."""

import ctypes
import ctypes.util

import pytest
from PIL import Image

from game.draw.table.projection import Projection
from game.files.formats.map_writer import write_map
from game.files.formats.settings import change_settings
from game.model.scenario import Scenario
from game.model.table import Calibration, TableSettings
from game.ui.table.framing import first_middle
from tests.builders import H, token
from tests.rooms import fogged, rooms
from tests.ui.xserver import XServer, require

DISPLAY, WINDOW = (2400, 900), (1600, 600)
CROOKED = Calibration(1500, 600, corners=((0.05, 0.1), (0.95, 0.0), (1.0, 1.0), (0.0, 0.9)), quarter_turns=2)


@pytest.fixture
def server(tmp_path):
    require("import")
    server = XServer(tmp_path, DISPLAY)
    yield server
    server.close()


def press_close_box(server, window):
    """What a window manager sends. There is none here, and xdotool can only destroy a window."""
    xlib, word = ctypes.CDLL(ctypes.util.find_library("X11")), ctypes.c_long
    xlib.XOpenDisplay.restype, xlib.XInternAtom.restype = ctypes.c_void_p, word
    display = ctypes.c_void_p(xlib.XOpenDisplay(server.environment["DISPLAY"].encode()))
    protocols, delete = (xlib.XInternAtom(display, name, False) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    client_message, bits = 33, 32
    event = (word * 24)(client_message, 0, 0, 0, window, protocols, bits, delete)
    xlib.XSendEvent(display, word(window), False, word(0), event)
    xlib.XCloseDisplay(display)


def test_the_table_is_played_from_blanked_and_closed_while_the_fight_goes_on(server, tmp_path):
    start = fogged(rooms(), token("Foe", "foe", "J4"))
    write_map(tmp_path / "rooms.toml", Scenario("Rooms", start.board, start.tokens, start.players))
    change_settings(table=TableSettings(calibrations={"1:2400x900": CROOKED}))
    server.launch("play", tmp_path / "rooms.toml", "--table", windows=2)
    laptop, table = sorted(server.windows(), key=lambda each: "table" in server.run("xdotool", "getwindowname", each))
    server.run("xdotool", "windowsize", laptop, 960, 540, "windowmove", laptop, 0, 0, "windowmove", table, 800, 300)
    server.run("xdotool", "windowraise", table)

    projection = Projection(CROOKED, WINDOW, DISPLAY)
    camera = projection.camera(start.board.grid, first_middle(start, projection))

    def pixel(name):
        x, y, divisor = projection.to_window @ (*camera.centre(H(name)), 1)
        return round(x / divisor), round(y / divisor)

    def is_lit(name):
        server.run("import", "-window", table, shot := tmp_path / "table.bmp")
        with Image.open(shot) as picture:
            return picture.convert("L").getpixel(pixel(name)) > 40

    server.wait_for(lambda: is_lit("D6"), "the players' room")
    assert not is_lit("J4")
    server.click(table, pixel("D2"))
    server.saved(lambda session: session.fight.token(1).at == H("D2"), "the move clicked on the table")

    server.focus(table)
    server.key("b")
    server.wait_for(lambda: not is_lit("D6"), "the blank")
    server.focus(laptop)
    server.key("b")
    server.wait_for(lambda: is_lit("D6"), "the picture's return")

    press_close_box(server, table)
    server.wait_for(lambda: server.windows() == [laptop], "the table's closing")
    server.key("ctrl+z")
    server.saved(lambda session: session.position == 0, "an undo on the laptop")
    server.key("t")
    table = server.wait_for(lambda: next((each for each in server.windows() if each != laptop), None), "a new table")
    server.wait_for(lambda: is_lit("D6") and not is_lit("J4"), "the same calibrated picture")
    assert "Traceback" not in server.output

"""A real X server of the test's own, the game in a process of its own, and xdotool as the user's hands.

Import the `xserver` fixture into a test module to use it.
"""

import os
import shutil
import subprocess
import sys
import time

import pytest

from game.files.saves.listing import list_saves
from game.files.saves.store import load_save
from game.model.message import HexfireError

PATIENCE = 60  # seconds: only how long to wait before giving up, on a machine that may be very busy


def require(*programs):
    if missing := [program for program in programs if shutil.which(program) is None]:
        stop = pytest.fail if os.environ.get("HEXFIRE_REQUIRE_X") == "1" else pytest.skip
        stop(f"needs {', '.join(missing)}")


class XServer:
    def __init__(self, folder, size=(1280, 720)):
        require("Xvfb", "xdotool")
        self.game = None
        self._output = folder / "game-output.txt"
        reader, writer = os.pipe()
        # With -displayfd, Xvfb takes a free display and names it once it is ready.
        command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size[0]}x{size[1]}x24", "-noreset"]
        self._server = subprocess.Popen([*command, "-nolisten", "tcp"], pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            number = pipe.readline().strip()
        assert number, "Xvfb did not start"
        self.environment = {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        self.environment["SDL_VIDEO_X11_WMCLASS"] = "hexfire"
        self.environment.pop("WAYLAND_DISPLAY", None)

    def close(self):
        for process in (self.game, self._server):
            if process is not None:
                process.terminate()
                try:
                    process.wait(5)
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.wait()

    def run(self, *command, check=True):
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.environment, capture_output=True, text=True, check=check).stdout

    def launch(self, *arguments, windows=1):
        """Run `hexfire` with these arguments, and give the keyboard to its first window, which is returned."""
        program = "import sys; from game.cli.main import main; sys.exit(main())"
        with self._output.open("w") as output:
            command = [sys.executable, "-c", program, *map(str, arguments)]
            self.game = subprocess.Popen(command, env=self.environment, stdout=output, stderr=output)
        self.wait_for(lambda: len(self.windows()) >= windows, "the game's window")
        window = self.windows()[0]
        self.focus(window)
        return window

    @property
    def output(self):
        return self._output.read_text() if self._output.exists() else ""

    def windows(self):
        return sorted(
            map(int, self.run("xdotool", "search", "--onlyvisible", "--class", "hexfire", check=False).split())
        )

    def focus(self, window):
        self.run("xdotool", "windowfocus", "--sync", window)

    def click(self, window, pixel, button=1):
        self.run("xdotool", "mousemove", "--window", window, round(pixel[0]), round(pixel[1]), "click", button)

    def key(self, *keys):
        """X key names, or key codes as numbers."""
        self.run("xdotool", "key", *keys)

    def set_keyboard(self, layout):
        require("setxkbmap")
        self.run("setxkbmap", layout)

    def wait_for(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.game is None or self.game.poll() is None, f"the game stopped before {what}:\n{self.output}"
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{self.output}"
            time.sleep(0.05)
        return result

    def saved(self, condition=lambda session: True, what="an autosave"):
        """The game's own autosave, once it satisfies `condition`: the way to see what a click did."""

        def look():
            try:
                saves = [save for save in list_saves() if save.automatic and not save.set_aside]
                session = load_save(saves[0].path) if saves else None
            except HexfireError:
                return None
            return session if session is not None and condition(session) else None

        return self.wait_for(look, what)


@pytest.fixture
def xserver(tmp_path):
    server = XServer(tmp_path)
    yield server
    server.close()

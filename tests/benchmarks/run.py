"""What the rows of one run share: a folder, a display, and processes that start with nothing cached."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property

from game.files.map_writer import write_map
from tests.benchmarks.decks import small_deck
from tests.benchmarks.processes import set_environment
from tests.benchmarks.unit import shapely_unit
from tests.ui.xserver import XServer


class Run:
    def __init__(self, folder, quick):
        self.folder, self.quick = folder, quick
        os.environ.update(HEXFIRE_HOME=str(folder / "home"), PYGAME_HIDE_SUPPORT_PROMPT="1")

    def close(self):
        if "display" in vars(self):
            self.display.close()

    @cached_property
    def display(self):
        return XServer(self.folder, (1920, 1080))

    def unit(self):
        """S on the small deck. Each row takes it anew, as a machine's pace drifts."""
        return shapely_unit(small_deck())

    def map_file(self, scenario):
        write_map(path := self.folder / f"{scenario.name}.toml", scenario)
        return path

    def apart(self, function, *arguments, environment=()):
        context, changes = multiprocessing.get_context("spawn"), (dict(environment),)
        with ProcessPoolExecutor(1, context, set_environment, changes) as process:
            return process.submit(function, *arguments).result()

    def on_display(self, function, *arguments):
        return self.apart(function, *arguments, environment=self.display.environment)

    def hexfire(self, *arguments):
        """The command itself, started and not waited for."""
        program = "import sys; from game.cli.main import main; sys.exit(main())"
        return subprocess.Popen([sys.executable, "-c", program, *map(str, arguments)], stdout=subprocess.DEVNULL)

"""What the rows of one run share: a folder, a display, and processes that start with nothing cached."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import cached_property

from game.files.formats.map_writer import write_map
from tests.benchmarks.decks import small_deck
from tests.benchmarks.processes import set_environment
from tests.benchmarks.unit import shapely_unit
from tests.ui.xserver import XServer

_SCREEN = 1920, 1080
_under_way = []  # in a process of `Run.in_turns`, its generator


class Run:
    def __init__(self, folder, quick):
        self.folder, self.quick = folder, quick
        os.environ.update(HEXFIRE_HOME=str(folder / "home"), PYGAME_HIDE_SUPPORT_PROMPT="1")

    def close(self):
        if "display" in vars(self):
            self.display.close()

    @cached_property
    def display(self):
        return XServer(self.folder, _SCREEN)

    def unit(self):
        """S on the small deck. Each row takes it anew, as a machine's pace drifts."""
        return shapely_unit(small_deck())

    def map_file(self, scenario):
        write_map(path := self.folder / f"{scenario.name}.toml", scenario)
        return path

    def apart(self, function, *arguments, environment=()):
        with _process(environment) as process:
            return process.submit(function, *arguments).result()

    def on_display(self, function, *arguments):
        return self.apart(function, *arguments, environment=self.display.environment)

    def in_turns(self, generate, *argument_lists):
        """`zip` of a generator's runs, each with its own process and display: a drifting pace falls on all alike."""
        with ExitStack() as stack:
            processes = []
            for arguments in argument_lists:
                display = stack.enter_context(closing(XServer(self.folder, _SCREEN)))
                processes.append(stack.enter_context(_process(display.environment)))
                processes[-1].submit(_begin, generate, arguments).result()
            while None not in (results := [process.submit(_go_on).result() for process in processes]):
                yield results

    def hexfire(self, *arguments, stdout=subprocess.DEVNULL, stderr=None):
        """The command itself, started and not waited for."""
        program = "import sys; from game.cli.main import main; sys.exit(main())"
        return subprocess.Popen([sys.executable, "-c", program, *map(str, arguments)], stdout=stdout, stderr=stderr)


def _process(environment):
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), set_environment, (dict(environment),))


def _begin(generate, arguments):
    _under_way.append(generate(*arguments))


def _go_on():
    return next(_under_way[0], None)

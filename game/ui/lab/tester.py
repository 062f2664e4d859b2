"""The tests of one map as it changes, each compared with the one before or with another map."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.lab.advice.compare import Comparison, compare
from game.lab.battles.trial import usual_battles
from game.lab.party import Party
from game.lab.report.changes import changes
from game.model.message import Message
from game.ui.lab.run import MapTest, Setup, Version
from game.ui.shell.base import Shell

# The last test of each file, so that a test from the menu and one from the editor are compared with each other.
LastTests = dict[Path, MapTest]


class Tester:
    """Runs and compares the tests of the map that `source` gives. The editor keeps its own after the screen closes."""

    def __init__(
        self,
        app: Shell,
        last_tests: LastTests,
        source: Callable[[], Version],
        on_end: Callable[[], object] = lambda: None,
        party: Party = (),
    ) -> None:
        self.app, self.source, self.on_end = app, source, on_end
        self._by_file = last_tests
        version = source()
        self._last = self._by_file.get(version.path.resolve()) if version.path else None
        self.setup = self._last.setup if self._last else Setup(usual_battles(version.scenario))
        self.setup = replace(self.setup, party=party or self.setup.party)
        self.previous: MapTest | None = None  # the last test of another version of this map
        self.rival: Version | None = None  # chosen by the user, in place of the previous test
        self.other: MapTest | None = None  # what the latest test is compared with
        self.comparison: Comparison | None = None
        self.changes: list[Message] = []
        self.run = self._begin(version)

    @property
    def active(self) -> MapTest | None:
        return next((run for run in (self.run, self.other) if run and run.running), None)

    @property
    def compares_rules(self) -> bool:
        return self.rival is not None and self.rival.scenario is self.run.version.scenario

    def start(self) -> None:
        version = self.source()
        self.close()
        if self.rival and self.compares_rules:
            self.rival = replace(self.rival, scenario=version.scenario)
        self.run = self._begin(version)

    def stop(self) -> None:
        if active := self.active:
            active.stop()

    def close(self) -> None:
        self.run.questions.stop()
        if active := self.active:
            active.job.cancel()

    def compare_with(self, rival: Version | None) -> None:
        """None goes back to the previous test."""
        if self.other and self.other.running:
            self.other.job.cancel()
        self.rival, self.other, self.comparison = rival, None, None
        if not self.run.running:
            self._fight_the_other()

    def _begin(self, version: Version) -> MapTest:
        if self._last and self._last.version != version:
            self.previous = self._last
        self.other = self.other if self.rival and self.other and self.other.results else None
        self.comparison = None
        return MapTest(self.app, version, self.setup, self._ended)

    def _ended(self) -> None:
        if self.run.results:
            self._last = self.run
            if path := self.run.version.path:
                self._by_file[path.resolve()] = self.run
        self._fight_the_other(may_start=not self.run.stopped)
        if not self.active:
            self.on_end()

    def _fight_the_other(self, may_start: bool = True) -> None:
        """Fight the other version again if need be, as a comparison needs the same dice and starts on both sides."""
        version = self.rival or (self.previous.version if self.previous else None)
        if version is None or self.run.results is None:
            return
        setup = replace(self.run.setup, battles=len(self.run.results.battles))
        known = (run for run in (self.other, self.previous) if run and _will_do(run, version, setup))
        self.other = next(known, None)
        if self.other:
            self._compare()
        elif may_start:
            self.other = MapTest(self.app, version, setup, self._other_ended)

    def _other_ended(self) -> None:
        self._compare()
        self.on_end()

    def _compare(self) -> None:
        if self.other and self.other.results and self.run.results:
            self.comparison = compare(self.other.results, self.run.results)
            self.changes = changes(self.other.trial, self.run.trial)


def _will_do(run: MapTest, version: Version, setup: Setup) -> bool:
    enough = run.results is not None and len(run.results.battles) >= setup.battles
    return enough and (run.version, replace(run.setup, battles=setup.battles)) == (version, setup)

"""Work that follows each edit on another thread: checking the map, keeping its draft, watching its file."""

from collections.abc import Callable
from functools import partial

from game.files.formats.warnings import map_warnings
from game.lab.checks.problems import Checked, all_problems, sifted
from game.model.message import HexfireError
from game.model.problem import Problem
from game.model.scenario import Scenario
from game.ui.editor.bench import Bench
from game.ui.kit import Ui
from game.words import say, tr

DRAFT_BANNER = "editor.draft"


class Watcher:
    """Starts on the latest map a moment after a change. Never two at once, so it cannot fall behind."""

    delay = 0.0

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.busy = False
        self._due: float | None = None

    def behind(self) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        raise NotImplementedError

    def tick(self, ui: Ui) -> None:
        if self.busy or not self.behind():
            self._due = None
        elif self._due is not None and ui.now >= self._due:
            self.busy = True
            self.start()
        else:
            self._due = self._due or ui.now + self.delay
            ui.animate(self._due - ui.now)


class Checker(Watcher):
    delay = 0.25

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.problems: list[Problem] = []
        self.ignored: list[Problem] = []
        self.checked: Scenario | None = None

    def behind(self) -> bool:
        return self.checked is not self.bench.scenario

    def start(self) -> None:
        scenario = self.bench.scenario

        def done(found: Checked) -> None:
            problems, self.ignored = found
            if not scenario.tokens:  # every room is out of reach from the moment it is drawn until it has its door
                problems = [problem for problem in problems if problem.kind != "unreachable"]
            self.problems, self.checked, self.busy = problems, scenario, False

        def failed(error: HexfireError) -> None:
            done(Checked([Problem("unchecked", "warning", error.message)], []))

        rules = self.bench.rules
        self.bench.app.work(
            lambda: sifted(scenario, all_problems(scenario, rules) + map_warnings(scenario)), done, failed
        )


class DraftKeeper(Watcher):
    delay = 1.0

    def behind(self) -> bool:
        document = self.bench.document
        return document.drafted is not (document.scenario if document.modified else None)

    def start(self) -> None:
        app, document = self.bench.app, self.bench.document
        scenario = document.scenario

        def done(warning: str | None) -> None:
            document.drafted, self.busy = scenario, False
            app.banner(DRAFT_BANNER, warning)

        if document.modified:
            write = partial(document.draft.write, scenario, document.rules, document.path)
            app.work(write, done, lambda error: done(tr("editor.no_draft", cause=say(error.message))))
        else:
            document.drop_draft()
            self.busy = False
            app.banner(DRAFT_BANNER, None)


class Reloader(Watcher):
    """Follows a file that is being changed in a text editor, as long as that loses nothing."""

    delay = 0.2

    def __init__(self, bench: Bench, before: Callable[[], None]) -> None:
        super().__init__(bench)
        self._before = before
        self._tried: int | None = None

    def behind(self) -> bool:
        document = self.bench.document
        return document.changed_on_disk and document.stamp_on_disk() != self._tried and not document.modified

    def start(self) -> None:
        app, document = self.bench.app, self.bench.document
        scenario, self._tried = document.scenario, document.stamp_on_disk()

        def done(adopt: Callable[[], None]) -> None:
            self.busy = False
            if document.path and self.bench.scenario is scenario and not app.dialogs:
                self._before()
                adopt()
                app.toast(tr("editor.reloaded", file=document.path.name))

        def failed(error: HexfireError) -> None:
            self.busy = False
            app.toast(say(error.message), "warning")

        app.work(partial(document.read_again, app.may_read), done, failed)

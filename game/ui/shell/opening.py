"""Opening a map in the window: ask about pictures outside its folder, then tell what is amiss with the file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.files.formats.maps import read_map
from game.files.formats.warnings import map_warnings, withheld_pictures
from game.files.text import excerpt
from game.model.problem import Problem
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.ui.kit import Choice
from game.ui.shell.base import Shell
from game.words import say, tr

_MOST_WARNINGS = 20
_LONGEST_PATH = 400


def open_map(app: Shell, path: Path, rules: Ruleset, then: Callable[[Scenario], object], ask: bool = True) -> None:
    """`then` is called at once, or after an answer, or never if the user cancels."""
    scenario = read_map(path, rules, app.may_read)
    if ask and (outside := withheld_pictures(scenario)):
        # The file is read again after the answer, as it may have changed meanwhile.
        again = partial(open_map, app, path, rules, then)
        ask_about_pictures(app, path, outside, again, partial(again, ask=False))
        return
    then(scenario)
    tell_warnings(app, path.name, [problem for problem in map_warnings(scenario) if problem.kind != "outside-picture"])


def ask_about_pictures(
    app: Shell,
    path: Path,
    outside: Sequence[str],
    use: Callable[[], object],
    without: Callable[[], object] | None = None,
) -> None:
    """Enter never says yes: a stranger's map may name a private picture."""

    def allow() -> None:
        app.allowed_pictures.update(outside)
        use()

    choices = [Choice("pictures.use", tr("files.use_pictures"), allow)]
    if without is not None:
        choices.append(Choice("dialog.ok", tr("files.open_without"), without, "primary"))
    files = "\n".join(excerpt(file, _LONGEST_PATH) for file in outside)
    question = tr("files.outside_question", name=path.name)
    app.choose(tr("files.outside_title"), f"{question}\n\n{files}", choices, "warning")


def tell_warnings(app: Shell, title: str, warnings: Sequence[Problem]) -> None:
    lines = [say(problem.message) for problem in warnings[:_MOST_WARNINGS]]
    if more := len(warnings) - len(lines):
        lines.append(tr("files.more_warnings", count=more))
    if lines:
        app.tell(title, "\n\n".join(lines), "warning")

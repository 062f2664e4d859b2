"""The map being edited: its versions, its file, and the draft that outlives a crash."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from game.editing.history import EditHistory
from game.files.catalogue import is_bundled
from game.files.drafts import MapDraft
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.references import Consent
from game.files.formats.settings import note_recent
from game.grid.hexes import Grid
from game.model.board import Board
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.ui.cast.sides import HEROES
from game.words import tr

_FIRST_GRID = Grid(24, 17)


def blank_map() -> Scenario:
    return Scenario(tr("editor.untitled"), Board(_FIRST_GRID), players=HEROES)


class Document:
    def __init__(self, scenario: Scenario, rules: Ruleset, path: Path | None = None, *, saved: bool = True) -> None:
        self.history = EditHistory(scenario)
        self.rules = rules
        self.path = path
        self.draft = MapDraft()
        self.drafted: Scenario | None = None
        self._saved = scenario if saved else None
        self._stamp = self.stamp_on_disk()
        self._sides_met = scenario.colour_order

    @classmethod
    def opened(cls, path: Path, rules: Ruleset, scenario: Scenario) -> "Document":
        document = cls(scenario, rules, path.absolute())
        note_recent(path)
        return document

    @classmethod
    def recovered(cls, folder: Path, rules: Ruleset) -> "Document":
        draft = MapDraft(folder)
        document = cls(read_map(draft.path, rules), rules, draft.origin, saved=False)
        draft.claim()
        document.draft, document.drafted = draft, document.scenario
        # The map's own file may have been worked on since the crash.
        with suppress(OSError):
            if (document._stamp or 0) > draft.path.stat().st_mtime_ns:
                document._stamp = 0
        return document

    @property
    def scenario(self) -> Scenario:
        return self.history.scenario

    @property
    def modified(self) -> bool:
        return self.scenario is not self._saved and self.scenario != self._saved

    @property
    def read_only(self) -> bool:
        return self.path is not None and is_bundled(self.path)

    @property
    def changed_on_disk(self) -> bool:
        return self.stamp_on_disk() not in (None, self._stamp)

    def note_sides(self, sides: Iterable[str]) -> None:
        """Keep a colour for each of these sides, even while it has no token."""
        self._sides_met = tuple(dict.fromkeys((*self.colours_for(self.scenario), *sides)))

    def colours_for(self, edited: Scenario) -> tuple[str, ...]:
        """The order of colours in which the sides of an edited map look as they do now."""
        sides = (edited.players, *self.scenario.colour_order, *self._sides_met, *edited.colour_order)
        return tuple(side for side in dict.fromkeys(sides) if side)

    def read_again(self, consent: Consent) -> Callable[[], None]:
        """May run on another thread. What it returns puts the file's content in the map's place, as a step of undo."""
        assert self.path is not None
        stamp, scenario = self.stamp_on_disk(), read_map(self.path, self.rules, consent)

        def adopt() -> None:
            self.history.record(scenario)
            self._saved, self._stamp = scenario, stamp

        return adopt

    def save(self, path: Path) -> None:
        write_map(path, self.scenario, self.rules, comments_from=self.path)
        self.path, self._saved = path.absolute(), self.scenario
        self._stamp = self.stamp_on_disk()
        self.drop_draft()
        note_recent(path)

    def write_draft(self) -> Path:
        self.draft.write(self.scenario, self.rules, self.path)
        return self.draft.path

    def drop_draft(self) -> None:
        self.draft.discard()
        self.draft, self.drafted = MapDraft(), None

    def abandon(self) -> None:
        """The user has chosen to lose the changes."""
        self._saved = self.scenario
        self.drop_draft()

    def stamp_on_disk(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_mtime_ns if self.path else None
        return None

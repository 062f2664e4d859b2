"""How one screen opens another without importing it. `game.ui.router` carries these out."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from game.files.saves.schema import CURRENT_LINE
from game.grid.hexes import Orientation
from game.lab.battles.trial import Trial
from game.lab.party import Party
from game.model.message import Message
from game.model.scenario import Scenario
from game.session.history import Session

PLAY_TEST_KEY = "f5"  # from the editor to a fight, and back


class Routes(Protocol):
    def open_file(self, path: Path) -> None:
        """Resume a save, play a map, or import anything else."""

    def open_dropped(self, path: Path) -> None:
        """The same, after asking to leave whatever is open."""

    def play_map(self, path: Path) -> None: ...

    def resume(self, path: Path, line: int = CURRENT_LINE) -> None: ...

    def play_test(self, session: Session) -> None:
        """A fight over the editor, thrown away afterwards."""

    def replay(self, session: Session, number: int, plans: Sequence[Message] = ()) -> None:
        """Step through a simulated battle. `plans` say what each side follows."""

    def edit_map(self, path: Path | None) -> None:
        """With None, a new map."""

    def recover_map(self) -> None:
        """Offer the drafts that were never saved."""

    def examine_map(self, path: Path, party: Party = ()) -> None:
        """Test a map in the lab. `party` fights in place of the map's."""

    def balance_map(self, trial: Trial, path: Path | None, party: Party = ()) -> None:
        """Search for edits to the map as drawn. `party` is the user's own, to fight in place of the map's."""

    def import_file(
        self, path: Path, take: Callable[[Scenario], object] | None = None, orientation: Orientation = "pointy"
    ) -> None: ...

    def edit_cast(self) -> None: ...

"""What the editor's tools share: the map, the view of it, the selection and the clipboard."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce

from msgspec.structs import replace

from game.editing.excess import excess
from game.editing.hull import with_grown_floor
from game.editing.riders import with_riders_seated
from game.editing.selection import Selection
from game.editing.snapping import Mode
from game.editing.things import sides_of, things_of, with_colours, with_thing
from game.grid.hexes import Grid, Hex
from game.knowledge.view import View, gm_view
from game.model.board import Backdrop, Board, Light
from game.model.dice import Dice
from game.model.fight import Fight
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.decks import with_own_light
from game.ui.editor.document import Document
from game.ui.kit import Ui
from game.ui.mapview.host import MapHost
from game.ui.mapview.plugin import Plugin
from game.ui.shell.base import Shell
from game.words import say, tr

_REACH = 10  # design units


def view_of(scenario: Scenario, rules: Ruleset, colours: tuple[str, ...] = ()) -> View:
    """The map as the game master sees it.

    It avoids `new_fight`, which would work out every side's sight at each stroke.
    """
    sides = tuple(sides_of(scenario))
    fight = Fight(scenario.name, scenario.board, rules, scenario.tokens, "", Dice(), scenario.objective, sides=sides)
    return gm_view(replace(fight, colours=colours or scenario.colour_order))


class Bench(MapHost):
    def __init__(self, app: Shell, document: Document) -> None:
        super().__init__(app)
        self.document = document
        self._view_of = lru_cache(maxsize=2)(view_of)  # the map as it is, and as the tool would make it
        self.selection = Selection()
        self.clipboard: Scenario | None = None
        self.pasting: Scenario | None = None  # the piece that follows the mouse
        self.last_turn: tuple[Selection, Hex] | None = None  # what a rotation left selected, and its pivot
        self.snapping: Mode = "grid"

    @property
    def scenario(self) -> Scenario:
        return self.document.scenario

    @property
    def board(self) -> Board:
        return self.scenario.board

    @property
    def rules(self) -> Ruleset:
        return self.document.rules

    @property
    def view(self) -> View:
        return self.view_of(self.scenario)

    def view_of(self, scenario: Scenario) -> View:
        return self._view_of(scenario, self.rules, self.document.colours_for(scenario))

    @property
    def grid(self) -> Grid:
        return self.board.grid

    @property
    def fight(self) -> Fight:
        fight, wanted = self.view.fight, self.scenario.players
        sides = [token.side for token in fight.tokens]
        return replace(fight, players=wanted if wanted and wanted in sides else next(iter(sides), ""))

    @property
    def deck(self) -> int:
        """The one that shows. An undo may just have taken the pane's away."""
        return min(self.pane.deck, max(0, len(self.board.decks) - 1))

    @property
    def light(self) -> Light:
        return self.board.light_on(self.deck)

    @property
    def backdrop(self) -> Backdrop | None:
        return self.board.backdrop_on(self.deck)

    def commit_light(self, light: Light) -> None:
        self.commit(self.on(with_own_light(self.board, light, self.deck)))

    def on(self, board: Board) -> Scenario:
        return replace(self.scenario, board=board)

    def commit(self, scenario: Scenario, selection: Selection | None = None, topic: object = None) -> None:
        """One step of undo. `topic` joins it to the step before, if that had the same."""
        if reason := excess(scenario):
            self.app.toast(say(reason), "warning")
            return
        scenario = with_riders_seated(self.scenario, scenario, self.rules)
        colours = self.document.colours_for(scenario)
        self.document.note_sides(colours)
        scenario = with_grown_floor(self.scenario, with_colours(scenario, colours), self.rules)
        self.document.history.record(scenario, topic)
        if selection is not None:
            self.selection = selection
        self.app.redraw()

    def commit_tokens(self, tokens: Sequence[Token]) -> None:
        self.commit(reduce(with_thing, tokens, self.scenario))

    @property
    def selected_ids(self) -> set[int]:
        """Of the selected tokens."""
        return {id for kind, id in self.selection.things if kind is Token}

    def commit_reframed(self, scenario: Scenario) -> None:
        """Commit a change of size or orientation, and warn if it leaves things off the map."""
        lost = len(things_of(self.scenario)) - len(things_of(scenario))
        self.pasting = None
        before = self.scenario
        self.commit(scenario, Selection())
        if lost and self.scenario != before:
            self.app.toast(tr("editor.left_behind", n=lost), "warning")

    def reach(self, ui: Ui) -> float:
        """How near the mouse must be, in hexes: the same few pixels at any zoom."""
        return ui.px(_REACH) / self.pane.camera.spacing

    def snap_mode(self, ui: Ui) -> Mode:
        return "free" if ui.ctrl else self.snapping


EditorPlugins = Sequence[Callable[[Bench], Plugin]]

"""Which tokens a real figure stands for, and which figures are waiting to be moved."""

from collections.abc import Callable

from msgspec.structs import replace

from game.draw.table.news import Errand
from game.draw.tokens import lettered_name
from game.engine.commands import Action
from game.grid.hexes import Hex
from game.knowledge.side_view import side_view
from game.knowledge.view import View
from game.model.fight import Fight
from game.model.table import TableSettings
from game.model.token import Token
from game.session.history import Session


def miniatures_in(view: View, whole: Fight, settings: TableSettings) -> frozenset[int]:
    """The choice goes by the game master's names. A shape has no figure, which would tell what it is."""
    known = {token.id for token in view.fight.tokens} - view.shapes
    return frozenset(
        token.id for token in whole.tokens if token.id in known and settings.has_miniature(token, whole.players)
    )


class Errands:
    """The figures that a bot has moved or thrown, until the game master says that they stand where they should."""

    def __init__(self, session: Session, settings: Callable[[], TableSettings | None], deck: Callable[[], int]) -> None:
        """`settings` gives None while no table shows this fight, and `deck` the one that is on the table."""
        self._session, self._settings, self._deck = session, settings, deck
        self._position = session.position
        self.due: tuple[Errand, ...] = ()
        session.listeners.append(self._follow)

    def done(self) -> None:
        self.due = ()

    def set_out(self) -> None:
        """Another deck is on the table, so each of its figures is to be put down."""
        settings = self._settings()
        figures = self._figures(self._session.fight, settings).values() if settings else ()
        self.due = tuple(Errand(token, None, token.at) for token in sorted(figures, key=lambda token: token.name))

    def _follow(self, first_new: int) -> None:
        session, settings = self._session, self._settings()
        earlier, self._position = self._position, session.position
        if first_new != session.position:
            self.due = self.due if earlier == session.position else ()  # an undo, or a redo
        elif settings is not None and (self.due or self._is_a_bots_doing()):
            self.due = self._with_last_step(settings)

    def _is_a_bots_doing(self) -> bool:
        """Its own action, or its shot at somebody who walks."""
        session = self._session
        step = session.steps[session.position]
        shooters = (step.fight.find(event.token) for event in step.events if event.kind == "attack")
        actor = step.fight.find(step.command.actor) if isinstance(step.command, Action) else None
        return any(token and token.side in session.seating.bots for token in (actor, *shooters))

    def _with_last_step(self, settings: TableSettings) -> tuple[Errand, ...]:
        """Only the players' views are compared, so that no errand tells of a secret."""
        session = self._session
        before, after = (self._figures(session.steps[session.position - back].fight, settings) for back in (1, 0))
        starts = {number: token.at for number, token in before.items()}
        starts_still: dict[int, Hex | None] = {errand.token.id: errand.start for errand in self.due}
        tokens = {errand.token.id: errand.token for errand in self.due} | before | after
        errands = [
            Errand(token, starts_still.get(number, starts.get(number)), token.at if number in after else None)
            for number, token in tokens.items()
        ]
        is_over = session.fight.phase == "over"  # a fallen party sees nothing, but its enemies have not left
        moved = (errand for errand in errands if errand.start != errand.end and (errand.end or not is_over))
        return tuple(sorted(moved, key=lambda errand: errand.token.name))

    def _figures(self, fight: Fight, settings: TableSettings) -> dict[int, Token]:
        view, grid = side_view(fight), fight.board.grid
        figures = miniatures_in(view, fight, settings)
        standing = (token for token in view.fight.tokens if token.id in figures and not token.seat)
        here = (token for token in standing if grid.deck_of(token.at) == self._deck())
        # The name must outlast this view, as a figure is taken off when it is no longer in one.
        return {token.id: replace(token, name=lettered_name(view, token)) for token in here}

"""Changing every picture of a map at once."""

from collections.abc import Callable

from msgspec.structs import replace

from game.model.board import Backdrop
from game.model.picture import Picture
from game.model.scenario import Scenario


def with_pictures(scenario: Scenario, change: Callable[[Picture], Picture | None]) -> Scenario:
    """None takes a picture out, and with it a handout that has nothing else."""

    def changed(picture: Picture | None) -> Picture | None:
        return picture and change(picture)

    def relaid(backdrop: Backdrop | None) -> Backdrop | None:
        picture = change(backdrop.picture) if backdrop else None
        return replace(backdrop, picture=picture) if backdrop and picture else None

    board = scenario.board
    decks = tuple(replace(deck, backdrop=relaid(deck.backdrop)) for deck in board.decks)
    handouts = (replace(handout, picture=changed(handout.picture)) for handout in scenario.handouts)
    return replace(
        scenario,
        board=replace(board, backdrop=relaid(board.backdrop), decks=decks),
        tokens=tuple(replace(token, portrait=changed(token.portrait)) for token in scenario.tokens),
        handouts=tuple(handout for handout in handouts if not handout.is_blank),
    )


def unmoored(scenario: Scenario) -> Scenario:
    """Its pictures keep no trace of the folders that they came from, and those that are absent go."""
    return with_pictures(scenario, lambda picture: None if picture.absent else Picture(picture.data, picture.file_name))

"""An enemy's step into the area of an ambush, which springs it even if nobody sees the step."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from game.engine.alerts import alert
from game.engine.run import Run
from game.grid.hexes import Hex
from game.model.duty import duty_of
from game.model.token import Token


def into_an_ambush(run: Run, walker: Token, way: Sequence[Hex]) -> Callable[[Hex], bool] | None:
    """It never stops the walk: the ambushers act in their own turn. A hidden walker slips by."""
    lurking = [
        token
        for token in run.fight.tokens
        if token.area and token.orders == "ambush" and token.side != walker.side and not token.out
    ]
    if not lurking or walker.hidden:
        return None

    def enter(cell: Hex) -> bool:
        for token in lurking:
            if not token.area.isdisjoint(walker.hexes(run.fight.board.grid, cell)):
                duty = duty_of(token, run.fight.duties)
                if not duty.sprung:
                    run.update(duties={**run.fight.duties, token.id: replace(duty, sprung=True)})
                    alert(run, (token.id,))
        return False

    return enter

"""The players' side of the map being edited."""

from collections.abc import Callable

from msgspec.structs import replace

from game.ui.dialogs.players import PlayersDialog
from game.ui.editor.bench import Bench


def ask_for_players(bench: Bench, then: Callable[[], object] | None = None) -> None:
    def choose(side: str) -> None:
        bench.commit(replace(bench.scenario, players=side))
        if then is not None:
            then()

    bench.app.open(
        PlayersDialog(bench.app, bench.scenario.tokens, bench.scenario.players, bench.scenario.colour_order, choose)
    )

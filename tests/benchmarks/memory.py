"""Peak resident memory over an evening's play."""

from game.ui.table.window import table_of
from tests.benchmarks.decks import small_deck
from tests.benchmarks.figures import Figure
from tests.benchmarks.processes import peak_megabytes
from tests.benchmarks.sitting import SIZE, Sitting


def figures(run):
    actions = 200 if run.quick else 2000
    alone, both = run.on_display(playing, actions)
    work = f"Memory, {actions:,} actions on the small deck at 1080p"
    yield Figure(work, f"{alone:.0f} MB", "300 MB", alone <= 300)
    yield Figure("The same, then with the table open at 1080p", f"{both:.0f} MB", "300 MB", both <= 300)


def playing(actions):
    """Megabytes with one window, then with two."""
    sitting = Sitting(small_deck())
    sitting.play_on(actions)
    _look_around(sitting)
    alone = peak_megabytes()
    table = table_of(sitting.app)
    table.open()
    table.window.size = SIZE
    sitting.play_on(actions // 10, a_frame_every=4)
    _look_around(sitting)
    assert table.window.get_surface().get_size() == SIZE
    sitting.close()
    return alone, peak_megabytes()


def _look_around(sitting):
    """Both views, at every zoom from the whole map to a room, which fills the caches of pictures."""
    for for_players in (True, False):
        sitting.screen.desk.show_players_view(for_players)
        sitting.key("home")
        for _ in range(10):
            sitting.key("+")
            for token in sitting.play.fight.tokens[::5]:
                sitting.pane.centre_on(token.at)
                sitting.finish_frame()

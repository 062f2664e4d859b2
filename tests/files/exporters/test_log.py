from game.engine.commands import Attack, PlaceTokens
from game.files.exporters.log import export_log, log_text
from game.session.history import Seating, Session
from game.session.seat import PlayersSeat, Seat
from game.words import set_language
from tests.builders import H, board, fight, token
from tests.files.samples import text_of


def evening():
    session = Session.of(fight(board(), token("Noëlle <b>{x}%s", "crew", "B3"), token("Rex", "raiders", "F3")))
    session.seat(Seating(real_dice=frozenset({"crew"})))
    session.submit(PlaceTokens(((2, H("G3")),)))
    session.submit(Attack(actor=1, target=2), [2])
    return session


def test_the_log_is_exported_in_order_with_the_game_masters_hand_marked(tmp_path):
    export_log(tmp_path / "log.txt", Seat(evening()))
    lines = [line.strip() for line in text_of(tmp_path / "log.txt").splitlines()]
    assert lines[0] == "Test"
    assert lines[2].startswith("[GM] Rex") and lines[3].startswith("Noëlle <b>{x}%s")
    assert lines[-1].endswith("(8 FV left)")


def test_the_log_follows_the_language_and_leaves_out_what_was_undone():
    session = evening()
    session.undo()
    set_language("fr")
    assert "[MJ] Rex" in log_text(Seat(session)) and "Noëlle" not in log_text(Seat(session))


def test_the_players_log_holds_no_secret_ruling():
    assert "[GM]" not in log_text(PlayersSeat(evening()))

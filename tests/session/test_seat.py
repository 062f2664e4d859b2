from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.commands import Attack, EndTurn, Move, Overrides, PaintFog, SetFog, SetPlayers, StartFight
from game.model.fog import Fog
from game.session.history import Seating, Session
from game.session.rights import Role
from game.session.seat import Asked, Played, PlayersSeat, Seat, Waiting
from game.words import say
from tests.builders import H, hexes, token
from tests.playing import under_way
from tests.rooms import fogged, rooms

FOE, BEHIND = token("Foe", "foe", "D2", 40), token("Behind", "foe", "J4")


def seats(state, **seating):
    session = Session.of(state)
    session.seat(Seating(**{name: frozenset(sides) for name, sides in seating.items()}))
    return session, Seat(session), PlayersSeat(session)


def test_a_refusal_tells_no_unseen_token_from_one_that_does_not_exist():
    _, _, players = seats(fogged(rooms(), BEHIND))
    assert players.submit(Move(H("J5"), actor=2)) == players.submit(Move(H("J5"), actor=99))
    assert players.submit(Attack(2, actor=1)) == players.submit(Attack(99, actor=1))


def test_a_seat_for_some_tokens_is_offered_only_their_actions():
    session, _, _ = seats(under_way(fogged(rooms(), token("Bo", "crew", "A1"), FOE)))
    ada, bo = (Seat(session, Role("crew", frozenset({each}))) for each in (1, 2))
    assert all(offer.refusal for offer in bo.offers())
    (end_turn,) = ada.offers()[-1].ways
    assert isinstance(bo.submit(end_turn.command), Refusal) and isinstance(ada.submit(end_turn.command), Played)
    assert bo.options().actor.name == "Bo" and ada.can_undo and not bo.can_undo


def test_a_side_undoes_its_own_choice_and_the_bots_answer_but_nobody_elses():
    session, gm, players = seats(under_way(fogged(rooms(), FOE)), bots=["foe"])
    players.submit(EndTurn(actor=1))
    gm.submit(EndTurn(actor=2))
    assert players.go_to(1) and players.undo() is None and session.position == 0
    assert players.redo() is None and session.position == 2
    session.seat(Seating())
    assert players.undo() and players.go_to(0) and session.position == 2


def test_a_side_cannot_redo_a_ruling_nor_undo_or_make_a_second_try():
    session, gm, players = seats(fogged(rooms(), FOE))
    gm.submit(SetFog(False))
    gm.undo()
    assert players.redo() and players.go_to(1) and session.position == 0
    players.submit(Attack(2, actor=1))
    assert isinstance(players.roll_again(Overrides(outcome="hit")), Refusal)
    gm.roll_again()
    assert players.undo() and session.position == 2


def test_each_die_is_asked_of_its_own_side_and_a_side_cannot_drop_anothers_action():
    session, gm, players = seats(fogged(rooms(), FOE), real_dice=["crew", "foe"])
    gm.submit(StartFight())
    assert players.cancel() and isinstance(players.submit(Move(H("B5"), actor=1)), Refusal)
    assert isinstance(players.answer(7), Refusal) and players.answer(4) == Waiting()
    assert players.asked is None and isinstance(players.answer(1), Refusal)
    # A tie would tell the enemy's Habilité.
    assert gm.answer(4).question.purpose == "roll_off" and players.asked is None
    assert gm.cancel() is None and len(session.steps) == 1


def test_a_side_is_asked_with_its_own_sum():
    _, _, players = seats(fogged(rooms(), FOE), real_dice=["crew"])
    asked = players.submit(Attack(2, actor=1))
    assert isinstance(asked, Asked) and (say(asked.roll.sum), asked.target) == ("Tir 4", 2)


def test_a_new_players_side_gets_nothing_that_the_old_one_explored_or_was_told():
    start = fogged(rooms(), BEHIND)
    _, gm, players = seats(start)
    for command in (Move(H("B5"), actor=1), PaintFog(hexes("A1:E7"), True), SetPlayers("foe")):
        gm.submit(command)
    _, _, never_crew = seats(replace(start, players="foe", fog=Fog()))
    assert players.view.floor == never_crew.view.floor and players.view.fight.board == never_crew.view.fight.board
    assert [each.name for each in players.view.fight.tokens] == ["Behind"] and players.view.fight.sides == ("foe",)
    assert list(players.log_backwards()) == [] and players.count_actions() == (0, 0) and not players.can_undo
    gm.undo()
    assert players.role == Role("crew") and len(list(players.log_backwards())) == 1

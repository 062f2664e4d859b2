from random import Random

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.answers import Question
from game.engine.resolve import resolve, take_stock
from game.knowledge.side_view import side_view
from game.session.history import Session, Step
from game.session.seat import PlayersSeat
from tests.builders import H, board, fight, token, wall
from tests.playing import random_fight, random_steps

# Two rooms, with a gap in the wall between them at row 4.
ROOMS = board(12, 7, wall("steel", (9.5, -3), (9.5, 7.5)), wall("steel", (9.5, 10.5), (9.5, 21)))
ADA, BO = token("Ada", "crew", "B4", habilite=10), token("Bo", "crew", "A1", habilite=0)


def played(*tokens, then=()):
    session = Session.of(take_stock(fight(ROOMS, *tokens, fog=True)))
    for command in (c.StartFight(everyone=True), *then):
        assert isinstance(session.submit(command), Step)
    return session


def on_show(session):
    shown = side_view(session.fight).fight
    return shown.round, shown.active and shown.active.name


def headings(session):
    log = reversed([event for _, event in PlayersSeat(session).log_backwards()])
    return [(event.kind, event.token or event.amount) for event in log if event.kind in ("round", "turn", "move")]


def test_the_turn_just_ended_stays_on_show_until_a_known_token_really_plays():
    lurkers = [token(name, "foe", at, habilite=5, hidden=True) for name, at in (("X", "C6"), ("Y", "D6"))]
    session = played(replace(ADA, habilite=20), replace(BO, habilite=-9), *lurkers, then=[c.EndTurn(actor=1)])
    for _ in lurkers:
        assert on_show(session) == (1, "Ada") and session.steps[-1].told == ()
        session.submit(c.EndTurn(actor=session.fight.active.id))
    assert on_show(session) == (1, "Bo")
    assert headings(session) == [("round", 1), ("turn", 1), ("turn", 2)]


def test_no_turn_is_called_before_an_unknown_token_that_plays_first_nor_a_round_that_it_opens():
    session = played(ADA, token("Foe", "foe", "H1", habilite=20))
    assert on_show(session) == (1, None)
    session.submit(c.EndTurn(actor=2))
    session.submit(c.EndTurn(actor=1))
    assert (session.fight.round, on_show(session)) == (2, (1, "Ada"))
    assert headings(session) == [("round", 1), ("turn", 1)]


def test_the_move_of_an_enemy_that_plays_last_is_told_in_its_own_round():
    foe = token("Foe", "foe", "H1", habilite=0, move=20)
    session = played(ADA, foe, then=[c.EndTurn(actor=1), c.Move(H("H4"), actor=2), c.Move(H("H1"), actor=2)])
    assert headings(session) == [("round", 1), ("turn", 1), ("turn", 2), ("move", 2), ("move", 2)]
    assert on_show(session) == (1, None)
    session.submit(c.EndTurn(actor=2))
    assert headings(session)[5:] == [("round", 2), ("turn", 1)]


def test_an_enemy_glimpsed_in_passing_opens_its_round_once():
    foe = token("Foe", "foe", "H1", habilite=20, move=20)
    first_round = [c.EndTurn(actor=2), c.EndTurn(actor=1)]
    session = played(ADA, foe, then=[*first_round, c.Move(H("H7"), actor=2), c.Move(H("H1"), actor=2)])
    session.submit(c.EndTurn(actor=2))
    assert headings(session)[2:] == [("round", 2), ("move", 2), ("move", 2), ("turn", 1)]


@pytest.mark.parametrize("stranger", [token("X", "foe", "C6", hidden=True), token("X", "foe", "H1")])
@pytest.mark.parametrize("seed", range(25))
def test_a_tie_with_an_unknown_token_asks_the_players_nothing_and_changes_nothing_that_they_see(stranger, seed):
    def seen(*others):
        crew = [token(name, "crew", at) for name, at in (("Ada", "B4"), ("Bo", "A4"))]
        state, rng, asked = take_stock(fight(ROOMS, *crew, *others, fog=True, seed=seed)), Random(seed), []
        for command in (c.StartFight(everyone=True), c.AddTokens((token("Late", "crew", "C4"),))):
            answers = []
            while isinstance(result := resolve(state, command, answers, {"crew"}), Question):
                asked.append((result.purpose, state.find(result.token) and state.token(result.token).name))
                answers.append(rng.choice([3, 4]))
            state = result.fight
        view = side_view(state).fight
        return asked, [(view.token(entry.token).name, entry.score) for entry in view.order]

    assert seen(stranger, replace(stranger, name="Y", at=stranger.at._replace(column=stranger.at.column + 1))) == seen()


def test_in_random_fights_the_players_are_told_nothing_early_and_nothing_of_alerts(long):
    secrets = {"event.alerted", "event.together", "event.lot", "gm.alerts", "gm.stands_down"}
    for seed in range(150 if long else 8):
        rng = Random(seed)
        session = Session.of(random_fight(rng, fog=True))
        random_steps(rng, session, 30)
        for step in session.steps:
            truth, shown = step.fight, side_view(step.fight).fight
            assert secrets.isdisjoint(event.message.key for event in step.told)
            assert not (shown.alerted or shown.standing_by or shown.together or shown.surprise)
            assert shown.round <= truth.round
            assert shown.turn in (None, truth.turn) or (shown.turn.acted and shown.turn.move_over)
            really = {(event.kind, event.token, event.amount) for event in step.events}
            for event in step.told:
                if event.kind == "turn":
                    before = session.steps[session.steps.index(step) - 1].fight
                    assert ("turn", event.token, 0) in really or before.turn.token == event.token

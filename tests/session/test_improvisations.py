"""Every improvisation, at random, in a room so crowded that they meet: fire, crates, bodies, crews, watchers."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

from game.engine import commands as c
from game.engine.answers import Question, Refusal
from game.engine.attack import preview
from game.engine.resolve import resolve, take_stock
from game.files.saves.store import load_save, write_save
from game.model.fight import Dropped
from game.rules.faults import faults
from game.session.history import Session
from game.session.seat import PlayersSeat
from game.words import say
from tests.builders import WATCHING, H, board, fight, hazard, lamp, scenario_of, terrain, token, wall, weapon
from tests.crews import aboard, rover
from tests.improvising import improvise, kind_of
from tests.playing import FIREBOMB, GRENADE, MEDIKIT, SMOKE_GRENADE

KINDS = {"wall", "terrain", "lamp", "lock", "item", "strike", "shove", "drag", "Give", "Take", "Watch", "Mend"}
KINDS |= {"Embark", "ChangeSeat", "BailOut"}


def crowded(seed):
    things = wall("door", (6.5, 4.5), (6.5, 7.5), locked=True), wall("window", (6.5, 7.5), (6.5, 10.5)), lamp("B4")
    things += terrain("crate", "C5", "D2"), hazard("fire", "B2", "C1", "A4"), hazard("smoke", "C4", rounds=2)
    tokens = (
        token("Ada", "crew", "C3", 30, tir=8, weapons=(weapon(), SMOKE_GRENADE)),
        token("Bo", "crew", "D3", 30, tir=8, weapons=(weapon(), GRENADE)),
        token("Rex", "foe", "C2", 30, tir=8, weapons=((FIREBOMB, GRENADE)[seed % 2], weapon())),
        token("Kit", "foe", "C4", 30, tir=8),
        token("Body", "foe", "B3", 0, full_force_vitale=9, gear=(MEDIKIT,)),
        token("Lurker", "foe", "L7", hidden=True, orders="wait"),
        rover("D3", weapons=(weapon("gun"),)),
    )
    ground = (Dropped(1, H("A3"), GRENADE),)
    state = fight(board(12, 7, *things), *tokens, rules=WATCHING, fog=True, seed=seed, ground=ground)
    return take_stock(aboard(state, 7, {2: 2}))


def next_command(rng, state):
    actor = state.active or rng.choice(state.fighters)
    if actor.name == "Lurker":
        return c.SkipTurn()
    walk = c.Move(rng.choice(state.board.grid.within(H("C3"), 2)), actor=actor.id)
    return rng.choice([improvise(rng, state) or c.EndTurn(actor=actor.id)] * 4 + [walk])


def odds_are_the_outcomes(state, attack):
    counted = Counter()
    for first, second in product(range(1, 7), repeat=2):
        events = resolve(state, attack, (first, second if first == 6 else 1, *[1] * 6), state.sides).events
        counted[next(event.outcome for event in events if event.outcome)] += 1
    odds = preview(state, attack).odds
    return odds == {outcome: Fraction(counted[outcome], 36) for outcome in odds}


def test_each_keeps_the_board_sound_and_the_secrets_and_is_undone_replayed_and_reloaded(tmp_path, long):
    played = Counter()
    for seed in range(60 if long else 6):
        rng, session = Random(seed), Session.of(start := crowded(seed))
        players, given, answered = PlayersSeat(session), [], {}
        if seed % 3:
            session.submit(c.StartFight(everyone=True))
        for _ in range(40):
            before, answers = session.fight, []
            command = next_command(rng, before)
            while isinstance(result := session.submit(command, answers), Question):
                answers.append(rng.choice(result.choices))
            if isinstance(result, Refusal):
                continue
            if isinstance(command, c.Attack) and not played[kind_of(command)]:
                assert odds_are_the_outcomes(before, command), command
            played[kind_of(command)] += 1
            answered[session.position] = answers
            now = session.fight
            assert len({each.at for each in now.on_board}) == len(now.on_board), command
            assert faults(scenario_of(now), now.rules) == [] and all(say(event.message) for event in result.events)
            given += [players.view.fight, list(players.events_at(session.position))] * now.token(6).hidden
        assert "Lurker" not in repr(given)
        steps = list(session.steps)
        write_save(path := tmp_path / f"{seed}.hexfire", session)
        assert list(load_save(path).steps) == steps
        while session.can_undo:
            session.undo()
        assert session.fight == start
        for place, step in enumerate(steps[1:], 1):
            assert session.submit(step.command, answered.get(place, ())) == step
    assert set(played) >= KINDS

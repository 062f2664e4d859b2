"""Seeded evenings of play, with the game master's rulings, mistakes and undoing."""

import random
from functools import cache

from game.engine.answers import Question, Refusal
from game.engine.start import new_fight
from game.files.formats.maps import read_map
from game.grid.hexes import Hex
from game.model.campaign import players_tokens
from game.session.campaign import Travel
from game.session.history import Seating, Session, Step
from game.session.seat import Seat
from tests.builders import RULES
from tests.files.samples import MAP
from tests.playing import random_command


@cache
def scenario():
    return read_map(MAP)


@cache
def opening():
    return new_fight(scenario(), RULES, seed=2**70)


def act(rng, session):
    """One action that the rules accept."""
    while True:
        command, answers = random_command(rng, session.fight), []
        while isinstance(result := session.submit(command, answers), Question):
            answers.append(rng.choice(result.choices))
        if isinstance(result, Step):
            return


def play(session, actions, seed=0):
    rng = random.Random(seed)
    for _ in range(actions):
        act(rng, session)


def travel(rng, session):
    """Some of the party go to a new map or to a visited one. The first of them always goes."""
    campaign, party = session.campaign, [token.id for token in players_tokens(session.fight)]
    who = frozenset(party[:1] + [each for each in party if rng.random() < 0.6])
    others = [place for place in range(len(campaign.sites)) if place != campaign.here]
    to = rng.choice(others) if others and (rng.random() < 0.6 or not who) else scenario()
    if isinstance(Seat(session).direct(Travel(to, who, rng.choice([None, Hex(1, 1)]))), Refusal):
        act(rng, session)


def change(rng, session, journeys=False):
    """Exactly one change that an autosave must follow."""
    luck = rng.random()
    if luck < 0.1 and session.can_undo:
        session.go_to(max(0, session.position - rng.randint(1, 3)))
    elif luck < 0.3 and session.can_redo:
        session.redo()
    elif journeys and luck < 0.45:
        travel(rng, session)
    elif luck > 0.97:
        session.seat(Seating(frozenset(rng.sample(["équipage", "raiders"], 1)), frozenset({"raiders"})))
    else:
        act(rng, session)


def evening(changes, seed=0, start=None, journeys=False):
    rng, session = random.Random(seed), Session.of(start or opening())
    for _ in range(changes):
        change(rng, session, journeys)
    return session


def state(session):
    return list(session.steps), session.position, session.seating

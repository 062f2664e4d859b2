"""Opening a campaign of 20 maps and 10,000 actions, against one of its maps alone."""

from random import Random
from statistics import median

from msgspec.structs import replace

from game.engine.commands import LieDown, Move, StandUp
from game.engine.start import new_fight
from game.files.saves.store import load_save, write_save
from game.model.campaign import ONE_MAP, players_tokens
from game.session.campaign import Travel
from game.session.history import Session, Step
from game.session.seat import Played, Seat
from tests.benchmarks.decks import small_deck
from tests.benchmarks.figures import Figure, ms, seconds_of
from tests.builders import RULES

MAPS, ACTIONS = 20, 10_000


def figures(run):
    session = _campaign(ACTIONS // MAPS)
    last_stay = [replace(step, campaign=ONE_MAP) for step in session.steps[session.campaign.arrived :]]
    paths = run.folder / "campaign.hexfire", run.folder / "alone.hexfire"
    write_save(paths[0], session)
    write_save(paths[1], Session(last_stay))
    del session, last_stay
    times = [[seconds_of(load_save, path) for path in paths] for _ in range(3 if run.quick else 9)]
    whole, alone = map(median, zip(*times, strict=True))
    measured = f"{ms(whole)} = {whole / alone:.1f} × its last map's {ms(alone)}"
    yield Figure(
        f"Opening a campaign of {MAPS} maps and {ACTIONS:,} actions", measured, "2 × one map", whole <= 2 * alone
    )


def _campaign(actions_a_map):
    rng, session = Random(0), Session.of(new_fight(small_deck(), RULES, fog=False))
    for number in range(1, MAPS + 1):
        while session.position < number * actions_a_map:
            token = rng.choice(session.fight.tokens)
            walk = Move(rng.choice(session.fight.board.grid.neighbours(token.at)), actor=token.id)
            posture = (StandUp if token.prone else LieDown)(actor=token.id)
            assert isinstance(session.submit(walk), Step) or session.submit(posture)
        if number < MAPS:
            party = frozenset(token.id for token in players_tokens(session.fight))
            assert isinstance(Seat(session).direct(Travel(small_deck(number), party)), Played)
    return session

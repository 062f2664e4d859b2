"""Rolling for the order of play."""

from itertools import groupby

from game.engine.run import Run
from game.model.fight import Initiative
from game.model.message import msg
from game.model.token import Token


def roll_order(run: Run) -> None:
    tokens = [token for token in run.fight.tokens if not token.out]
    scores = {token.id: _roll(run, token) for token in tokens}

    def rank(token: Token) -> tuple[int, int]:
        return -scores[token.id], -token.habilite

    ranked = [token for _, tied in groupby(sorted(tokens, key=rank), rank) for token in _roll_off(run, list(tied))]
    run.update(order=tuple(Initiative(token.id, scores[token.id]) for token in ranked))


def enlist_arrivals(run: Run) -> None:
    """Roll into the order whoever is not in it. They play this round if their place is still to come."""
    enlisted = {entry.token for entry in run.fight.order}
    for token in run.fight.tokens:
        if token.id in enlisted or token.out:
            continue
        entry, order = Initiative(token.id, _roll(run, token)), list(run.fight.order)
        place = next((n for n, other in enumerate(order) if _goes_before(run, entry, other)), len(order))
        order.insert(place, entry)
        ids = [each.token for each in order]
        waiting = set(run.fight.waiting)
        if run.fight.turn is None or run.fight.turn.token in ids[:place]:
            waiting.add(token.id)
        run.update(order=tuple(order), waiting=tuple(each for each in ids if each in waiting))


def _goes_before(run: Run, entry: Initiative, other: Initiative) -> bool:
    token, rival = run.fight.token(entry.token), run.fight.token(other.token)
    ours, theirs = (entry.score, token.habilite), (other.score, rival.habilite)
    return ours > theirs or (ours == theirs and _roll_off(run, [token, rival], f"/{token.name}")[0] is token)


def _roll(run: Run, token: Token) -> int:
    die = run.die(token, "initiative")
    score = die + token.habilite
    message = msg("event.initiative", name=token.mention, die=die, habilite=token.habilite, score=score)
    run.tell("initiative", message, token.id, dice=(die,), amount=score, by_gm=False)
    return score


def _roll_off(run: Run, tied: list[Token], occasion: str = "") -> list[Token]:
    """On a stream apart, and untold to the players: a tie with a hidden token must change nothing that they see."""
    if len(tied) == 1:
        return tied
    stream = f"/roll-off {run.fight.round}{occasion}"
    faces = {token.id: run.die(token, "roll_off", stream=stream) for token in tied}
    for token in tied:
        message = msg("event.roll_off", name=token.mention, die=faces[token.id])
        run.tell("note", message, token.id, dice=(faces[token.id],), secret=True, by_gm=False)
    groups = groupby(sorted(tied, key=lambda token: -faces[token.id]), lambda token: faces[token.id])
    return [token for _, group in groups for token in _roll_off(run, list(group), occasion)]

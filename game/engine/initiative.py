"""Rolling for the order of play, and joining or leaving it."""

from collections.abc import Iterable, Set
from itertools import groupby

from msgspec import Struct

from game.engine.run import Run
from game.knowledge.fog.tokens import is_shown
from game.model.fight import Fight, Initiative
from game.model.message import msg
from game.model.token import Token


class _Place(Struct, frozen=True):
    """One roll's place in the order: a token, or a group that plays together with its roller first."""

    tokens: list[Token]
    score: int

    @property
    def roller(self) -> Token:
        return self.tokens[0]

    @property
    def rank(self) -> tuple[int, int]:
        """The lowest plays first."""
        return -self.score, -self.roller.habilite


def roll_order(run: Run) -> None:
    fight = run.fight
    tokens = [token for token in fight.fighters if token.id not in fight.standing_by]
    places = sorted([_roll(run, team) for team in _teams(fight, tokens)], key=lambda place: place.rank)
    ties = groupby(places, lambda place: place.rank)
    run.update(order=_entries([place for _, tied in ties for place in _untie(run, list(tied))]))


def to_play(fight: Fight, ids: Iterable[int]) -> tuple[int, ...]:
    """Those of them who may have a turn this round: in a round of surprise, only one side does."""
    if fight.round == 1 and fight.surprise:
        return tuple(each for each in ids if fight.token(each).side == fight.surprise)
    return tuple(ids)


def enlist_arrivals(run: Run) -> None:
    """Roll into the order whoever is neither in it nor standing by. They play this round if their place is to come."""
    fight = run.fight
    settled = fight.standing_by.union(entry.token for entry in fight.order)
    arrivals = [token for token in fight.fighters if token.id not in settled]
    if asleep := {token.id for token in arrivals if token.orders == "wait"} - fight.alerted:
        run.update(standing_by=fight.standing_by | asleep)
    for team in _teams(fight, [token for token in arrivals if token.id not in asleep]):
        _enlist(run, team)


def leave_order(run: Run, ids: Set[int]) -> None:
    fight = run.fight
    run.update(
        order=tuple(entry for entry in fight.order if entry.token not in ids),
        waiting=tuple(each for each in fight.waiting if each not in ids),
        turn=None if fight.turn and fight.turn.token in ids else fight.turn,
    )


def take_off_board(run: Run, ids: Set[int]) -> None:
    leave_order(run, ids)
    fight = run.fight
    tokens = tuple(token for token in fight.tokens if token.id not in ids)
    run.update(tokens=tokens, alerted=fight.alerted - ids, standing_by=fight.standing_by - ids)


def _team_of(fight: Fight, token: Token) -> tuple[str, str] | int:
    return (token.side, token.group) if token.group in fight.together else token.id


def _teams(fight: Fight, tokens: list[Token]) -> list[list[Token]]:
    """Those who share a roll. The best Habilité rolls, among the members that the players know of if there are any."""
    teams: dict[object, list[Token]] = {}
    for token in tokens:
        teams.setdefault(_team_of(fight, token), []).append(token)
    for team in teams.values():
        if len(team) > 1:
            team.sort(key=lambda token: (not is_shown(fight, token), -token.habilite))
    return list(teams.values())


def _entries(places: list[_Place]) -> tuple[Initiative, ...]:
    return tuple(Initiative(token.id, place.score) for place in places for token in place.tokens)


def _roll(run: Run, team: list[Token]) -> _Place:
    token = team[0]
    die = run.die(token, "initiative")
    score = die + token.habilite
    message = msg("event.initiative", name=token.mention, die=die, habilite=token.habilite, score=score)
    run.tell("initiative", message, token.id, dice=(die,), amount=score, by_gm=False)
    _tell_followers(run, token, team[1:])
    return _Place(team, score)


def _tell_followers(run: Run, roller: Token, others: list[Token]) -> None:
    if others:
        message = msg("event.together", name=roller.mention, names=tuple(token.mention for token in others))
        run.tell("note", message, roller.id, secret=True, by_gm=False)


def _enlist(run: Run, team: list[Token]) -> None:
    fight = run.fight
    runs = groupby(fight.order, lambda entry: (_team_of(fight, fight.token(entry.token)), entry.score))
    places = [_Place([fight.token(entry.token) for entry in entries], score) for (_, score), entries in runs]
    mates = [n for n, place in enumerate(places) if _team_of(fight, place.roller) == _team_of(fight, team[0])]
    if mates:
        position, new = mates[-1] + 1, _Place(team, places[mates[-1]].score)
        _tell_followers(run, places[mates[-1]].roller, team)
    else:
        new = _roll(run, team)
        position = _position_of(run, new, places)
    order = _entries([*places[:position], new, *places[position:]])
    waiting = set(fight.waiting)
    if fight.turn is None or any(entry.token == fight.turn.token for entry in _entries(places[:position])):
        waiting.update(to_play(fight, [token.id for token in team]))
    run.update(order=order, waiting=tuple(entry.token for entry in order if entry.token in waiting))


def _position_of(run: Run, new: _Place, places: list[_Place]) -> int:
    """Found among the places that the players know of first, so that the others cannot shift it."""
    occasion = f"/{new.roller.name}"

    def goes_before(other: _Place) -> bool:
        return new.rank < other.rank or (new.rank == other.rank and _untie(run, [new, other], occasion)[0] is new)

    known = [n for n, place in enumerate(places) if is_shown(run.fight, place.roller)]
    end = next((n for n in known if goes_before(places[n])), len(places))
    start = max((n + 1 for n in known if n < end), default=0)
    return next((n for n in range(start, end) if goes_before(places[n])), end)


def _untie(run: Run, tied: list[_Place], occasion: str = "") -> list[_Place]:
    """The tokens that the players know of roll off as if they were alone, and lots place the others among them.

    So an unknown token neither changes the order that the players see, nor has them pick up a die.
    """
    if len(tied) == 1:
        return tied
    stream = f"/roll-off {run.fight.round}{occasion}"
    unknown = [place for place in tied if not is_shown(run.fight, place.roller)]
    if len(unknown) == len(tied):
        return _roll_off(run, tied, stream)
    ranked = _roll_off(run, [place for place in tied if place not in unknown], stream)
    for place in unknown:
        lot = run.die(None, "roll_off", len(ranked) + 1, f"{stream}/lot/{place.roller.name}")
        ranked.insert(lot - 1, place)
        run.tell("note", msg("event.lot", name=place.roller.mention), place.roller.id, secret=True, by_gm=False)
    return ranked


def _roll_off(run: Run, tied: list[_Place], stream: str) -> list[_Place]:
    """The dice come from a stream apart, so that a roll-off shifts no other roll."""
    if len(tied) == 1:
        return tied
    faces = {place.roller.id: run.die(place.roller, "roll_off", stream=stream) for place in tied}
    for token in (place.roller for place in tied):
        message = msg("event.roll_off", name=token.mention, die=faces[token.id])
        run.tell("note", message, token.id, dice=(faces[token.id],), secret=True, by_gm=False)
    ranked = sorted(tied, key=lambda place: -faces[place.roller.id])
    ties = groupby(ranked, lambda place: faces[place.roller.id])
    return [place for _, again in ties for place in _roll_off(run, list(again), stream)]

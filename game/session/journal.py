"""The journal: each fight, journey and rest in a few sentences, drawn from the steps of a stay."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from game.knowledge.retelling import retold
from game.model.campaign import Entry, players_tokens
from game.model.event import Event
from game.model.message import Message, Name, msg
from game.model.token import Token
from game.session.history import Session, Step

_OF_A_FIGHTER = ("initiative", "turn", "attack", "damage", "out")
_COPY = re.compile(r" (?:[0-9]+|[A-Z]{1,2})$")  # The players know copies by a letter.
_NOTED = ("campaign.travels", "campaign.rests", "campaign.played_again")


def journal_of(session: Session) -> tuple[Entry, ...]:
    """Up to where the game stands. It reads no step of an earlier stay."""
    places = range(session.campaign.arrived, session.position + 1)
    steps = [session.steps[place] for place in places if place == places[0] or not session.is_overruled(place)]
    return (*session.campaign.journal, *_entries(steps))


def _entries(steps: Sequence[Step]) -> Iterator[Entry]:
    fight: list[Step] = []
    phase = steps[0].fight.phase
    for step in steps:
        was, phase = phase, step.fight.phase
        if step is not steps[0] and ("fighting" in (was, phase) or was != phase == "over"):
            fight.append(step)
        if fight and phase != "fighting":
            yield _of_a_fight(fight)
            fight = []
        if step.events and (message := step.events[0].message).key in _NOTED:
            yield Entry(step.day, (message,), (message,))
    if fight:
        yield _of_a_fight(fight)


def _of_a_fight(steps: Sequence[Step]) -> Entry:
    last = steps[-1]
    side = last.fight.players
    told = [event for step in steps if step.fight.players == side for event in retold(step.told, step.fight, side)]
    events = [event for step in steps for event in step.events]
    return Entry(last.day, tuple(_sentences(last, events)), tuple(_sentences(last, told)))


def _sentences(last: Step, events: Sequence[Event]) -> Iterator[Message]:
    """Of other sides it says only what these events do, so that the players' events give the players' journal."""
    fight, party = last.fight, players_tokens(last.fight)
    rounds = max((event.amount for event in events if event.kind == "round"), default=0)
    key = "unfinished" if fight.phase == "fighting" else "fight" if rounds else "short_fight"
    yield msg(f"campaign.journal_{key}", map=Name(fight.name), rounds=rounds)
    own = {token.id for token in party}
    strangers = [event for event in events if event.kind in _OF_A_FIGHTER and event.token not in own]
    foes, fallen = ({event.token for event in strangers if event.kind in kinds} for kinds in (_OF_A_FIGHTER, ("out",)))
    if names := _counted(strangers):
        yield msg("campaign.journal_beaten" if fallen == foes else "campaign.journal_foes", names=names)
    if fallen != foes and (names := _counted(event for event in strangers if event.kind == "out")):
        yield msg("campaign.journal_fallen", names=names)
    yield from (event.message for event in events if event.kind == "result")
    if party:
        yield msg("campaign.journal_party", members=tuple(map(health_of, party)))


def health_of(token: Token) -> Message:
    left = max(0, token.force_vitale)
    return msg("campaign.journal_health", name=Name(token.name), left=left, full=token.full_force_vitale)


def _counted(events: Iterable[Event]) -> tuple[Name | Message, ...]:
    """Each token once, and copies of one character together. A shape has no name, and is left out."""
    names = {event.token: name.text for event in events if isinstance(name := event.message.values.get("name"), Name)}
    copies: defaultdict[str, list[str]] = defaultdict(list)
    for name in names.values():
        copies[_COPY.sub("", name)].append(name)
    return tuple(
        Name(each[0]) if len(each) == 1 else msg("campaign.several", name=Name(kind), count=len(each))
        for kind, each in copies.items()
    )

"""An action's events as the players' side saw them."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.grid.hexes import Hex
from game.grid.lines import on_segment
from game.knowledge.fog.damage import in_sight
from game.knowledge.fog.darkness import gaze_of
from game.knowledge.fog.names import aliases
from game.knowledge.fog.tokens import Shown, shown_to
from game.knowledge.fog.walls import disguise
from game.knowledge.turns import Herald
from game.model.event import Event
from game.model.fight import Fight
from game.model.message import Message, Name, Value, msg
from game.space.layout import layout_of


def witnessed(
    before: Fight, events: Sequence[Event], moments: Sequence[Fight], told_before: Iterable[Event] = ()
) -> tuple[Event, ...]:
    """`moments` are the states just after each event, and `told_before` is the players' log, newest first."""
    earlier = shown_to(before, before.players)
    herald = Herald(earlier, told_before)
    told: list[Event] = []
    for event, moment in zip(events, moments, strict=True):
        now = earlier.after(moment)
        if event.kind == "round" and event.amount == 1:
            told += herald.start_fight()
        told += map(_Witness(now, now).renamed, herald.turn(now))
        if event.kind not in ("round", "turn") and not event.secret and (seen := _Witness(earlier, now).report(event)):
            told += (*herald.round(moment.round), seen)
        earlier = now
    return tuple(told)


class _Witness:
    """What was in sight either just before an event or just after it was seen."""

    def __init__(self, before: Shown, after: Shown) -> None:
        self.both = before, after
        self.fight = after.fight

    def is_shown(self, token_id: int | None) -> bool:
        return any(shown.includes(token_id) for shown in self.both)

    def can_name(self, token_id: int | None) -> bool:
        return any(shown.includes(token_id) and token_id not in shown.shapes for shown in self.both)

    def shows(self, cell: Hex) -> bool:
        return any(shown.shows(cell) for shown in self.both)

    def is_ours(self, token_id: int | None) -> bool:
        token = self.fight.find(token_id)
        return token is not None and token.side == self.fight.players

    def report(self, event: Event) -> Event | None:
        if event.kind == "move" and not self.is_ours(event.token):
            return self._move(event)
        if event.kind == "door":
            seen = event if self.is_shown(event.token) or self._sees_door(event.wall) else None
        elif event.kind == "attack":
            seen = self._attack(event)
        elif event.kind == "wreck":
            seen = self._wreck(event)
        elif event.token is None:
            seen = self._place(event)
        else:
            seen = event if self.is_ours(event.token) else self._enemy(event)
        if seen is not None and seen.kind == "collision":
            seen = self._collision(seen)
        return seen and self.renamed(seen)

    def _move(self, event: Event) -> Event | None:
        """Only the last stretch of the path that was in sight."""
        assert event.token is not None
        walker, grid = self.fight.token(event.token), self.fight.board.grid
        visible = [any(map(self.shows, walker.hexes(grid, cell))) for cell in event.hexes]
        if walker.hidden or not any(visible):
            return None
        start = end = len(visible) - visible[::-1].index(True)
        while start and visible[start - 1]:
            start -= 1
        path = event.hexes[start:end]
        tokens = tuple(replace(walker, at=path[-1]) if token is walker else token for token in self.fight.tokens)
        there = shown_to(replace(self.fight, tokens=tokens), self.fight.players)
        message = event.message if visible[-1] else msg("fog.leaves", name=walker.mention, hex=path[-1].name)
        return _Witness(self.both[0], there).renamed(replace(event, message=message, hexes=path, amount=0))

    def _sees_door(self, door: int | None) -> bool:
        sights = (gaze_of(shown).made_out() for shown in self.both)
        return not self.fight.fog.enabled or any(door in sight.doors for sight in sights)

    def _attack(self, event: Event) -> Event | None:
        """The weapon and the sum would tell what the attacker is."""
        assert event.token is not None
        at_unseen_thing = (
            event.other is None and "target" in event.message.values and not self._makes_out(event.hexes[-1])
        )
        if self.can_name(event.token) and not at_unseen_thing:
            return (
                event
                if event.other is None or self.is_shown(event.other)
                else replace(event, hexes=event.hexes[:1] * 2)
            )
        name = self.fight.token(event.token).mention
        if event.other is None or not self.is_shown(event.other):
            return (
                Event("note", msg("fog.attacks_away", name=name), event.token) if self.is_shown(event.token) else None
            )
        message = msg("fog.attacks", name=name, target=self.fight.token(event.other).mention)
        if self.is_shown(event.token):
            return replace(event, message=message)
        return Event("note", message, other=event.other)

    def _wreck(self, event: Event) -> Event | None:
        """A wall may be out of sight though a hex before it is not."""
        hexes, fight = tuple(filter(self.shows, event.hexes)), self.fight
        stretches = [each for each in fight.damage if each.ends and each.hexes == event.hexes]
        if hexes and stretches and fight.fog.enabled and fight.fog.revealed.isdisjoint(hexes):
            seen = bool(in_sight(stretches, fight.board.grid, gaze_of(self.both[1]).made_out()))
        else:
            seen = any(map(self._makes_out, hexes))
        return replace(event, hexes=hexes) if seen else None

    def _makes_out(self, cell: Hex) -> bool:
        """Whether a thing on this hex is seen: far into the dark, it is not."""
        fog = self.fight.fog
        if not self.shows(cell) or not fog.enabled or cell in fog.revealed:
            return self.shows(cell)
        return any(not gaze_of(shown).too_dark[self.fight.board.grid.index(cell)] for shown in self.both)

    def _place(self, event: Event) -> Event | None:
        hexes = tuple(filter(self._makes_out if event.kind == "note" else self.shows, event.hexes))
        if hexes == event.hexes:
            return event
        if event.kind != "blast" or not hexes:
            return None
        return replace(event, hexes=hexes, message=event.message if hexes[0] == event.hexes[0] else msg("fog.blast"))

    def _enemy(self, event: Event) -> Event | None:
        assert event.token is not None
        if not self.is_shown(event.token):
            return None
        if event.kind == "thrown" and not self.both[1].includes(event.token):
            return None
        if event.kind == "heal":
            name = self.fight.token(event.token).mention
            return Event("note", msg("fog.healed", name=name), event.token)
        if event.kind in ("note", "initiative", "skill", "blast") and not self.can_name(event.token):
            return None
        return replace(event, left=None)

    def _collision(self, event: Event) -> Event:
        """A body thrown against a secret door hits a wall."""
        board, rules = self.fight.board, self.fight.rules
        crossed = layout_of(board, rules).doors_crossed(*event.hexes)
        centre = board.grid.centre(event.hexes[1])
        for door in (wall for wall in board.walls if wall.secret):
            met = door.id in crossed or any(on_segment(centre, a, b) for a, b in pairwise(door.points))
            if met and event.message.values.get("what") == msg("roll.thing", name=Name(door.kind)):
                values = event.message.values | {"what": msg("roll.thing", name=Name(disguise(rules)))}
                return replace(event, message=Message(event.message.key, values))
        return event

    def renamed(self, event: Event) -> Event:
        values = {key: self._value(value, key == "name") for key, value in event.message.values.items()}
        return replace(
            event,
            message=Message(event.message.key, values),
            token=event.token if self.is_shown(event.token) else None,
            other=event.other if self.is_shown(event.other) else None,
        )

    def _value(self, value: Value, opens_sentence: bool) -> Value:
        if isinstance(value, tuple):
            return tuple(self._word(item) if isinstance(item, Name | Message) else item for item in value)
        return self._word(value, opens_sentence) if isinstance(value, Name | Message) else value

    def _word(self, word: Name | Message, opens_sentence: bool = False) -> Name | Message:
        if isinstance(word, Message):
            return Message(word.key, {key: self._value(value, False) for key, value in word.values.items()})
        if word.token is None:
            return word
        if self.can_name(word.token):
            names = ChainMap(*map(aliases, self.both))
            return replace(word, text=names.get(word.token, word.text))
        if self.is_shown(word.token):
            return msg("fog.shape" if opens_sentence else "fog.a_shape")
        return msg("fog.someone" if opens_sentence else "fog.a_stranger")

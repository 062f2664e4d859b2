"""A game in progress: every step so far, and where in them we stand."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.engine.answers import Purpose, Question, Refusal, Resolution
from game.engine.commands import Action, Command, Overrides, RollDice, RollInSecret
from game.engine.resolve import resolve
from game.knowledge.witness import witnessed
from game.model.campaign import ONE_MAP, Campaign
from game.model.event import Event, EventKind
from game.model.fight import Fight
from game.model.message import msg
from game.model.props import NO_PROPS, Props
from game.session.bounds import PAST_A_LIMIT, out_of_bounds
from game.session.partly_read import copy_of, cut
from game.session.rights import Role

_ROLLED_AGAIN = msg("gm.rolled_again")
_OVERRULED = msg("gm.overruled")
_DICE_TOLD: dict[EventKind, dict[Purpose, slice]] = {
    "roll": {"first": slice(1), "second": slice(1, 2)},
    "drift": {"drift": slice(None)},
    "damage": {"damage": slice(None)},
}


class Step(Struct, frozen=True):
    """One whole action and the state that it left. The first step has no command, nor has a campaign's own."""

    fight: Fight
    command: Command | None = None
    events: tuple[Event, ...] = ()
    told: tuple[Event, ...] = ()  # what the players' side witnessed, with figures that `Seat.events_at` takes out
    campaign: Campaign = ONE_MAP
    day: int = 0  # the evening when it was played, as an ordinal; 0 if unknown

    @property
    def is_retry(self) -> bool:
        """Whether it starts from where the step before it started, and not from where that ended."""
        return bool(self.events) and self.events[0].message in (_ROLLED_AGAIN, _OVERRULED)


class Seating(Struct, frozen=True, forbid_unknown_fields=True):
    """Who plays each side. Apart from the fight, so that undo leaves it alone."""

    real_dice: frozenset[str] = frozenset()
    bots: frozenset[str] = frozenset()

    def solo(self, fight: Fight) -> "Seating":
        """Bots play every side but the players'."""
        others = frozenset(fight.sides) - {fight.players}
        return Seating(self.real_dice - others, others)

    def is_solo(self, fight: Fight) -> bool:
        return bool(self.bots) and self.bots == self.solo(fight).bots

    def carried(self, old: Fight, new: Fight) -> "Seating":
        """For the next map, where the party's side may have another name and the enemies be others."""

        def renamed(sides: frozenset[str]) -> frozenset[str]:
            return sides - {old.players, new.players} | ({new.players} if old.players in sides else set())

        seating = Seating(renamed(self.real_dice), renamed(self.bots))
        # On a map without enemies the bots stay seated, which keeps the game solo for the one after.
        was_solo = self.is_solo(old) or (self.bots and not self.solo(old).bots and old.players not in self.bots)
        return seating.solo(new) if was_solo and seating.solo(new).bots else seating


class Pending(Struct, frozen=True):
    """An action that waits for a real die, or for the choice of an ally. It is not saved."""

    role: Role  # who began it
    command: Command | None  # None for a roll made again
    attempt: Callable[[Sequence[int]], Step | Question | Refusal]
    answers: tuple[int, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def question(self) -> Question:
        return self.questions[-1]


class Session:
    """It trusts its caller. Players, tables and screens go through a `Seat`."""

    def __init__(
        self,
        steps: Sequence[Step],
        position: int | None = None,
        seating: Seating | None = None,
        props: Props = NO_PROPS,
        later_props: Mapping[int, Props] | None = None,
    ) -> None:
        """`props` are the first map's, and `later_props` the others', by their place in the campaign."""
        self.steps = copy_of(steps)  # Those of a campaign's earlier stays are slow to read: never go through them all.
        self.position = len(self.steps) - 1 if position is None else position
        self.seating = seating or Seating()
        self.first_props, self.later_props = props, dict(later_props or {})
        self.today: Callable[[], int] = lambda: 0  # Whoever has a clock gives it.
        self.pending: Pending | None = None
        # Called after every change with the first step that is new, or `len(steps)` if none is.
        self.listeners: list[Callable[[int], None]] = []

    @classmethod
    def of(cls, fight: Fight) -> "Session":
        return cls([Step(fight)])

    @property
    def fight(self) -> Fight:
        return self.steps[self.position].fight

    @property
    def campaign(self) -> Campaign:
        return self.steps[self.position].campaign

    @property
    def props(self) -> Props:
        here = self.campaign.here
        return self.later_props.get(here, NO_PROPS) if here else self.first_props

    def submit(self, command: Command, answers: Sequence[int] = ()) -> Step | Question | Refusal:
        """After a question nothing has changed: submit again with one more answer, or drop it to cancel."""
        return self._play(self.fight, command, answers)

    @property
    def can_roll_again(self) -> bool:
        step = self.steps[self.position]
        return step.command is not None and any(event.dice or event.outcome for event in step.events)

    @property
    def before_last_action(self) -> Fight:
        """Before its first try, if it was rolled again."""
        return self.steps[max(self.campaign.arrived, self.position - len(self._tries()))].fight

    def _tries(self) -> list[Step]:
        """Of the last action, the latest first."""
        first = next((place for place in range(self.position, 0, -1) if not self.steps[place].is_retry), 0)
        return [self.steps[place] for place in range(self.position, first - 1, -1)]

    def is_overruled(self, position: int) -> bool:
        """Whether that step was played over, so that what it tells no longer holds."""
        return position < self.position and self.steps[position + 1].is_retry

    def roll_again(self, answers: Sequence[int] = (), overrides: Overrides | None = None) -> Step | Question | Refusal:
        """Play the last action over with new dice or, given `overrides`, with those and the same dice.

        The new try is a step of its own, so that the first stays in the log and one undo brings it back.
        """
        command = self.steps[self.position].command
        if command is None or not self.can_roll_again:
            return Refusal(msg("refusal.nothing_rolled"), forcible=False)
        before = self.before_last_action
        # The seed of the roll being replaced, so that each new try differs from the last.
        dice = replace(before.dice, seed=self.fight.dice.seed)
        if isinstance(command, Action):
            command = replace(command, overrides=overrides or replace(command.overrides, outcome=None))
        note = Event("note", _OVERRULED if overrides else _ROLLED_AGAIN, by_gm=True)
        if isinstance(command, RollDice | RollInSecret):
            dice = self.fight.dice  # Their stream goes on, as a new seed would shift every token's dice.
        elif not overrides:
            dice = dice.reseeded()
        before = replace(before, dice=dice)
        if overrides:
            answers = self._with_dice_thrown(before, command, answers)
        return self._play(before, command, answers, (note,))

    def _dice_thrown(self) -> dict[tuple[int | None, Purpose], list[int]]:
        """For the last action, since it was last given new dice. By roller: several watchers may have attacked."""
        thrown: dict[tuple[int | None, Purpose], list[int]] = {}
        roller = None
        for step in self._tries():
            for event in step.events:
                roller = event.token if event.kind == "roll" else roller
                for purpose, faces in _DICE_TOLD.get(event.kind, {}).items():
                    if event.dice[faces]:
                        thrown.setdefault((roller, purpose), list(event.dice[faces]))
            if step.events and step.events[0].message == _ROLLED_AGAIN:
                break
        return thrown

    def _with_dice_thrown(self, fight: Fight, command: Command, new: Sequence[int]) -> list[int]:
        """Real dice that lie on the table are not asked for again: `new` answers only the other questions."""
        thrown, unused, answers = self._dice_thrown(), list(new), list[int]()
        while isinstance(asked := self._resolve(fight, command, answers), Question):
            faces = thrown.get((asked.token, asked.purpose))
            source = faces if faces and faces[0] in asked.choices else unused
            if not source:
                break
            answers.append(source.pop(0))
        return answers

    def _resolve(self, fight: Fight, command: Command, answers: Sequence[int]) -> Resolution | Question | Refusal:
        return resolve(fight, command, answers, self.seating.real_dice, set(fight.sides) - self.seating.bots)

    def _play(
        self, fight: Fight, command: Command, answers: Sequence[int], notes: tuple[Event, ...] = ()
    ) -> Step | Question | Refusal:
        if out_of_bounds(command):
            return PAST_A_LIMIT
        result = self._resolve(fight, command, answers)
        if isinstance(result, Question | Refusal):
            return result
        log = (
            event
            for place in range(self.position, self.campaign.arrived - 1, -1)
            for event in reversed(self.steps[place].told)
        )
        told = witnessed(fight, result.events, result.moments, log)
        # The players hear that a roll is taken back only if they had heard of the roll.
        heard = notes and any(event.dice or event.outcome for event in self.steps[self.position].told)
        told = notes + told if heard else told
        return self.add(Step(result.fight, command, notes + result.events, told, self.campaign))

    def add(self, step: Step) -> Step:
        """In the place of all that was undone."""
        step = replace(step, day=self.today())
        if (here := step.campaign.here) >= len(self.campaign.visited(self.fight)):
            # A journey that was undone may have led to another map in this place.
            self.later_props = {place: props for place, props in self.later_props.items() if place < here}
        self._carry_seating(step)
        self.position += 1
        self.pending = None
        cut(self.steps, self.position)
        self.steps.append(step)
        self._changed(self.position)
        return step

    def _carry_seating(self, step: Step) -> None:
        if step.campaign.here != self.campaign.here:
            self.seating = self.seating.carried(self.fight, step.fight)

    @property
    def can_undo(self) -> bool:
        return self.position > 0

    @property
    def can_redo(self) -> bool:
        return self.position < len(self.steps) - 1

    def undo(self) -> None:
        self.go_to(self.position - 1)

    def redo(self) -> None:
        self.go_to(self.position + 1)

    def go_to(self, position: int) -> None:
        if position != self.position and 0 <= position < len(self.steps):
            self._carry_seating(self.steps[position])  # first, as reading that step may fail
            self.position, self.pending = position, None
            self._changed(len(self.steps))

    def seat(self, seating: Seating) -> None:
        self.seating = seating
        self._changed(len(self.steps))

    def set_props(self, props: Props) -> None:
        if here := self.campaign.here:
            self.later_props = self.later_props | {here: props}
        else:
            self.first_props = props
        self._changed(len(self.steps))

    def last_turn_is_struck_out(self, position: int) -> bool:
        """Saves of format 1 announce the next turn while an unknown token plays, which is false if it then shows."""
        told = self.steps[position].told
        playing = self.steps[position].fight.turn
        if not told or told[-1].kind != "turn" or (playing and playing.token == told[-1].token):
            return False
        later = next((place for place in range(position + 1, self.position + 1) if self.steps[place].told), None)
        if later is None or (turn := self.steps[later - 1].fight.turn) is None or turn.token == told[-1].token:
            return False
        return any(event.kind == "turn" and event.token == turn.token for event in self.steps[later].told)

    def _changed(self, first_new: int) -> None:
        for listener in tuple(self.listeners):
            listener(first_new)

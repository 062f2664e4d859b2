"""A seat: all that one role sees of a session, and all that it can do to it.

Nothing that a side's seat gives out holds a secret, and nothing that it takes in gets past `rights`.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from game.engine.answers import Pause, Question, Refusal
from game.engine.attack import Preview, preview
from game.engine.budget import as_if_its_turn
from game.engine.commands import NO_OVERRIDES, Action, Attack, Command, Overrides, UseSkill
from game.engine.resolve import check
from game.knowledge.props import shown_props
from game.knowledge.retelling import retold
from game.knowledge.side_view import side_view
from game.knowledge.view import View, gm_view
from game.model.event import Event
from game.model.fight import Fight
from game.model.message import HexfireError, msg
from game.model.props import Handout, Props
from game.model.token import Token
from game.rules.modifiers import TargetNumber, skill_roll
from game.session.bounds import PAST_A_LIMIT, out_of_bounds
from game.session.campaign import Direction, step_for
from game.session.history import Pending, Session, Step
from game.session.intent import NO_STANCE, Options, Stance
from game.session.offers import Offer, offers
from game.session.overview import Overview, overview_of
from game.session.rights import GAME_MASTER, ONLY_THE_GAME_MASTER, Role, may_answer, permitted
from game.session.undoing import may_go_to, redo_position, undo_position

# The true reason for refusing what a side took to be allowed could name a secret.
NOT_NOW = Refusal(msg("fog.not_now"), forcible=False)
_NOT_YOUR_QUESTION = Refusal(msg("seat.not_your_question"), forcible=False)
_NO_SUCH_ANSWER = Refusal(msg("seat.no_such_answer"), forcible=False)
_NOT_YOURS_TO_UNDO = Refusal(msg("seat.not_yours_to_undo"), forcible=False)


class Asked(Struct, frozen=True):
    """A question that this seat may answer, with what it knows of the roll."""

    question: Question
    answers: tuple[int, ...] = ()  # those of its own that it has given in this action
    roll: TargetNumber | None = None
    target: int | None = None
    preview: Preview | None = None  # of a watcher's attack


class Waiting(Struct, frozen=True):
    """The action waits for somebody else's answer."""


class Played(Struct, frozen=True):
    events: tuple[Event, ...]


Reply = Played | Asked | Waiting | Refusal


class Seat:
    def __init__(self, session: Session, role: Role = GAME_MASTER) -> None:
        self._session = session
        self._role = role
        self._view: tuple[Fight, View] | None = None
        self._options: Options | None = None
        self._told: dict[int, tuple[Step, tuple[Event, ...]]] = {}

    @property
    def role(self) -> Role:
        return self._role

    @property
    def is_game_master(self) -> bool:
        return self.role.is_game_master

    @property
    def view(self) -> View:
        """While one of its watchers is asked, the walker is shown where it has halted."""
        fight = pause.fight if (pause := self._pause) else self._session.fight
        if self._view is None or self._view[0] is not fight:
            self._view = fight, self._view_of(fight)
        return self._view[1]

    @property
    def _pause(self) -> Pause | None:
        pending = self._session.pending
        if pending is None or not may_answer(self._session.fight, self.role, pending.question):
            return None
        return pending.question.pause

    @property
    def before_last_action(self) -> Fight:
        fight = self._session.before_last_action
        return fight if self.is_game_master else self._view_of(fight).fight

    def _view_of(self, fight: Fight) -> View:
        return gm_view(fight) if self.is_game_master else side_view(fight, self.role.side)

    @property
    def props(self) -> Props:
        return self._session.props if self.is_game_master else shown_props(self._session.props)

    @property
    def handouts(self) -> tuple[Handout, ...]:
        """Those that it may show."""
        changed = self.props.handouts
        return self.view.fight.handouts if changed is None else changed

    def set_props(self, props: Props) -> Refusal | None:
        if not self.is_game_master:
            return ONLY_THE_GAME_MASTER
        if out_of_bounds(props):
            return PAST_A_LIMIT
        self._session.set_props(props)
        return None

    def overview(self) -> Overview:
        return overview_of(self._session, self._view_of(self._session.fight))

    def direct(self, direction: Direction) -> Played | Refusal:
        """Travel, rest, and all else that is done to the campaign as a whole."""
        step = step_for(self._session, direction) if self.is_game_master else ONLY_THE_GAME_MASTER
        return step if isinstance(step, Refusal) else Played(self._session.add(step).events)

    def _was_there(self, step: Step) -> bool:
        """Whether its side was the players' then. The party's side may have another name on each map."""
        side, campaign = self.role.side, self._session.campaign
        if step.campaign.here != campaign.here and side == self._session.fight.players:
            side = campaign.sites[step.campaign.here].side if step.campaign.here < len(campaign.sites) else None
        return step.fight.players == side

    def events_at(self, position: int) -> tuple[Event, ...]:
        """What it was told of that step. Only the side that was the players' then has a record of it."""
        if not 0 <= position <= self._session.position:
            return ()
        try:
            return self._events_at(position)
        except HexfireError as damage:  # An earlier stay is read from the save only now.
            return (Event("note", damage.message),)

    def _events_at(self, position: int) -> tuple[Event, ...]:
        step = self._session.steps[position]
        if self.is_game_master:
            return step.events
        if not self._was_there(step):
            return ()
        kept = self._told.get(position)
        if kept is None or kept[0] is not step:
            kept = self._told[position] = step, retold(step.told, step.fight, step.fight.players)
        return kept[1][:-1] if self._session.last_turn_is_struck_out(position) else kept[1]

    def log_backwards(self) -> Iterator[tuple[int, Event]]:
        """Each event with its step's position, newest first, so that showing the log's end never reads it all."""
        for position in range(self._session.position, -1, -1):
            for event in reversed(self.events_at(position)):
                yield position, event

    def count_actions(self) -> tuple[int, int]:
        """Those played, and those undone that can be redone. A side counts only those that it was told of."""
        session = self._session
        if self.is_game_master:
            return session.position, len(session.steps) - 1 - session.position
        known = [bool(step.told) and self._was_there(step) for step in session.steps[1:]]
        return sum(known[: session.position]), sum(known[session.position :])

    def is_overruled(self, position: int) -> bool:
        """Whether it was told that this step was played over."""
        session = self._session
        with suppress(HexfireError):
            if session.is_overruled(position):
                return self.events_at(position + 1)[:1] == session.steps[position + 1].events[:1]
        return False

    def options(
        self, stance: Stance = NO_STANCE, selected: int | None = None, stand_in: int | None = None, idle: bool = False
    ) -> Options:
        """What its clicks mean. Outside a fight `selected` acts; the game master's `stand_in` acts out of turn."""
        view = self.view
        if not self.is_game_master:
            stance, stand_in = replace(stance, overrides=NO_OVERRIDES), None
        if view.fight.phase == "fighting" and (actor := view.fight.find(stand_in)):
            view = replace(view, fight=as_if_its_turn(view.fight, actor))
        else:
            actor = None if idle else self._actor(selected)
        kept = self._options
        if kept is None or kept.fight is not view.fight or kept.actor is not actor or kept.stance != stance:
            kept = self._options = Options(view, self.role, actor, stance)
        return kept

    def _actor(self, selected: int | None) -> Token | None:
        fight, role = self.view.fight, self.role
        if fight.phase == "fighting":
            return fight.active if role.plays(fight.active) else None
        playable = [token for token in fight.tokens if role.plays(token) and token.fights]
        if (chosen := fight.find(selected)) and (riders := fight.riders(chosen)):
            selected = riders[0].id
        return min(playable, key=lambda token: (token.id != selected, token.side != fight.players), default=None)

    def offers(self, selected: int | None = None) -> list[Offer]:
        return offers(self.options(selected=selected))

    def submit(self, command: Command) -> Reply:
        """A side is held first to what it knows, so that a refusal's reason comes from its own view."""
        allowed = permitted(self._session.fight, self.role, command)
        if isinstance(allowed, Refusal):
            return allowed
        if not self.is_game_master:
            if isinstance(allowed, Action) and allowed.duty:
                return ONLY_THE_GAME_MASTER  # Notes on a token are a bot's, and the game master's to read.
            if out_of_bounds(allowed):
                return PAST_A_LIMIT
            if refusal := check(self.view.fight, allowed):
                return replace(refusal, forcible=False)
            if self._must_wait:
                return NOT_NOW
        return self._go_on(Pending(self.role, allowed, partial(self._session.submit, allowed)))

    def roll_again(self, overrides: Overrides | None = None) -> Reply:
        if not self.is_game_master:
            return ONLY_THE_GAME_MASTER
        return self._go_on(Pending(self.role, None, partial(self._session.roll_again, overrides=overrides)))

    @property
    def asked(self) -> Asked | None:
        pending, fight = self._session.pending, self._session.fight
        if pending is None or not may_answer(fight, self.role, pending.question):
            return None
        given = zip(pending.questions, pending.answers, strict=False)
        dice = [(question, answer) for question, answer in given if question.purpose != "watch"]
        own = tuple(answer for question, answer in dice if may_answer(fight, self.role, question))
        if (pause := pending.question.pause) is None:
            return Asked(pending.question, own, *self.roll_of(pending.command))
        attack, known = pause.attack, self.view.for_attack_on(self.view.fight.find(pause.attack.target))
        foreseen = preview(as_if_its_turn(known, known.token(attack.actor)), attack)
        question = replace(pending.question, pause=None)
        return Asked(question, own, *self.roll_of(attack), foreseen if isinstance(foreseen, Preview) else None)

    def roll_of(self, command: Command | None) -> tuple[TargetNumber | None, int | None]:
        """The sum and the target of a roll by one of its tokens, as far as it knows them."""
        fight = self.view.fight
        if not isinstance(command, Attack | UseSkill) or not self.role.plays(fight.find(command.actor)):
            return None, None
        if isinstance(command, UseSkill):
            return skill_roll(fight, fight.token(command.actor), command.skill, command.overrides.modifiers), None
        foreseen = preview(self.view.for_attack_on(fight.find(command.target)), command)
        return (foreseen.plan.roll, command.target) if isinstance(foreseen, Preview) else (None, None)

    def answer(self, choice: int) -> Reply:
        pending = self._session.pending
        if pending is None or not may_answer(self._session.fight, self.role, pending.question):
            return _NOT_YOUR_QUESTION
        if choice not in pending.question.choices:
            return _NO_SUCH_ANSWER
        return self._go_on(replace(pending, answers=(*pending.answers, choice)))

    def cancel(self) -> Refusal | None:
        """Drop the action that waits for an answer."""
        if self._session.pending is None or self._must_wait:
            return _NOT_YOUR_QUESTION
        self._session.pending = None
        return None

    @property
    def _must_wait(self) -> bool:
        """A side cannot sweep away an action that somebody else began."""
        pending = self._session.pending
        return pending is not None and not self.is_game_master and pending.role != self.role

    def _go_on(self, pending: Pending) -> Reply:
        session = self._session
        session.pending = None
        result = pending.attempt(pending.answers)
        if isinstance(result, Refusal):
            return result if self.is_game_master else NOT_NOW
        if isinstance(result, Question):
            session.pending = replace(pending, questions=(*pending.questions, result))
            return self.asked or Waiting()
        return Played(self.events_at(session.position))

    @property
    def can_undo(self) -> bool:
        return undo_position(self._session, self.role) is not None

    @property
    def can_redo(self) -> bool:
        return redo_position(self._session, self.role) is not None

    def undo(self) -> Refusal | None:
        return self.go_to(undo_position(self._session, self.role))

    def redo(self) -> Refusal | None:
        return self.go_to(redo_position(self._session, self.role))

    def may_go_to(self, position: int) -> bool:
        return not self._must_wait and may_go_to(self._session, self.role, position)

    def go_to(self, position: int | None) -> Refusal | None:
        if position is None or not self.may_go_to(position):
            return _NOT_YOURS_TO_UNDO
        self._session.go_to(position)
        return None


class PlayersSeat(Seat):
    """The seat of whichever side is the players', which a fight can change."""

    @property
    def role(self) -> Role:
        return Role(self._session.fight.players)

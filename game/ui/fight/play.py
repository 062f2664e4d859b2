"""Everything that the fight's screen does to a session, with no pixel in it."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from game.engine.answers import Question, Refusal
from game.engine.commands import NO_OVERRIDES, Action, Attack, Command, EndTurn, Overrides, UseSkill
from game.engine.resolve import check
from game.grid.hexes import Hex, Point
from game.knowledge.side_view import side_view
from game.knowledge.view import View, gm_view
from game.model.event import Aim
from game.model.fight import Fight, Turn
from game.model.message import Message, msg
from game.model.token import Token
from game.session.history import Session, Step
from game.space.recent import keeps_last
from game.ui.fight.bots import Bots
from game.ui.fight.intent import Intent, Mode, Options, Stance
from game.ui.fight.timeline import Timeline

Attempt = Callable[[tuple[int, ...]], Step | Question | Refusal]
Then = Callable[[Step], None]


class Pending(Struct, frozen=True):
    """An action that waits for a real die, or for the choice of an ally."""

    command: Command | None
    question: Question
    answers: tuple[int, ...]
    attempt: Attempt
    then: Then | None


class Notice(Struct, frozen=True):
    """Why something was refused, and how to force it if the game master may."""

    reason: Message
    force: Callable[[], None] | None = None


class Play:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.for_players = False
        self.overrides = NO_OVERRIDES
        self.stand_in: int | None = None  # the token that the game master lets act out of turn, for one action
        self.stance = Stance()
        self.intent: Intent | None = None
        self.pending: Pending | None = None
        self.notice: Notice | None = None
        self.timeline = Timeline()
        self.bots = Bots(session)
        self._selected: int | None = None
        self._gm_view = gm_view(self.fight)
        self._options: dict[bool, Options] = {}

    @property
    def fight(self) -> Fight:
        return self.session.fight

    @property
    def players_view(self) -> View:
        return side_view(self.fight)

    @property
    def view(self) -> View:
        if self.for_players:
            return self.players_view
        if self._gm_view.fight is not self.fight:
            self._gm_view = gm_view(self.fight)
        return self._gm_view

    @property
    def actor(self) -> Token | None:
        return self.options().actor

    def options(self, as_players: bool = False) -> Options:
        players = as_players or self.for_players
        view = self.players_view if players else self.view
        actor = self._actor_in(view)
        if actor and actor.id == self.stand_in and not players:
            view = replace(view, fight=_as_if_its_turn(view.fight, actor))
        if not players:
            force = self.overrides.force or self.stance.overrides.force
            stance = replace(self.stance, overrides=replace(self.overrides, force=force))
        else:
            # The action that the game master has chosen is not the table's.
            stance = self.stance if self.for_players else Stance()
        kept = self._options.get(players)
        if kept is None or kept.fight is not view.fight or kept.actor is not actor or kept.stance != stance:
            kept = self._options[players] = Options(view, actor, stance)
        return kept

    def _actor_in(self, view: View) -> Token | None:
        fight = view.fight
        if fight.phase == "fighting":
            if view.side is None and (stand_in := fight.find(self.stand_in)):
                return stand_in
            active = fight.active
            return active if active and view.side in (None, active.side) and not self.bot_is_playing(view) else None
        playable = [token for token in fight.tokens if view.side in (None, token.side) and not token.out]
        return min(playable, key=lambda token: (token.id != self._selected, token.side != fight.players), default=None)

    def bot_is_playing(self, view: View) -> bool:
        """As far as that audience can tell: an unseen token's turn looks like the next known one's."""
        active = view.fight.active
        return active is not None and active.side in self.session.seating.bots and not self.bots.paused

    def select(self, token_id: int) -> None:
        self._selected = token_id
        self.choose("auto")

    def choose(self, mode: Mode, aim: Aim | None = None, force: bool = False) -> None:
        self.stance = Stance(mode, aim, Overrides(force=force))
        self.notice = None

    def dismiss(self) -> None:
        self.notice = None

    def show_players_view(self, shown: bool) -> None:
        self.for_players = shown
        self._settle()

    def intent_at(self, cell: Hex, point: Point | None = None, as_players: bool = False) -> Intent | None:
        return self.options(as_players).at(cell, point)

    def click(self, cell: Hex, point: Point | None = None, as_players: bool = False) -> None:
        intent = self.intent_at(cell, point, as_players)
        if intent is None or self.pending:
            return
        if intent.select is not None:
            self.select(intent.select)
        elif intent.command:
            then = intent.then
            self.act(intent.command, as_players, partial(self._follow_up, then, as_players) if then else None)

    def _follow_up(self, command: Command, as_players: bool, _step: Step) -> None:
        """Unless the walk was cut short. The walk's animation goes on."""
        if check(self.fight, command) is None:
            walk = self.timeline
            self.act(command, as_players)
            if self.timeline is not walk:
                self.timeline = walk.followed_by(self.timeline)

    def act(self, command: Command, as_players: bool = False, then: Then | None = None) -> None:
        """An action chosen on screen. Players are held to what they know, and are told nothing more."""
        if not (as_players or self.for_players):
            self.submit(command, then)
        elif refusal := check(self.players_view.fight, command):
            self.notice = Notice(refusal.reason)
        else:
            self._attempt(command, lambda answers: _discreet(self.session.submit(command, answers)), then=then)

    def submit(self, command: Command, then: Then | None = None) -> None:
        """Play a command as the game master; an action takes the pending overrides."""
        if isinstance(command, Action) and command.overrides == NO_OVERRIDES:
            command = replace(command, overrides=self.overrides)
        if isinstance(command, Action) and command.actor == self.stand_in:
            # Only its turn is waived: any other rule still has its say first.
            if refusal := check(self.options().fight, command):
                self.notice = Notice(refusal.reason, partial(self.force, command) if refusal.forcible else None)
                return
            command = replace(command, overrides=replace(command.overrides, force=True))
        if isinstance(command, Attack) and command.overrides.outcome == "ally_hit":
            command = replace(command, overrides=replace(command.overrides, ask_ally=True))
        self._attempt(command, partial(self.session.submit, command), then=then)

    def forget_next_roll(self) -> None:
        """The wish to choose the ally outlasts a roll."""
        self.overrides = Overrides(ask_ally=self.overrides.ask_ally)

    def force(self, command: Command) -> None:
        if isinstance(command, Action):
            self.submit(replace(command, overrides=replace(self.overrides, force=True)))

    def tick(self, now: float, bots_wait: bool = False) -> float | None:
        """Moves the animation on, and lets a bot play if it is time to. Returns the seconds until the next call."""
        self.timeline.tick(now)
        token = self.bots.token
        wait = None
        if token and self.bots.playing and not (bots_wait or self.pending or self.timeline.playing):
            command = self.bots.next_command(now, watched=self.view.fight.find(token.id) is not None)
            wait = command if isinstance(command, int | float) else 0.0
            if not isinstance(command, int | float):
                self._attempt(command, partial(self._bot_plays, command, token))
                self.timeline.tick(now)
        return 0.0 if self.timeline.playing or self.timeline.showing else wait

    def _bot_plays(self, command: Command, token: Token, answers: tuple[int, ...]) -> Step | Question | Refusal:
        """A refusal must not leave the fight stuck on the bot's turn."""
        result = self.session.submit(command, answers)
        return self.session.submit(EndTurn(actor=token.id)) if isinstance(result, Refusal) else result

    def roll_again(self, overrides: Overrides | None = None) -> None:
        self._attempt(None, lambda answers: self.session.roll_again(answers, overrides))

    def answer(self, choice: int) -> bool:
        """False, and nothing changes, if the pending question has no such answer."""
        asked = self.pending
        if asked is None or choice not in asked.question.choices:
            return False
        self._attempt(asked.command, asked.attempt, (*asked.answers, choice), asked.then)
        return True

    def cancel(self) -> None:
        self.pending = None

    def _attempt(
        self, command: Command | None, attempt: Attempt, answers: tuple[int, ...] = (), then: Then | None = None
    ) -> None:
        self.pending = self.notice = None
        result = attempt(answers)
        if isinstance(result, Question):
            self.pending = Pending(command, result, answers, attempt, then)
        elif isinstance(result, Refusal):
            forcible = result.forcible and isinstance(command, Action)
            self.notice = Notice(result.reason, partial(self.force, command) if forcible and command else None)
        else:
            if isinstance(command, Action) and command.overrides != NO_OVERRIDES:
                self.overrides = replace(self.overrides, force=False)
                if isinstance(command, Attack | UseSkill):
                    self.forget_next_roll()
            self._animate()
            if then:
                then(result)

    def _choices(self, positions: range) -> Iterator[int]:
        """The steps that undo and redo count. For players, neither a bot's nor one that they know nothing of."""
        for position in positions:
            step = self.session.steps[position]
            actor = step.fight.find(step.command.actor) if isinstance(step.command, Action) else None
            known = bool(step.told) or (actor is not None and actor.side == step.fight.players)
            if not self.for_players or (known and not self.bots.played(position)):
                yield position

    def _choices_made(self) -> Iterator[int]:
        return self._choices(range(self.session.position, 0, -1))

    def _choices_undone(self) -> Iterator[int]:
        return self._choices(range(self.session.position + 1, len(self.session.steps)))

    @property
    def can_undo(self) -> bool:
        return any(self._choices_made())

    @property
    def can_redo(self) -> bool:
        return any(self._choices_undone())

    def undo(self) -> None:
        if latest := next(self._choices_made(), None):
            self.go_to(latest - 1)

    def redo(self) -> None:
        start, ahead = self.session.position, self._choices_undone()
        if next(ahead, None):
            self.go_to(next(ahead, len(self.session.steps)) - 1)
            if self.session.position == start + 1:
                self._animate()

    def go_to(self, position: int) -> None:
        self.session.go_to(position)
        self._settle()

    def _animate(self) -> None:
        earlier = self.timeline
        self._settle()
        before, step = self.session.before_last_action, self.session.steps[self.session.position]
        if self.for_players:
            self.timeline = Timeline(step.told, side_view(before).fight, earlier)
        else:
            self.timeline = Timeline(step.events, before, earlier)

    def _settle(self) -> None:
        self.choose("auto")
        self.pending = self.intent = self.stand_in = None
        self.timeline = Timeline()


@keeps_last
def _as_if_its_turn(fight: Fight, token: Token) -> Fight:
    """So that only what would be refused in its own turn is shown as refused."""
    return replace(fight, turn=Turn(token.id))


def _discreet(result: Step | Question | Refusal) -> Step | Question | Refusal:
    """The true reason for refusing what players took to be allowed could name a secret."""
    return Refusal(msg("fog.not_now"), forcible=False) if isinstance(result, Refusal) else result

"""A session played at one computer: the seat that its window shows, the action being chosen, and the animation.

Whoever is at the keyboard is the host. They start the fight and enter every real die, whichever seat is shown.
"""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from game.engine.answers import Question, Refusal
from game.engine.commands import NO_OVERRIDES, Action, Attack, Command, EndTurn, Move, Overrides, UseSkill
from game.engine.resolve import check
from game.grid.hexes import Hex, Point
from game.knowledge.view import View
from game.model.event import Aim
from game.model.fight import Fight
from game.model.message import Message, msg
from game.model.token import Token
from game.session.bot_turns import Bots, Chooser
from game.session.campaign import Direction
from game.session.groping import next_stretch, or_groping
from game.session.history import Pending, Session, Step
from game.session.intent import NO_STANCE, Intent, Mode, Options, Stance
from game.session.rights import Role, permitted
from game.session.seat import NOT_NOW, Asked, Played, PlayersSeat, Reply, Seat
from game.session.timeline import Timeline
from game.session.undoing import by_a_bot

Then = Callable[[], None]


class Notice(Struct, frozen=True):
    """Why something was refused, and how to force it if the game master may."""

    reason: Message
    force: Callable[[], None] | None = None
    remedy: Message | None = None  # what `force` does, if it is not to force
    for_the_table: Message | None = None  # if `reason` is the game master's alone


class Play:
    """A method that takes a `seat` uses the window's by default. The table passes its own."""

    def __init__(self, session: Session, choose: Chooser) -> None:
        self.session = session
        self.game_master = Seat(session)
        self.players = PlayersSeat(session)
        self.seat = self.game_master
        self.overrides = NO_OVERRIDES
        self.stand_in: int | None = None  # the token that the game master lets act out of turn, for one action
        self.stance = NO_STANCE
        self.intent: Intent | None = None
        self.notice: Notice | None = None
        self.timeline = Timeline()
        self.bots = Bots(session, choose)
        self._selected: int | None = None
        self._then: Then | None = None  # what follows the action that waits for an answer
        self._answered: tuple[int, Step, Pending] | None = None  # the last step that an answer completed, and where

    @property
    def fight(self) -> Fight:
        """The whole truth. Only `view` may be drawn."""
        return self.session.fight

    @property
    def view(self) -> View:
        return self.seat.view

    @property
    def actor(self) -> Token | None:
        return self.options().actor

    def sit(self, seat: Seat) -> None:
        self.seat = seat
        self._settle()

    def options(self, seat: Seat | None = None) -> Options:
        seat = seat or self.seat
        force = self.overrides.force or self.stance.overrides.force
        chosen = replace(self.stance, overrides=replace(self.overrides, force=force))
        stance = chosen if seat is self.seat else NO_STANCE  # The action chosen in the window is not the table's.
        return seat.options(stance, self._selected, self.stand_in, idle=self.bot_is_playing(seat.view))

    def bot_is_playing(self, view: View) -> bool:
        """As far as that view tells: an unseen token's turn looks like the next known one's."""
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

    def intent_at(self, cell: Hex, point: Point | None = None, seat: Seat | None = None) -> Intent | None:
        options = self.options(seat)
        return or_groping(options, options.at(cell, point))

    def click(self, cell: Hex, point: Point | None = None, seat: Seat | None = None) -> None:
        self.carry_out(self.intent_at(cell, point, seat), seat)

    def carry_out(self, intent: Intent | None, seat: Seat | None = None) -> None:
        if intent is None or self.session.pending:
            return
        if intent.select is not None:
            self.select(intent.select)
        elif intent.grab is not None:
            self._grab(intent.grab, intent.refusal)
        elif isinstance(intent.command, Move) and isinstance(intent.then, Move):
            self._grope(intent, intent.then, seat or self.seat)
        elif intent.command:
            then = partial(self._follow_up, intent.then, seat, self.stand_in) if intent.then else None
            self.submit(intent.command, seat, then)

    def _grope(self, first: Intent, wish: Move, seat: Seat) -> None:
        """Stretch after stretch, until the walker can get no nearer, or anything happens or comes into sight."""
        stretch: Intent | None = first
        known = {token.id for token in seat.view.fight.tokens}
        while stretch and stretch.command:
            position, walk = self.session.position, self.timeline
            self.submit(stretch.command, seat)
            if stretch is not first and self.timeline is not walk:
                self.timeline = walk.followed_by(self.timeline)
            happened = [event.kind for event in seat.events_at(position + 1)]
            if happened != ["move"] or not known.issuperset(token.id for token in seat.view.fight.tokens):
                return
            stretch = next_stretch(self.options(seat), wish)

    def _grab(self, body: int, refusal: Refusal | None) -> None:
        def hold(force: bool) -> None:
            self.stance, self.notice = Stance("drag", overrides=Overrides(force=force), body=body), None

        if refusal is None:
            hold(False)
        else:
            may_force = refusal.forcible and self.seat.is_game_master
            self.notice = Notice(refusal.reason, partial(hold, True) if may_force else None)

    def _follow_up(self, command: Command, seat: Seat | None, stand_in: int | None) -> None:
        """The second half of a click, unless the walk was cut short. The walk's animation goes on."""
        fight = self.fight if stand_in is None else self.game_master.options(stand_in=stand_in).fight
        is_floored = any(event.kind == "prone" for event in self.game_master.events_at(self.session.position))
        if not is_floored and check(fight, command) is None:
            walk, self.stand_in = self.timeline, stand_in
            self.submit(command, seat)
            if self.timeline is not walk:
                self.timeline = walk.followed_by(self.timeline)

    def submit(self, command: Command, seat: Seat | None = None, then: Then | None = None) -> None:
        """An action of the game master's takes the overrides that are set for the next roll."""
        seat = seat or self.seat
        if seat.is_game_master and isinstance(command, Action):
            if command.overrides == NO_OVERRIDES:
                command = replace(command, overrides=self.overrides)
            if command.actor == self.stand_in:
                command = replace(command, overrides=replace(command.overrides, out_of_turn=True))
            if isinstance(command, Attack) and command.overrides.outcome == "ally_hit":
                command = replace(command, overrides=replace(command.overrides, ask_ally=True))
        reply = seat.submit(command)
        cause = check(self.fight, command) if reply == NOT_NOW and self.seat.is_game_master else None
        self._take(cause or reply, command, then)
        if cause and self.notice:
            self.notice = replace(self.notice, for_the_table=NOT_NOW.reason)

    def host(self, command: Command) -> None:
        """A ruling that runs the game, such as starting the fight, and that solo play needs too."""
        self.submit(command, self.game_master)

    def direct(self, direction: Direction) -> Refusal | None:
        """By the host, like `host`."""
        reply = self.game_master.direct(direction)
        if isinstance(reply, Refusal):
            return reply
        self._settle()
        return None

    def forget_the_map(self) -> None:
        """On another one, the ids of tokens mean others."""
        self._selected, self.overrides = None, Overrides(ask_ally=self.overrides.ask_ally)
        self._settle()

    def forget_next_roll(self) -> None:
        """The wish to choose the ally outlasts a roll."""
        self.overrides = Overrides(ask_ally=self.overrides.ask_ally)

    def force(self, command: Command) -> None:
        if isinstance(command, Action):
            self.submit(replace(command, overrides=replace(self.overrides, force=True)))

    def roll_again(self, overrides: Overrides | None = None) -> None:
        self._take(self.seat.roll_again(overrides))

    def tick(self, now: float, bots_wait: bool = False) -> float | None:
        """Moves the animation on, and lets a bot play if it is time to. Returns the seconds until the next call."""
        self.timeline.tick(now)
        token = self.bots.token
        wait = None
        if token and self.bots.playing and not (bots_wait or self.session.pending or self.timeline.playing):
            command = self.bots.next_command(now, watched=self.view.fight.find(token.id) is not None)
            wait = command if isinstance(command, int | float) else 0.0
            if not isinstance(command, int | float):
                self._take(self._bot_plays(command, token))
                self.timeline.tick(now)
        return 0.0 if self.timeline.playing or self.timeline.showing else wait

    def _bot_plays(self, command: Command, token: Token) -> Reply:
        """A refusal must not leave the fight stuck on the bot's turn."""
        allowed = permitted(self.fight, Role(token.side), command)
        reply = allowed if isinstance(allowed, Refusal) else self.game_master.submit(allowed)
        return self.game_master.submit(EndTurn(actor=token.id)) if isinstance(reply, Refusal) else reply

    @property
    def asked(self) -> Asked | None:
        """The question for the host. One that is not the shown seat's says nothing of what it is for."""
        if (own := self.seat.asked) or (pending := self.session.pending) is None:
            return own
        return Asked(Question(pending.question.purpose, msg("play.unseen_roll"), None, pending.question.choices))

    def answer(self, choice: int) -> bool:
        """False, and nothing changes, if the question has no such answer."""
        pending = self.session.pending
        if pending is None or choice not in pending.question.choices:
            return False
        seat = self.seat if self.seat.asked else self.game_master
        reply = seat.answer(choice)
        if isinstance(reply, Refusal) and seat is not self.seat:
            reply = NOT_NOW
        if self.session.pending is None and not isinstance(reply, Refusal):
            self._answered = self.session.position, self.session.steps[self.session.position], pending
        self._take(reply, pending.command, self._then)
        return True

    @property
    def can_take_back(self) -> bool:
        """A die of the action being asked, or the one that completed an action, if only bots have played since."""
        session = self.session
        if session.pending:
            return bool(session.pending.answers)
        if self._answered is None:
            return False
        position, step, _ = self._answered
        if position > session.position or session.steps[position] is not step:
            return False
        return all(by_a_bot(session, later) for later in range(position + 1, session.position + 1))

    def take_back(self) -> None:
        """Ask again for the last die that was entered. If it completed an action, that is undone first."""
        session = self.session
        if not self.can_take_back:
            return
        if pending := session.pending:
            session.pending = replace(pending, answers=pending.answers[:-1], questions=pending.questions[:-1])
        elif self._answered:
            position, _, pending = self._answered
            self.go_to(position - 1, self.game_master)
            session.pending, self._then = pending, None

    def cancel(self) -> None:
        self.game_master.cancel()

    def _take(self, reply: Reply, command: Command | None = None, then: Then | None = None) -> None:
        self.notice, self._then = None, then
        if isinstance(reply, Refusal):
            forced = partial(self.force, command) if reply.forcible and isinstance(command, Action) else None
            self.notice = Notice(reply.reason, forced)
        elif isinstance(reply, Played):
            if isinstance(command, Action) and command.overrides != NO_OVERRIDES:
                self.overrides = replace(self.overrides, force=False)
                if isinstance(command, Attack | UseSkill) or any(event.outcome for event in reply.events):
                    self.forget_next_roll()
            stand_in = self.stand_in
            self._animate()
            if not isinstance(command, Action) and self._may_stand_in(stand_in):
                self.stand_in = stand_in  # A ruling on the way, such as revealing the target, is not its action.
            if then:
                then()

    def _may_stand_in(self, token_id: int | None) -> bool:
        token = self.fight.find(token_id)
        return token is not None and token.fights and self.fight.active not in (None, token)

    def undo(self, seat: Seat | None = None) -> None:
        if (seat or self.seat).undo() is None:
            self._settle()

    def redo(self, seat: Seat | None = None) -> None:
        start = self.session.position
        if (seat or self.seat).redo() is None:
            self._settle()
            if self.session.position == start + 1:
                self._animate()

    def go_to(self, position: int, seat: Seat | None = None) -> None:
        if (seat or self.seat).go_to(position) is None:
            self._settle()

    def _animate(self) -> None:
        earlier, seat = self.timeline, self.seat
        self._settle()
        self.timeline = Timeline(seat.events_at(self.session.position), seat.before_last_action, earlier)

    def _settle(self) -> None:
        self.choose("auto")
        self.cancel()
        self.intent = self.stand_in = None
        self.timeline = Timeline()

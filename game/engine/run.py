"""The workspace of one command: the state so far, the events so far, and the dice."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from game.engine.answers import Pause, Purpose, Question, Refusal, Wager
from game.model.dice import Amount
from game.model.event import Event, EventKind
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.token import Token
from game.rules.crews import rider_for

GM_STREAM = ""  # dice streams are named after their token, and no token is nameless


class Halt(Exception):
    """Abandons the command. Nothing has changed, as every state is a copy."""

    def __init__(self, answer: Question | Refusal) -> None:
        self.answer = answer


def with_token(fight: Fight, token: Token) -> Fight:
    """In the place of the one that has its id."""
    tokens = fight.tokens_with(token)
    if token.seats:
        tokens = tuple([replace(each, at=token.at) if each.aboard == token.id else each for each in tokens])
    return replace(fight, tokens=tokens)


class Run:
    """One command being carried out."""

    def __init__(
        self, fight: Fight, answers: Sequence[int], typed: Collection[str], by_gm: bool, people: Collection[str] = ()
    ) -> None:
        self.fight = fight
        self.events: list[Event] = []
        self.moments: list[Fight] = []
        self.by_gm = by_gm
        self.people = people  # the sides whose watchers are asked
        self.pause: Pause | None = None  # while a watcher attacks
        self._answers = iter(answers)
        self._typed = typed

    def update(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)

    def put(self, token: Token) -> Token:
        self.fight = with_token(self.fight, token)
        return token

    def change(self, token_id: int, **changes: Any) -> Token:
        token = replace(self.fight.token(token_id), **changes)
        self.fight = with_token(self.fight, token)
        return token

    def tell(
        self, kind: EventKind, message: Message, token: int | None = None, by_gm: bool | None = None, **details: Any
    ) -> None:
        self.events.append(Event(kind, message, token, by_gm=self.by_gm if by_gm is None else by_gm, **details))
        self.moments.append(self.fight)

    def rule(self, message: Message, token: int | None = None, **details: Any) -> None:
        """Log the game master's hand, out of the players' sight."""
        self.tell("note", message, token, by_gm=True, secret=True, **details)

    def ask(self, question: Question) -> int:
        answer = next(self._answers, None)
        if answer is None:
            raise Halt(replace(question, pause=question.pause or self.pause))
        if answer not in question.choices:
            reason = msg("refusal.no_such_face", face=answer, sides=len(question.choices))
            raise Halt(Refusal(msg("refusal.no_such_ally") if question.purpose == "ally" else reason, forcible=False))
        return answer

    def die(
        self,
        roller: Token | None,
        purpose: Purpose,
        sides: int = 6,
        stream: str = "",
        wager: Wager | None = None,
        **values: int,
    ) -> int:
        """One die: asked for if the roller's side has real dice, else rolled. With no roller it is always rolled."""
        if roller is not None and roller.seats:
            roller = rider_for(self.fight, roller, firing=True) or roller
        if roller is not None and roller.side in self._typed:
            prompt = Message(f"ask.{purpose}", {"name": Name(roller.name, roller.id), "sides": sides, **values})
            return self.ask(Question(purpose, prompt, roller.id, tuple(range(1, sides + 1)), wager))
        face, dice = self.fight.dice.roll((roller.name if roller else GM_STREAM) + stream, sides)
        self.fight = replace(self.fight, dice=dice)
        return face

    def roll(self, roller: Token | None, purpose: Purpose, amount: Amount) -> tuple[int, tuple[int, ...]]:
        """The total, and the dice that made it."""
        dice = tuple(
            self.die(roller, purpose, amount.sides, number=number + 1, count=amount.dice)
            for number in range(amount.dice)
        )
        return max(0, amount.bonus + sum(dice)), dice

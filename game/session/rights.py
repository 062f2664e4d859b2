"""Who may do what. Every seat asks here, whatever buttons its screen happens to draw."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine.answers import Question, Refusal
from game.engine.commands import NO_OVERRIDES, Action, Attack, Command
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token

ONLY_THE_GAME_MASTER = Refusal(msg("seat.only_the_gm"), forcible=False)
# The same for an enemy, a hidden token and one that does not exist, so that it tells none from the others.
NOT_YOUR_TOKEN = Refusal(msg("seat.not_your_token"), forcible=False)

# The choice of an ally is a ruling, and a roll-off may be against a hidden token.
_GAME_MASTERS_QUESTIONS = ("ally", "roll_off")


class Role(Struct, frozen=True):
    """Who is asking: the game master, a side, or some of a side's tokens."""

    side: str | None = None  # None: the game master
    tokens: frozenset[int] | None = None  # None: the whole side

    @property
    def is_game_master(self) -> bool:
        return self.side is None

    def plays(self, token: Token | None) -> bool:
        if token is None:
            return False
        return self.side is None or (token.side == self.side and (self.tokens is None or token.id in self.tokens))


GAME_MASTER = Role()


def permitted(fight: Fight, role: Role, command: Command) -> Command | Refusal:
    """The command as that role may send it, or why it may not. The rules of the game have their say afterwards."""
    if role.side is None:
        return command
    if not isinstance(command, Action) or command.overrides != NO_OVERRIDES:
        return ONLY_THE_GAME_MASTER
    if not role.plays(fight.find(command.actor)):
        return NOT_YOUR_TOKEN
    if type(command) is Attack and not command.from_side_view:
        return replace(command, from_side_view=True)  # A side cannot aim at what it does not know of.
    return command


def may_answer(fight: Fight, role: Role, question: Question) -> bool:
    if role.is_game_master:
        return True
    return question.purpose not in _GAME_MASTERS_QUESTIONS and role.plays(fight.find(question.token))

"""The whole state of a game. Undo restores one of these, and a save stores them."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet
from game.model.board import Board
from game.model.dice import Dice
from game.model.duty import Duty
from game.model.fog import Fog
from game.model.props import Handout
from game.model.ruleset import Ruleset
from game.model.scenario import Objective
from game.model.thing import Damage
from game.model.token import Gear, Token, Weapon

Phase = Literal["exploring", "fighting", "over"]


class Initiative(Struct, frozen=True, forbid_unknown_fields=True):
    token: int
    score: int


class Turn(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """What the active token has spent."""

    token: int
    points: int = 0
    steps: int = 0
    acted: bool = False
    running: bool = False
    move_over: bool = False  # it moved and then acted, or took an action that allows no move
    took_free: bool = False  # it has had the turn's one free action
    new_conditions: frozenset[str] = frozenset()  # given during this turn, which does not count for them


class Dropped(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    at: Hex
    item: Weapon | Gear


class Memory(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """What one side remembers of where it has looked and of its enemies. What the board was like is in `Fog.seen`."""

    explored: bytes = b""  # `HexSet.to_bytes` of the hexes that it has had in sight
    last_seen: dict[int, Hex] = {}  # where each enemy was, until that hex is seen empty

    def explored_hexes(self, grid: Grid) -> HexSet:
        return HexSet.of_bytes(grid, self.explored)


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    winner: str | None  # None is a draw
    reason: Literal["last_side", "objective", "nobody_left", "round_limit"]


class Fight(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    name: str
    board: Board
    rules: Ruleset
    tokens: tuple[Token, ...]
    players: str
    dice: Dice
    objective: Objective = Objective()
    round_limit: int | None = None
    sides: tuple[str, ...] = ()  # in order of arrival
    phase: Phase = "exploring"
    round: int = 0
    order: tuple[Initiative, ...] = ()
    waiting: tuple[int, ...] = ()  # who has yet to play this round, after the active token, in order
    turn: Turn | None = None
    held_rounds: int = 0
    ground: tuple[Dropped, ...] = ()
    memories: dict[str, Memory] = {}
    fog: Fog = Fog()
    result: Result | None = None
    alerted: frozenset[int] = frozenset()  # ids, all among `tokens`
    standing_by: frozenset[int] = frozenset()  # in a fight: those who take no turn until they are alerted
    surprise: str = ""  # the side that has the first round to itself
    together: frozenset[str] = frozenset()  # groups that roll initiative once
    to_the_end: bool = False  # the fight does not die down while enemies stand by
    shown_turn: tuple[int, int] | None = None  # the round and the token of the last turn that the players saw
    escaped: tuple[Token, ...] = ()  # those who have left the board by the objective, and are not in `tokens`
    round_limit_winner: str = ""  # "" leaves a draw
    duties: dict[int, Duty] = {}  # by token, for those that a bot has played
    players_guessed: bool = False  # the map names no side, and the game master has not yet confirmed one
    colours: tuple[str, ...] = ()  # the map's `colour_order`, where it differs from `sides`
    handouts: tuple[Handout, ...] = ()  # as prepared with the map
    harmed: frozenset[tuple[int, str]] = frozenset()  # each token with each kind of hazard that has hurt it this turn
    damage: tuple[Damage, ...] = ()  # to things

    @property
    def colour_order(self) -> tuple[str, ...]:
        """The sides as they take their colours. It may hold some that have no token."""
        return tuple(dict.fromkeys(self.colours + self.sides)) if self.colours else self.sides

    @property
    def on_board(self) -> list[Token]:
        """The tokens that stand on the board: they alone block, give cover and can be hit."""
        return [token for token in self.tokens if token.force_vitale > 0 and not token.seat]

    @property
    def manned(self) -> list[Token]:
        """Those on the board but the empty vehicles: they alone see, and hold ground."""
        return [
            token
            for token in self.tokens
            if token.force_vitale > 0 and not token.seat and not (token.seats and self.is_empty(token))
        ]

    @property
    def fighters(self) -> list[Token]:
        """The tokens that take turns, on foot or aboard."""
        return [token for token in self.tokens if token.force_vitale > 0 and not token.seats]

    def riders(self, vehicle: Token) -> list[Token]:
        """By seat."""
        aboard = [token for token in self.tokens if token.aboard == vehicle.id] if vehicle.seats else []
        return sorted(aboard, key=lambda rider: rider.seat)

    def is_empty(self, token: Token) -> bool:
        return token.seats > 0 and not token.unseen_crew and not self.riders(token)

    def looks_empty(self, token: Token) -> bool:
        """To the other sides, who do not notice a rider that hides."""
        return token.seats > 0 and not token.unseen_crew and all(rider.hidden for rider in self.riders(token))

    def has_turn(self, token: Token) -> bool:
        """A vehicle has the turn of its riders or, if it is given a `seat`, of the one who sits there."""
        turn = self.turn
        if turn is None or turn.token == token.id:
            return turn is not None
        rider = self.find(turn.token) if token.seats else None
        return rider is not None and rider.aboard == token.id and token.seat in (0, rider.seat)

    def find(self, token_id: int | None) -> Token | None:
        # Asked thousands of times a battle, and tokens are mostly numbered from 1 in their order.
        if token_id and 0 < token_id <= len(self.tokens) and (token := self.tokens[token_id - 1]).id == token_id:
            return token
        for token in () if token_id is None else self.tokens:
            if token.id == token_id:
                return token
        return None

    def token(self, token_id: int) -> Token:
        try:
            if (token := self.tokens[token_id - 1]).id == token_id:
                return token
        except IndexError:
            pass
        if (found := self.find(token_id)) is None:
            raise KeyError(token_id)
        return found

    def tokens_with(self, token: Token) -> tuple[Token, ...]:
        """With this one in the place of the one that has its id."""
        tokens, place = [*self.tokens], token.id - 1
        if 0 <= place < len(tokens) and tokens[place].id == token.id:
            tokens[place] = token
            return tuple(tokens)
        return tuple([token if each.id == token.id else each for each in tokens])

    @property
    def active(self) -> Token | None:
        return self.find(self.turn.token) if self.turn else None

    def token_at(self, cell: Hex) -> Token | None:
        """The token that fills this hex; one that is out only if no other does."""
        there = [token for token in self.tokens if cell in token.hexes(self.board.grid) and not token.seat]
        return min(there, key=lambda token: token.out, default=None)

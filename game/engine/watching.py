"""The optional rule of watching: an action kept for an enemy who walks by."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.engine import firing
from game.engine.answers import Pause, Question, Refusal
from game.engine.attack import Preview, check_attack, check_weapon, preview
from game.engine.budget import as_if_its_turn, refuse_action, spend_action
from game.engine.commands import NO_OVERRIDES, Attack, Overrides, Watch
from game.engine.controls import commander, performer, take_the_controls
from game.engine.run import Run, with_token
from game.grid.hexes import Hex
from game.model.event import Bare
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token
from game.rules.crews import at_controls

FIRE, WAIT, LET_PASS = CHOICES = 1, 2, 3  # a watcher's answers; after WAIT it is asked again at the next hex

RULE_IS_OFF = Refusal(msg("watching.off"), forcible=False)


def check_watch(fight: Fight, actor: Token, command: Watch) -> Refusal | None:
    if not fight.rules.optional.watching:
        return RULE_IS_OFF
    if actor.watching:
        return Refusal(msg("watching.already", name=actor.mention), forcible=False)
    unready = check_weapon(actor.weapon) if actor.weapon else None
    return refuse_action(fight, actor, fight.rules.with_move.watch) or unready


def watch(run: Run, actor: Token, command: Watch) -> None:
    spend_action(run, actor, run.fight.rules.with_move.watch)
    watcher = commander(run.fight, actor, command) or actor
    run.change(watcher.id, watching=True)
    run.tell("note", msg("watching.watches", name=watcher.mention), watcher.id)


def watchers_of(fight: Fight, walker: Token) -> list[int]:
    """In the order of initiative."""
    if not fight.rules.optional.watching or walker.hidden:
        return []
    places = {entry.token: place for place, entry in enumerate(fight.order)}
    watchers = [token.id for token in fight.fighters if token.watching and token.side != walker.side]
    return sorted(watchers, key=lambda watcher: places.get(watcher, len(places)))


class Vigil:
    """The watchers along one walk. Those who hold their fire leave no trace, so a hidden one stays a secret."""

    def __init__(self, run: Run, walker: Token, watchers: list[int], overrides: Overrides) -> None:
        self.run, self.walker, self.watchers = run, walker.id, watchers
        # The game master's say in the next roll goes to the first attack.
        self._overrides = replace(overrides, force=False, out_of_turn=False)
        self._unasked: Iterator[int] = iter(())  # at this hex
        self._attack: Attack | None = None

    def halts_at(self, cell: Hex) -> bool:
        """Whether somebody attacks the walker as it steps there."""
        fight = self.run.fight
        self._unasked = iter(tuple(self.watchers))
        self._attack = self._next(with_token(fight, replace(fight.token(self.walker), at=cell, spotted_by=frozenset())))
        return self._attack is not None

    def strike(self) -> bool:
        """Make the attacks at the hex where the walk has halted. True if there were some, and it may go on."""
        run, before = self.run, self.run.fight.token(self.walker)
        goes_on = self._attack is not None
        while attack := self._attack:
            self._fire(attack)
            after = run.fight.token(self.walker)
            is_there = after.on_board and after.at == before.at
            goes_on = is_there and after.prone == before.prone
            self._attack = self._next(run.fight) if is_there else None
        return goes_on

    def _fire(self, attack: Attack) -> None:
        run, watcher = self.run, self.run.fight.token(attack.actor)
        for modifier in attack.overrides.modifiers:
            run.rule(msg("gm.modifies", reason=modifier.reason, value=modifier.value), watcher.id)
        run.pause, self._overrides = Pause(run.fight, attack), NO_OVERRIDES
        if watcher.seat:
            take_the_controls(run, watcher := at_controls(run.fight, watcher), attack)
        firing.attack(run, watcher, attack)
        run.pause = None

    def _next(self, scene: Fight) -> Attack | None:
        for watcher in map(scene.token, self._unasked):
            bare: Bare | None = None if watcher.weapon or watcher.seat else "strike"
            attack = Attack(self.walker, from_side_view=True, bare=bare, overrides=self._overrides, actor=watcher.id)
            doer = performer(scene, watcher, attack) if watcher.watching else None
            if isinstance(doer, Token) and check_attack(as_if_its_turn(scene, watcher), doer, attack) is None:
                choice = self._choice(scene, watcher, attack)
                if choice == FIRE:
                    return attack
                if choice == LET_PASS:
                    self.watchers.remove(watcher.id)
        return None

    def _choice(self, scene: Fight, watcher: Token, attack: Attack) -> int:
        if watcher.side not in self.run.people:
            return FIRE if _is_worth_it(scene, attack) else WAIT
        prompt = msg("watching.ask", name=watcher.mention, hex=scene.token(self.walker).at.name)
        return self.run.ask(Question("watch", prompt, watcher.id, CHOICES, pause=Pause(scene, attack)))


def _is_worth_it(scene: Fight, attack: Attack) -> bool:
    """A bot's choice, which knows nothing of the rest of the walk: it can hurt, and is no greater risk to friends."""
    foreseen = preview(scene, attack)
    assert isinstance(foreseen, Preview)
    odds, side = foreseen.odds, foreseen.plan.attacker.side
    hurt = [knock.token for knock in foreseen.knocks if knock.most]
    is_safe = all(scene.token(victim).side != side for victim in hurt)
    return attack.target in hurt and is_safe and odds["hit"] > odds["ally_hit"] + odds["explode"]

"""The next click that leads to a lesson. It is worked out from the fight as it stands, whatever led there."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine.attack import Preview, check_attack, check_attacker, preview
from game.engine.commands import Attack
from game.engine.run import with_token
from game.grid.hexes import Hex, Point
from game.model.fight import Fight
from game.model.message import Message, msg
from game.model.ruleset import Cover
from game.model.token import Token
from game.rules.doorways import doors_from
from game.session.intent import NO_STANCE, Options
from game.session.play import Play
from game.space.layout import layout_of
from game.ui.fight.guide.lessons import Lesson

_BEFORE_THE_DOOR, _PAST_THE_DOOR, _THE_RANGE = Hex(4, 4), Hex(6, 4), Hex(9, 3)  # E5, G5, J4


class Cue(Struct, frozen=True):
    text: Message
    controls: tuple[str, ...] = ()  # the first of these that shows is pointed out
    spot: Point | None = None  # on the map
    offers_reset: bool = False  # the lesson may be out of reach in this game


_CANCEL = Cue(msg("guide.cancel"), ("mode.cancel",))
_STUCK = Cue(msg("guide.stuck"), ("guide.reset",), offers_reset=True)


def cue_for(lesson: Lesson, play: Play, holds_tool: bool) -> Cue:
    if holds_tool and lesson != "ruling":
        return Cue(msg("guide.put_down"), ("tool.done",))
    return _to_a_ruling(play, holds_tool) if lesson == "ruling" else _to_a_shot(lesson, play)


def _on(fight: Fight, cell: Hex, text: Message) -> Cue:
    return Cue(text, spot=fight.board.grid.centre(cell))


def _to_a_ruling(play: Play, holds_tool: bool) -> Cue:
    if not play.seat.is_game_master:
        return Cue(msg("guide.leave_players_view"), ("fight.view",))
    if holds_tool:
        return Cue(msg("guide.use_the_tool"))
    step = play.session.steps[play.session.position]
    roll = next((event for event in step.events if event.kind == "roll"), None)
    # A bot would play on, and the last roll be another by the time the menu is open.
    if roll and isinstance(step.command, Attack) and not play.bots.token:
        if roll.outcome == "hit":
            return Cue(msg("guide.overrule_hit"), ("gm.last.miss", "gm.rail.last"))
        return Cue(msg("guide.overrule_miss"), ("gm.last.hit", "gm.rail.last"))
    if play.stance.mode != "auto":
        return _CANCEL
    token = min(play.fight.on_board, key=lambda each: (each.prone, each.side == play.fight.players), default=None)
    if token is None:
        return _STUCK
    return replace(_on(play.fight, token.at, msg("guide.rule_on", name=token.mention)), controls=("gm.prone",))


def _to_a_shot(lesson: Lesson, play: Play) -> Cue:
    options = play.options()
    fight, actor = options.fight, options.actor
    if fight.phase == "over" or all(token.side == fight.players for token in play.fight.on_board):
        return _STUCK
    if play.bots.token and play.bots.paused:
        return Cue(msg("guide.resume"), ("bots.resume",))
    if play.bot_is_playing(play.view):
        return Cue(msg("guide.wait"))
    if fight.phase == "fighting" and actor is None:
        return Cue(msg("guide.not_your_turn"), ("fight.as_gm",))
    is_ours = actor is not None and actor.side == fight.players
    if actor and (is_ours or fight.phase == "fighting") and (target := _best_target(lesson, fight, actor)):
        return _fire(lesson, play, actor, target)
    cue = _way_there(lesson, Options(options.view, options.role, actor, NO_STANCE)) if is_ours else None
    if cue is None and fight.phase == "fighting" and actor:
        return Cue(msg("guide.end_turn", name=actor.mention), ("action.end_turn",), offers_reset=is_ours)
    cue = cue or _another_shooter(lesson, options)
    return _STUCK if cue is None else cue if play.stance.mode == "auto" else _CANCEL


def _fire(lesson: Lesson, play: Play, actor: Token, target: Token) -> Cue:
    options = play.options()
    click = options.at(target.at)
    if not (click and isinstance(click.command, Attack)) or click.command.aim:
        last = play.session.steps[play.session.position].command
        again = lesson == "knockback" and isinstance(last, Attack) and last.target == target.id
        text = msg("guide.take_aim_again" if again else "guide.take_aim", name=actor.mention, other=target.mention)
        return Cue(text, ("action.shoot",))
    return _on(options.fight, target.at, msg(f"guide.fire_{lesson}", name=target.mention))


def _can_shoot(fight: Fight, actor: Token) -> bool:
    gun = actor.weapon is not None and not (actor.weapon.melee or actor.weapon.explosive)
    return gun and check_attacker(fight, Attack(actor=actor.id)) is None


def _enemies(fight: Fight, actor: Token) -> list[Token]:
    return [token for token in fight.on_board if token.side != actor.side]


def _best_target(lesson: Lesson, fight: Fight, actor: Token) -> Token | None:
    """The enemy that would show the lesson best, among those that the actor may shoot from where it stands."""
    worths = {}
    for enemy in _enemies(fight, actor) if _can_shoot(fight, actor) else ():
        attack = Attack(target=enemy.id, actor=actor.id)
        if check_attack(fight, actor, attack) is None and isinstance(shot := preview(fight, attack), Preview):
            if lesson == "cover" and shot.plan.trace.cover != Cover.NONE:
                worths[enemy.id] = float(shot.plan.trace.cover), shot.odds["hit"]
            elif lesson == "knockback" and shot.odds["hit"] and any(knock.most for knock in shot.knocks):
                worths[enemy.id] = float(shot.knocks[0].thrown), shot.odds["hit"]
    return fight.find(max(worths, key=worths.__getitem__, default=None))


def _way_there(lesson: Lesson, options: Options) -> Cue | None:
    """A door to open or a hex to walk to, for an actor who has no such shot yet."""
    fight, actor = options.fight, options.actor
    if actor is None or not _can_shoot(fight, actor):
        return None
    if (indoors := actor.at.column <= _BEFORE_THE_DOOR.column) and (cue := _open_the_door(options)):
        return cue
    costs, grid = options.reach(actor, False).costs, fight.board.grid
    for cell in sorted(costs, key=costs.__getitem__):
        moved = replace(actor, at=cell)
        if _best_target(lesson, with_token(fight, moved), moved):
            return _on(fight, cell, msg(f"guide.walk_{lesson}", name=actor.mention))
    enemies = [enemy.at for enemy in _enemies(fight, actor)]
    if enemies and fight.phase != "fighting":
        return None  # every hex that it can ever reach has been tried
    goals = [_PAST_THE_DOOR] if indoors else enemies or [_THE_RANGE]
    nearest = min((actor.at, *costs), key=lambda cell: min(grid.distance(cell, goal) for goal in goals))
    return None if nearest == actor.at else _on(fight, nearest, msg("guide.come_closer", name=actor.mention))


def _open_the_door(options: Options) -> Cue | None:
    board = options.fight.board
    doors = doors_from(layout_of(board, options.fight.rules), _BEFORE_THE_DOOR) if _THE_RANGE in board.grid else []
    for door in (door for door in doors if door.id not in board.open_doors):
        (ax, ay), (bx, by) = door.points[0], door.points[-1]
        middle = (ax + bx) // 2, (ay + by) // 2
        click = options.at(_BEFORE_THE_DOOR, middle)
        if options.actor and click and not click.refusal and (click.then or not click.path):
            return Cue(msg("guide.open_door", name=options.actor.mention), spot=middle)
    return None


def _another_shooter(lesson: Lesson, options: Options) -> Cue | None:
    fight = options.fight
    for token in fight.on_board:
        if token.side == fight.players and token != options.actor:
            theirs = Options(options.view, options.role, token, NO_STANCE)
            if _best_target(lesson, fight, token) or _way_there(lesson, theirs):
                return _on(fight, token.at, msg("guide.pick", name=token.mention))
    return None

"""One strip over the map that says what to do next, with the buttons for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from game.draw.palette import Colour
from game.draw.tokens import name_of
from game.engine.commands import StopFight
from game.engine.walking import check_mover
from game.model.token import Token
from game.rules.crews import drives
from game.rules.movement import turn_of
from game.session.play import Play
from game.ui.fight.desk import Desk
from game.ui.fight.enrolment import EnrolmentDialog, roll_initiative
from game.ui.fight.seating import play_solo
from game.ui.kit import Ui, theme
from game.ui.kit.buttons import Style
from game.ui.mapview.plugin import Chore
from game.words import named, say, tr


@dataclass(frozen=True)
class Button:
    id: str
    text: str
    action: Callable[[], object]
    icon: str = ""
    key: str = ""
    primary: bool = False
    tip: str = ""


@dataclass(frozen=True)
class Strip:
    text: str
    buttons: tuple[Button, ...] = ()
    colour: Colour = theme.TEXT


def draw_strip(desk: Desk, ui: Ui, area: Rect) -> None:
    if not desk.play.session.pending:
        _draw(desk, ui, area, _with_resume(desk.play, _strip(desk)))


def _with_resume(play: Play, strip: Strip) -> Strip:
    """Whatever else the strip says, paused bots can be resumed: nobody else may be able to play."""
    if not (play.bots.token and play.bots.paused):
        return strip

    def resume() -> None:
        play.dismiss()
        play.bots.pause(False)

    return replace(
        strip, buttons=(*strip.buttons, Button("bots.resume", tr("play.resume"), resume, "play", "enter", True))
    )


def _strip(desk: Desk) -> Strip:
    play = desk.play
    if notice := play.notice:
        text, icon = (say(notice.remedy), "check") if notice.remedy else (tr("play.force_it"), "warning")
        force = (Button("notice.force", text, notice.force, icon),) if notice.force else ()
        dismiss = Button("notice.close", "", play.dismiss, "close")
        # The bots still wait, so a stray key must not take away the button that they wait for.
        waited_for = (_done_button(play, desk.chore),) if desk.chore else ()
        return Strip(say(notice.reason), (*force, dismiss, *waited_for), theme.WARNING)
    if desk.tool:
        leave = tr("kit.cancel" if desk.tool.once else "play.done")
        return Strip(desk.tool.hint(), (Button("tool.done", leave, partial(desk.use, None), key="escape"),))
    if play.stance.mode != "auto":
        cancel = Button("mode.cancel", tr("kit.cancel"), partial(play.choose, "auto"), key="escape")
        return Strip(_mode_hint(play), (cancel,))
    if chore := desk.chore:
        return Strip(chore.text, (_done_button(play, chore),))
    if hint := next(filter(None, (plugin.hint() for plugin in desk.active_plugins)), ""):
        return Strip(hint)
    return _fighting(desk) if play.fight.phase == "fighting" else _outside_a_fight(desk)


def _done_button(play: Play, chore: Chore) -> Button:
    def done() -> None:
        play.dismiss()
        chore.done()

    return Button("chore.done", chore.button, done, "check", "enter", True)


def _mode_hint(play: Play) -> str:
    body = play.options().body
    weapon = body.weapon if body else None
    if body := play.view.fight.find(play.stance.body):
        return tr("hands.drag_hint", name=name_of(play.view, body))
    if play.stance.aim:
        return tr("play.hint_aim", part=named(play.stance.aim))
    if play.stance.mode == "attack":
        return tr("play.hint_blast") if weapon and weapon.explosive else tr("play.hint_attack")
    return tr("play.hint_run") if play.stance.mode == "run" else tr("play.hint_move")


def _outside_a_fight(desk: Desk) -> Strip:
    play = desk.play
    if play.fight.phase == "over":
        explore = Button("fight.explore", tr("play.go_on_exploring"), partial(play.host, StopFight()), "walk")
        return Strip(
            tr("play.hint_over"), (explore, Button("fight.result", tr("play.result"), desk.screen.show_result, "flag"))
        )
    start = Button("fight.start", tr("play.roll_initiative"), partial(roll_initiative, desk), "dice", "enter", True)
    choose = Button(
        "fight.enrol", "", lambda: desk.app.open(EnrolmentDialog(play)), "users", tip=tr("orders.enrol_tip")
    )
    buttons = (start, choose) if play.seat.is_game_master else (start,)
    if any(event.message.key == "event.lull" for event in play.seat.events_at(play.session.position)):
        return Strip(tr("orders.lull"), buttons, theme.GOOD)
    if play.session.seating.bots or (len(play.fight.sides) < 2 and play.seat.is_game_master):
        return Strip(tr("play.hint_exploring"), buttons)
    alone = partial(desk.once_players_are_known, partial(play_solo, play))
    solo = Button("fight.solo", tr("play.solo"), alone, "bot", tip=tr("play.solo_tip"))
    return Strip(tr("play.hint_exploring"), (solo, *buttons))


def _fighting(desk: Desk) -> Strip:
    play, bots = desk.play, desk.play.bots
    if bots.token and bots.paused:
        return Strip(tr("play.hint_bots_paused"))
    actor = play.actor
    if play.bot_is_playing(play.view):
        pause = Button("bots.pause", tr("play.pause"), partial(bots.pause, True), "pause", "enter")
        return Strip(tr("play.hint_bot"), (pause,), theme.MUTED)
    if actor is None:
        return Strip(
            tr("play.hint_not_yours"),
            (Button("fight.as_gm", tr("play.gm_view"), partial(desk.show_players_view, False), "eye"),),
        )
    return Strip(_turn_hint(play, actor))


def _turn_hint(play: Play, actor: Token) -> str:
    options, name = play.options(), name_of(play.view, actor)
    if turn_of(options.fight, actor).acted:
        return tr("play.hint_acted", name=name)
    if actor.seat and options.body and not turn_of(options.fight, actor).points:
        post = "alone" if options.body.seats == 1 else "driver" if drives(actor) else "gunner"
        return tr(f"crew.hint_{post}", name=name, other=name_of(play.view, options.body))
    # Where it can go is slow to work out on newly seen ground, and is not lit until the animation ends.
    if play.timeline.playing:
        can_move = any(check_mover(options.fight, actor, run) is None for run in (False, True))
    else:
        can_move = bool(options.reach(actor, True).costs)
    return tr("play.hint_turn" if can_move else "play.hint_moved", name=name)


def _draw(desk: Desk, ui: Ui, area: Rect, strip: Strip) -> None:
    widths = [ui.button_width(button.text, button.icon, button.key) for button in strip.buttons]
    taken = sum(widths) + 6 * len(widths) + 26
    words = min(ui.text_width(strip.text, 13) + 2, max(ui.px(80), area.w - ui.px(taken)))
    height = max(44 if widths else 30, ui.units(ui.text_height(strip.text, words, 13)) + 12)
    home = ui.centred(ui.cut_bottom(area.copy(), height), ui.units(words) + taken, height)
    plate = desk.plates.place(ui, "strip", home, area, passing=not widths)
    ui.cut_bottom(area, height)
    # Without a button it lets clicks through to the hexes under it.
    (ui.panel if widths else ui.box)(
        plate, theme.BACKGROUND, theme.WARNING if strip.colour == theme.WARNING else theme.BORDER
    )
    rest = ui.inset(plate, 6, 0)
    for button, width in reversed(list(zip(strip.buttons, widths, strict=True))):
        place = ui.centred(ui.cut_right(rest, width, 6), width, theme.ROW)
        style: Style = "primary" if button.primary else "normal"
        if ui.button(button.id, place, button.text, button.icon, button.key, style, tip=button.tip):
            button.action()
    text = Rect(0, 0, words, ui.text_height(strip.text, words, 13))
    text.center = rest.center
    ui.paragraph(text, strip.text, 13, strip.colour, align="center")

"""What floats over the map: the dice as they fall, and one strip that says what to do next."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.draw.palette import Colour
from game.engine.commands import StartFight, StopFight
from game.model.token import Token
from game.rules.movement import turn_of
from game.ui.gm.dice_faces import draw_die
from game.ui.gm.odds_panel import OUTCOME_COLOURS
from game.ui.gm.phrases import capitalised, name_of, objective_of
from game.ui.gm.play import Play
from game.ui.gm.timeline import Beat
from game.ui.kit import Ui, theme
from game.words import named, say, tr

if TYPE_CHECKING:
    from game.ui.gm.screen import FightScreen

TUMBLE_SHARE = 0.6  # of a roll's time


@dataclass(frozen=True)
class Button:
    id: str
    text: str
    action: Callable[[], object]
    icon: str = ""
    key: str = ""
    primary: bool = False


@dataclass(frozen=True)
class Strip:
    text: str
    buttons: tuple[Button, ...] = ()
    colour: Colour = theme.TEXT


def draw_hud(screen: FightScreen, ui: Ui, area: Rect) -> None:
    _draw_strip(ui, area, _strip(screen))
    top = area.copy()
    if objective := objective_of(screen.play.view.fight):
        _plate(ui, ui.cut_top(top, 24, 6), objective, theme.SMALL, theme.WARNING)
    timeline = screen.play.timeline
    for beat in {beat.event.kind: beat for beat in timeline.showing}.values():
        if beat.event.kind == "roll":
            _roll(ui, ui.cut_top(top, 56), screen.play, beat)
        elif beat.event.kind == "round":
            _plate(ui, ui.cut_top(top, 40), say(beat.event.message), 20, theme.ACCENT)


def _plate(ui: Ui, row: Rect, text: str, size: float, colour: Colour) -> None:
    plate = ui.centred(row, ui.units(ui.text_width(text, size, True)) + 2 * size, ui.units(row.h))
    ui.box(plate, theme.BACKGROUND, theme.BORDER)
    ui.label(plate, text, size, colour, True, "center", may_cut=True)


def _roll(ui: Ui, row: Rect, play: Play, beat: Beat) -> None:
    event, elapsed = beat.event, play.timeline.elapsed
    cause, outcome = beat.cause, event.outcome or "miss"
    if cause and cause.kind == "skill":
        verdict = tr("play.success") if outcome == "hit" else tr("play.failure")
    else:
        verdict = capitalised(named(outcome))
    needed = tr("play.needed", number=event.amount)
    words = max(ui.units(ui.text_width(verdict, 19, True)), ui.units(ui.text_width(needed, theme.SMALL))) + 4
    plate = ui.centred(row, 46 * len(event.dice) + words + 28, ui.units(row.h))
    settled = beat.progress(elapsed) >= TUMBLE_SHARE
    ui.box(plate, theme.BACKGROUND, OUTCOME_COLOURS[outcome] if settled else theme.BORDER)
    rest = ui.inset(plate, 12, 8)
    for place, face in enumerate(event.dice):
        shown = face if settled else (int(elapsed * 22) * 5 + 2 * place) % 6 + 1
        draw_die(ui, ui.cut_left(rest, 40, 6), shown, theme.TEXT if settled else theme.MUTED)
    rest.x += ui.px(3)
    ui.label(ui.cut_bottom(rest, 15, 0), needed, theme.SMALL, theme.MUTED)
    ui.label(rest, verdict if settled else "", 19, OUTCOME_COLOURS[outcome] if outcome != "miss" else theme.TEXT, True)


def _strip(screen: FightScreen) -> Strip:
    play = screen.play
    if notice := play.notice:
        force = (Button("notice.force", tr("play.force_it"), notice.force, "warning"),) if notice.force else ()
        dismiss = Button("notice.close", "", play.dismiss, "close")
        return Strip(say(notice.reason), (*force, dismiss), theme.WARNING)
    if screen.tool:
        return Strip(
            screen.tool.hint(), (Button("tool.done", tr("play.done"), partial(screen.use, None), key="escape"),)
        )
    if play.stance.mode != "auto":
        cancel = Button("mode.cancel", tr("kit.cancel"), partial(play.choose, "auto"), key="escape")
        return Strip(_mode_hint(play), (cancel,))
    return _fighting(screen) if play.fight.phase == "fighting" else _outside_a_fight(screen)


def _mode_hint(play: Play) -> str:
    weapon = play.actor.weapon if play.actor else None
    if play.stance.aim:
        return tr("play.hint_aim", part=named(play.stance.aim))
    if play.stance.mode == "attack":
        return tr("play.hint_blast") if weapon and weapon.explosive else tr("play.hint_attack")
    return tr("play.hint_run") if play.stance.mode == "run" else tr("play.hint_move")


def _outside_a_fight(screen: FightScreen) -> Strip:
    play = screen.play
    if play.fight.phase == "over":
        explore = Button("fight.explore", tr("play.go_on_exploring"), partial(play.submit, StopFight()), "walk")
        return Strip(
            tr("play.hint_over"), (explore, Button("fight.result", tr("play.result"), screen.show_result, "flag"))
        )
    start = Button("fight.start", tr("play.roll_initiative"), partial(play.submit, StartFight()), "dice", "enter", True)
    return Strip(tr("play.hint_exploring"), (start,))


def _fighting(screen: FightScreen) -> Strip:
    play, bots = screen.play, screen.play.bots
    if bots.token and bots.paused:
        resume = Button("bots.resume", tr("play.resume"), partial(bots.pause, False), "play", "enter", True)
        return Strip(tr("play.hint_bots_paused"), (resume,))
    actor = play.actor
    if bots.token:
        pause = Button("bots.pause", tr("play.pause"), partial(bots.pause, True), "pause", "enter")
        return Strip(tr("play.hint_bot"), (pause,), theme.MUTED)
    if actor is None:
        return Strip(
            tr("play.hint_not_yours"),
            (Button("fight.as_gm", tr("play.gm_view"), partial(screen.show_players_view, False), "eye"),),
        )
    return Strip(_turn_hint(play, actor))


def _turn_hint(play: Play, actor: Token) -> str:
    options, name = play.options(), name_of(play.view, actor)
    if turn_of(options.fight, actor).acted:
        return tr("play.hint_acted", name=name)
    return tr("play.hint_turn" if options.reach(actor, True).costs else "play.hint_moved", name=name)


def _draw_strip(ui: Ui, area: Rect, strip: Strip) -> None:
    widths = [ui.button_width(button.text, button.icon, button.key) for button in strip.buttons]
    taken = sum(widths) + 6 * len(widths) + 26
    words = min(ui.text_width(strip.text, 13) + 2, max(ui.px(80), area.w - ui.px(taken + 96)))
    height = max(44 if widths else 30, ui.units(ui.text_height(strip.text, words, 13)) + 12)
    plate = ui.centred(ui.cut_bottom(area, height), ui.units(words) + taken, height)
    # Without a button it lets clicks through to the hexes under it.
    (ui.panel if widths else ui.box)(
        plate, theme.BACKGROUND, theme.WARNING if strip.colour == theme.WARNING else theme.BORDER
    )
    rest = ui.inset(plate, 6, 0)
    for button, width in reversed(list(zip(strip.buttons, widths, strict=True))):
        place = ui.centred(ui.cut_right(rest, width, 6), width, theme.ROW)
        if ui.button(button.id, place, button.text, button.icon, button.key, "primary" if button.primary else "normal"):
            button.action()
    text = Rect(0, 0, words, ui.text_height(strip.text, words, 13))
    text.center = rest.center
    ui.paragraph(text, strip.text, 13, strip.colour, align="center")

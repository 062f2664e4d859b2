"""What floats over the top of the map: the round, the turn, the dice as they fall, the hex under the mouse."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.draw.palette import SECRET, Colour, side_style
from game.grid.hexes import Hex
from game.session.play import Play
from game.session.timeline import Beat
from game.ui.fight.desk import Desk
from game.ui.fight.dice_faces import draw_die
from game.ui.fight.odds_panel import OUTCOME_COLOURS
from game.ui.fight.phrases import facts_of
from game.ui.kit import Ui, theme
from game.words import capitalised, named, say, tr

TUMBLE_SHARE = 0.6  # of a roll's time
_MOST_DICE = 8

Placer = Callable[[float, float], Rect]  # where a plate of that width and height goes


def draw_hud(desk: Desk, ui: Ui, area: Rect) -> None:
    if not ui.painting:
        return
    top = area.copy()
    if desk.hovered:
        _hex_notes(desk, ui, area, desk.hovered)
    ui.cut_top(top, 28, 0)
    timeline = desk.play.timeline

    def place(kind: str, width: float, height: float) -> Rect:
        return desk.plates.place(ui, kind, ui.centred(ui.cut_top(top, height), width, height), area)

    for beat in {beat.event.kind: beat for beat in timeline.showing}.values():
        placer = partial(place, beat.event.kind)
        if beat.event.kind == "roll":
            _roll(ui, placer, desk.play, beat)
        elif beat.event.kind == "dice":
            _free_dice(ui, placer, beat, timeline.elapsed)
        elif beat.event.kind == "round":
            _plate(ui, placer, 40, say(beat.event.message), 20, theme.ACCENT)
        elif beat.event.kind == "turn":
            fight = desk.play.view.fight
            if token := fight.find(beat.event.token):
                _plate(ui, placer, 32, say(beat.event.message), 15, side_style(fight.colour_order, token.side).colour)


def _plate(ui: Ui, place: Placer, height: float, text: str, size: float, colour: Colour) -> None:
    plate = place(ui.units(ui.text_width(text, size, True)) + 2 * size, height)
    ui.box(plate, theme.BACKGROUND, theme.BORDER)
    ui.label(plate, text, size, colour, True, "center", may_cut=True)


def _roll(ui: Ui, place: Placer, play: Play, beat: Beat) -> None:
    event, elapsed = beat.event, play.timeline.elapsed
    cause, outcome = beat.cause, event.outcome or "miss"
    if cause and cause.kind == "skill":
        verdict = tr("play.success") if outcome == "hit" else tr("play.failure")
    else:
        verdict = capitalised(named(outcome))
    roller = play.view.fight.find(event.token)
    needed = tr("play.needed", number=event.amount) if roller and play.view.shows_health(roller) else ""
    words = max(ui.units(ui.text_width(verdict, 19, True)), ui.units(ui.text_width(needed, theme.SMALL))) + 4
    plate = place(46 * len(event.dice) + words + 28, 56)
    settled = beat.progress(elapsed) >= TUMBLE_SHARE
    ui.box(plate, theme.BACKGROUND, OUTCOME_COLOURS[outcome] if settled else theme.BORDER)
    rest = ui.inset(plate, 12, 8)
    _tumble(ui, rest, event.dice, settled, elapsed)
    if needed:
        ui.label(ui.cut_bottom(rest, 15, 0), needed, theme.SMALL, theme.MUTED)
    ui.label(rest, verdict if settled else "", 19, OUTCOME_COLOURS[outcome] if outcome != "miss" else theme.TEXT, True)


def _free_dice(ui: Ui, place: Placer, beat: Beat, elapsed: float) -> None:
    event, settled = beat.event, beat.progress(elapsed) >= TUMBLE_SHARE
    faces, total = event.dice if len(event.dice) <= _MOST_DICE else (), tr("roll.number", number=event.amount)
    what = tr("dice.in_secret" if event.secret else "dice.in_the_open", what=event.message.values.get("what", ""))
    words = max(ui.units(ui.text_width(total, 19, True)), min(260, ui.units(ui.text_width(what, theme.SMALL)))) + 4
    plate = place(46 * len(faces) + words + 28, 56)
    ui.box(plate, theme.BACKGROUND, SECRET if event.secret else theme.ACCENT)
    rest = ui.inset(plate, 12, 8)
    _tumble(ui, rest, faces, settled, elapsed)
    ui.label(ui.cut_bottom(rest, 15, 0), what, theme.SMALL, theme.MUTED, may_cut=True)
    ui.label(rest, total if settled else "", 19, theme.TEXT, True)


def _tumble(ui: Ui, row: Rect, faces: tuple[int, ...], settled: bool, elapsed: float) -> None:
    for place, face in enumerate(faces):
        shown = face if settled else (int(elapsed * 22) * 5 + 2 * place) % 6 + 1
        draw_die(ui, ui.cut_left(row, 40, 6), shown, theme.TEXT if settled else theme.MUTED)
    row.x += ui.px(3)


def _hex_notes(desk: Desk, ui: Ui, whole: Rect, cell: Hex) -> None:
    view, area = desk.play.view, whole.copy()
    area.w = min(area.w, ui.px(420))
    notes = [(named(label.text), SECRET) for label in view.fight.board.labels if label.secret and label.at == cell]
    for text, colour in ((" · ".join(facts_of(view, cell)), theme.TEXT), *notes):
        width = min(ui.text_width(text, theme.SMALL) + 2, area.w - ui.px(16))
        plate = ui.cut_top(area, ui.units(ui.text_height(text, width, theme.SMALL)) + 6, 4)
        plate.w = width + ui.px(16)
        plate = desk.plates.place(ui, f"hex@{plate.y}", plate, whole)
        ui.box(plate, theme.BACKGROUND, theme.BORDER, 6)
        ui.paragraph(ui.inset(plate, 8, 3), text, theme.SMALL, colour, may_cut=True)

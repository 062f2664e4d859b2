"""The side panel for what is selected."""

from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace
from pygame import Rect

from game.editing.joints import divided
from game.editing.riders import set_down
from game.editing.things import with_thing
from game.editing.walls import WallStyle, style_of
from game.engine.crews import seat_name
from game.model.board import Label, Lamp
from game.model.token import Token
from game.ui.cast.sheet import draw_line
from game.ui.cast.sides import side_field
from game.ui.editor.actions import edit_items, retype
from game.ui.editor.bench import Bench
from game.ui.editor.things import edit_label, edit_token, lamp_form, secrecy_choice
from game.ui.kit import Ui, theme
from game.ui.mapview.widgets import remark, section, wall_swatches
from game.ui.orders.phrases import orders_summary
from game.words import named, say, tr


def draw_inspector(bench: Bench, ui: Ui, area: Rect, give_orders: Callable[[], None]) -> None:
    items = [item for item in edit_items(bench) if item.id != "edit.select_all"]
    for item, place in zip(items, ui.columns(ui.cut_top(area, 34), len(items), 3), strict=True):
        if ui.button(item.id, place, "", item.icon, item.key, tip=item.text, why_not=item.why_not) and item.action:
            item.action()
    if not bench.selection:
        remark(ui, area, tr("editor.select_is"))
        return
    things = bench.selection.things_in(bench.scenario)
    if bench.selection.segments:
        _walls(bench, ui, area)
    if tokens := [thing for thing in things if isinstance(thing, Token)]:
        _tokens(bench, ui, area, tokens)
        if ui.button("token.orders", ui.cut_top(area, theme.ROW), tr("orders.give"), "route"):
            give_orders()
        if len(summaries := set(map(orders_summary, tokens))) == 1 and (summary := summaries.pop()):
            remark(ui, area, summary)
    if lamps := [thing for thing in things if isinstance(thing, Lamp)]:
        _lamps(bench, ui, area, lamps)
    if len(labels := [thing for thing in things if isinstance(thing, Label)]) == 1:
        _label(bench, ui, area, labels[0])
    if bench.selection.hexes:
        section(ui, area, tr("editor.n_hexes", n=len(bench.selection.hexes)))
        remark(ui, area, tr("editor.hexes_are"))


def _walls(bench: Bench, ui: Ui, area: Rect) -> None:
    segments = bench.selection.segments
    board = divided(bench.board, segments)
    styles = {style_of(board, wall) for wall in board.walls if not segments.isdisjoint(pairwise(wall.points))}
    kinds = {style.kind for style in styles}
    section(ui, area, tr("editor.n_segments", n=len(segments)))
    options = [(swatch.id, swatch.text) for swatch in wall_swatches(bench.rules)]
    kind = min(kinds) if len(kinds) == 1 else ""
    options = options if kind else [("", tr("editor.several_kinds")), *options]
    if (chosen := ui.dropdown("wall.kind", ui.cut_top(area, theme.ROW), kind, options)) != kind:
        retype(bench, WallStyle(chosen))
    elif len(styles) == 1 and bench.rules.wall_kind(kind).opens:
        style = styles.pop()
        states = [
            ui.toggle(f"wall.{state}", ui.cut_top(area, 26, 4), tr(f"editor.door_{state}"), getattr(style, state))
            for state in ("locked", "secret", "open")
        ]
        if WallStyle(kind, *states) != style:
            retype(bench, WallStyle(kind, *states))


def _tokens(bench: Bench, ui: Ui, area: Rect, tokens: list[Token]) -> None:
    def change(**fields: object) -> None:
        scenario = bench.scenario
        for token in tokens:
            scenario = with_thing(scenario, replace(token, **fields))
        bench.commit(scenario)

    sides = bench.view.fight.colour_order
    section(ui, area, tr("editor.n_tokens", n=len(tokens)))
    if len(tokens) == 1:
        draw_line(ui, ui.cut_top(area, 38), tokens[0], sides)
    side = tokens[0].side if len({token.side for token in tokens}) == 1 else ""
    row = ui.form_row(area, tr("editor.side"), 52)
    side_field(bench.app, ui, "token.side", row, side, sides, lambda chosen: change(side=chosen) if chosen else None)
    hidden = all(token.hidden for token in tokens)
    if ui.toggle("token.hidden", ui.cut_top(area, 26), tr("editor.hidden"), hidden) != hidden:
        change(hidden=not hidden)
    if len(tokens) == 1 and ui.button("token.sheet", ui.cut_top(area, theme.ROW), tr("editor.edit_token"), "edit"):
        edit_token(bench, tokens[0])
    if len(tokens) == 1 and tokens[0].seats:
        _riders(bench, ui, area, tokens[0])


def _riders(bench: Bench, ui: Ui, area: Rect, vehicle: Token) -> None:
    section(ui, area, tr("crew.riders"))
    riders = bench.view.fight.riders(vehicle)
    for rider in riders:
        row = ui.cut_top(area, 38, 4)
        button = ui.centred(ui.cut_right(row, theme.ROW, 4), theme.ROW, theme.ROW)
        leaves = ui.button(f"rider.{rider.seat}.down", button, icon="close", tip=tr("crew.set_down"))
        if leaves and (outside := set_down(bench.scenario, rider, bench.rules)):
            bench.commit_tokens([outside])
        if ui.row(f"rider.{rider.seat}", row, False, tr("editor.edit_token")).clicked:
            edit_token(bench, rider)
        name, seat = ui.rows(ui.inset(row, 6, 1), 2, 0)
        ui.label(name, named(rider.name), bold=True, may_cut=True)
        ui.label(seat, say(seat_name(vehicle, rider.seat)), 12, theme.MUTED, may_cut=True)
    if len(riders) < vehicle.seats:
        remark(ui, area, tr("crew.put_aboard"))


def _lamps(bench: Bench, ui: Ui, area: Rect, lamps: list[Lamp]) -> None:
    section(ui, area, tr("editor.n_lamps", n=len(lamps)))
    if (changed := lamp_form(ui, area, lamps[0])) != lamps[0]:
        scenario = bench.scenario
        for lamp in lamps:
            scenario = with_thing(scenario, replace(changed, id=lamp.id, at=lamp.at))
        bench.commit(scenario, topic=bench.selection)


def _label(bench: Bench, ui: Ui, area: Rect, label: Label) -> None:
    section(ui, area, tr("editor.tool_label"))
    ui.label(ui.cut_top(area, 22), " ".join(named(label.text).split()), may_cut=True)
    if secrecy_choice(ui, ui.cut_top(area, theme.ROW), "label.kind", label.secret) != label.secret:
        bench.commit(with_thing(bench.scenario, replace(label, secret=not label.secret)))
    if ui.button("label.edit", ui.cut_top(area, theme.ROW), tr("editor.edit_text"), "edit"):
        edit_label(bench, label)

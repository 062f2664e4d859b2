"""What can be done to the selection, from a key, a button or a menu alike."""

from functools import partial

from game.editing.carrying import carried
from game.editing.rotation import middle_of, rotated
from game.editing.selection import Selection, box_of, copied, deleted, everything, moved, painted_and_placed
from game.editing.transform import mirror
from game.editing.walls import WallStyle, retyped
from game.model.board import Label
from game.model.token import Token
from game.ui.editor.bench import Bench
from game.ui.editor.things import edit_label, edit_token
from game.ui.kit import MenuItem
from game.ui.mapview.widgets import wall_swatches
from game.words import tr


def copy(bench: Bench) -> None:
    piece = copied(bench.scenario, bench.selection)
    if painted_and_placed(piece):
        bench.clipboard = piece
        bench.app.toast(tr("editor.copied"))


def cut(bench: Bench) -> None:
    copy(bench)
    delete(bench)


def paste(bench: Bench) -> None:
    bench.pasting = bench.clipboard


def delete(bench: Bench) -> None:
    bench.commit(deleted(bench.scenario, bench.selection), Selection())


def select_all(bench: Bench) -> None:
    bench.selection = everything(bench.scenario, bench.deck)


def flip(bench: Bench, axis: int) -> None:
    motion = mirror(bench.board.grid, box_of(bench.scenario, bench.selection), axis)
    if result := carried(bench.scenario, bench.selection, bench.rules, partial(moved, motion=motion)):
        bench.commit(*result)
    else:
        bench.app.toast(tr("editor.would_fall_off"), "warning")


def rotate(bench: Bench, way: int) -> None:
    """Turns in a row keep their pivot, so that six of them bring the selection back."""
    last = bench.last_turn
    pivot = last[1] if last and last[0] is bench.selection else middle_of(bench.scenario, bench.selection)
    if result := carried(bench.scenario, bench.selection, bench.rules, partial(rotated, pivot=pivot, way=way)):
        bench.commit(*result)
        bench.last_turn = bench.selection, pivot
    else:
        bench.app.toast(tr("editor.would_fall_off"), "warning")


def retype(bench: Bench, style: WallStyle) -> None:
    bench.commit(bench.on(retyped(bench.board, bench.selection.segments, style)))


def edit_items(bench: Bench) -> list[MenuItem]:
    def item(id: str, action: partial[None], icon: str, key: str, why_not: str) -> MenuItem:
        return MenuItem(f"edit.{id}", tr(f"editor.{id}"), action, icon, key, why_not)

    nothing = "" if bench.selection else tr("editor.nothing_selected")
    return [
        item("cut", partial(cut, bench), "scissors", "ctrl+x", nothing),
        item("copy", partial(copy, bench), "copy", "ctrl+c", nothing),
        item("paste", partial(paste, bench), "paste", "ctrl+v", "" if bench.clipboard else tr("editor.nothing_copied")),
        item("mirror_across", partial(flip, bench, 0), "mirror_across", "m", nothing),
        item("mirror_down", partial(flip, bench, 1), "mirror_down", "shift+m", nothing),
        item("rotate_left", partial(rotate, bench, -1), "rotate_left", "ctrl+shift+r", nothing),
        item("rotate_right", partial(rotate, bench, 1), "rotate_right", "ctrl+r", nothing),
        item("delete", partial(delete, bench), "delete", "delete", nothing),
        item("select_all", partial(select_all, bench), "fit", "ctrl+a", ""),
    ]


def context_menu(bench: Bench) -> list[MenuItem | None]:
    items: list[MenuItem | None] = []
    match bench.selection.things_in(bench.scenario):
        case [Token() as token]:
            items.append(MenuItem("edit.sheet", tr("editor.edit_token"), partial(edit_token, bench, token), "edit"))
        case [Label() as label]:
            items.append(MenuItem("edit.words", tr("editor.edit_text"), partial(edit_label, bench, label), "edit"))
    if bench.selection.segments:
        kinds = [
            MenuItem(f"edit.retype.{swatch.id}", swatch.text, partial(retype, bench, swatch.value))
            for swatch in wall_swatches(bench.rules)
        ]
        items.append(MenuItem("edit.retype", tr("editor.wall_kind"), icon="wall", items=kinds))
    return [*items, None, *edit_items(bench)]

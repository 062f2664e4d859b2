"""The actions offered on what is under the pointer: a tag that names them, and their menu."""

from functools import partial
from itertools import groupby

from game.draw.palette import MUTED
from game.draw.placing import HINT
from game.draw.tokens import name_of
from game.session.deeds import Deed
from game.session.intent import Intent
from game.session.offerers import deeds_at
from game.ui.fight.desk import Desk
from game.ui.fight.phrases import percent
from game.ui.kit import MenuItem, Ui, add_icons, circle
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.words import capitalised, say, tr

add_icons(
    {
        "fist": "M6 11V6.5H19.5V14L16.5 18V21H8.5V18L4 14V11H12V14H9 M10.5 6.5V11 M15 6.5V11",
        "board": "M10 4H20V20H10 M3 12H14.5 M10.5 8L14.5 12L10.5 16",
        "bail_out": "M14 4H4V20H14 M9.5 12H21 M17 8L21 12L17 16",
        "shove": "M2.5 12H13 M9 8L13 12L9 16" + circle(19.5, 5, 1.8) + "M18.5 9L17 15L15 21 M17 15L20 21",
    }
)

_MOST_NAMED = 3
_CLEARANCE = 130  # design units between a hex's centre and the menu, for the preview's tags


class DeedMenu:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.play = desk, desk.play
        self._listed: dict[str, Deed] = {}

    def at(self, pointer: Pointer) -> tuple[Deed, ...]:
        if pointer.hex is None or self.play.session.pending:
            return ()
        return deeds_at(self.play.options(), pointer.hex, pointer.point)

    def any_peaceful(self, pointer: Pointer) -> bool:
        return any(not (deed.intent.refusal or deed.intent.preview) for deed in self.at(pointer))

    def open(self, ui: Ui, pointer: Pointer, others: list[MenuItem | None]) -> None:
        """With the `others` under them. It stands aside if it would hide a preview."""
        deeds = self.at(pointer)
        self._listed = {f"deed.{deed.id}": deed for deed in deeds}
        items: list[MenuItem | None] = []
        for group, grouped in groupby(deeds, lambda deed: deed.group):
            members = list(grouped)
            lines = [self._item(deed) for deed in members]
            if group and len(lines) > 1:
                lines = [MenuItem(f"deeds.{members[0].id}", say(group), icon=members[0].icon, items=lines)]
            items += lines
        if items and (actor := self.play.actor):
            items.insert(
                0, MenuItem("deeds", tr("hands.actions_of", name=name_of(self.play.view, actor)), heading=True)
            )
        ui.menu([*items, None, *others])
        if pointer.hex and any(deed.intent.preview and not deed.intent.refusal for deed in deeds):
            x, _ = self.desk.pane.hex_centre(pointer.hex)
            gap = max(ui.px(_CLEARANCE), 1.6 * self.desk.pane.camera.spacing)
            ui.menus.stand_aside(round(x - gap), round(x + gap))

    def _item(self, deed: Deed) -> MenuItem:
        intent, text = deed.intent, capitalised(say(deed.label))
        take = partial(self.play.carry_out, intent)
        if intent.refusal is None:
            odds = f" · {percent(intent.preview.odds['hit'])}" if intent.preview else ""
            return MenuItem(f"deed.{deed.id}", text + odds, take, deed.icon)
        if intent.refusal.forcible and self.play.seat.is_game_master:
            return MenuItem(f"deed.{deed.id}", text, take, "warning")
        return MenuItem(f"deed.{deed.id}", text, icon=deed.icon, why_not=say(intent.refusal.reason))

    def previewed(self, ui: Ui) -> Intent | None:
        """What the line that is lit in the open menu would do."""
        deed = self._listed.get(ui.menus.lit)
        return deed.intent if deed else None

    def paint_hint(self, marks: Marks, pointer: Pointer) -> None:
        allowed = (deed for deed in self.at(pointer) if not deed.intent.refusal)
        verbs = list(dict.fromkeys(say(deed.verb or deed.group or deed.label) for deed in allowed))
        if verbs and pointer.hex:
            named = tuple(verb[:1].lower() + verb[1:] for verb in verbs[:_MOST_NAMED])
            key = "hands.right_click" if len(verbs) <= _MOST_NAMED else "hands.right_click_more"
            marks.tag_below(pointer.hex, tr(key, verbs=named), MUTED, HINT)

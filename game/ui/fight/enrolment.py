"""Rolling initiative: who is in the fight, who has surprise, which groups roll together, and for how long."""

from collections.abc import Iterable

from msgspec.structs import replace
from pygame import Rect

from game.draw.palette import side_style
from game.engine.commands import StartFight
from game.engine.enrolment import enrolled
from game.engine.resolve import check
from game.engine.rulings.turns import limit_after
from game.model import limits
from game.model.token import Token
from game.session.play import Play
from game.ui.fight.desk import Desk
from game.ui.kit import Dialog, Ui, theme
from game.words import capitalised, named, say, tr

_ROW, _MOST_ROWS = 36, 9
_FIRST_LIMIT = 10


def by_group(tokens: Iterable[Token]) -> list[list[Token]]:
    """A token without a group is one by itself."""
    groups: dict[object, list[Token]] = {}
    for token in tokens:
        groups.setdefault((token.side, token.group or token.id), []).append(token)
    return list(groups.values())


def group_title(tokens: list[Token]) -> str:
    first = tokens[0]
    return f"{named(first.group)} ({len(tokens)})" if first.group else named(first.name)


def usual_start(play: Play) -> StartFight:
    """Everyone is in a solo game, or in a battle between bots: no game master is there to wake them."""
    seating, fight = play.session.seating, play.fight
    alone = seating.is_solo(fight) and not play.seat.is_game_master
    return StartFight(everyone=alone or seating.bots.issuperset(fight.sides))


def roll_initiative(desk: Desk) -> None:
    """At once, unless somebody would stand by: the game master then sees who, and may choose otherwise."""
    play, fight = desk.play, desk.fight
    command = usual_start(play)
    if len(enrolled(fight, command)) < len(fight.fighters) and play.seat.is_game_master:
        desk.app.open(EnrolmentDialog(play))
    else:
        play.host(command)


class EnrolmentDialog(Dialog):
    def __init__(self, play: Play) -> None:
        self.play = play
        self.command = usual_start(play)
        usual, players = enrolled(play.fight, self.command), play.fight.players
        self.groups = sorted(
            by_group(play.fight.fighters), key=lambda group: (group[0].id not in usual, group[0].side != players)
        )
        self.size = (700, 302 + _ROW * min(_MOST_ROWS, len(self.groups)))

    def title(self) -> str:
        return tr("orders.enrol_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        fight = self.play.fight
        refusal, ids = check(fight, self.command), enrolled(fight, self.command)
        done = self.footer(ui, rect, tr("play.roll_initiative"), say(refusal.reason) if refusal else "")
        count = tr("orders.enrol_count", playing=len(ids), waiting=len(fight.fighters) - len(ids))
        ui.label(self.footer_rest, count, 13, theme.MUTED, may_cut=True)
        self._round_limit(ui, ui.cut_bottom(rect, theme.ROW))
        self._surprise(ui, ui.cut_bottom(rect, theme.ROW), ids)
        ui.paragraph(ui.cut_top(rect, 36), tr("orders.enrol_help"), theme.SMALL, theme.MUTED)
        self._everyone(ui, ui.cut_top(rect, 28, 4), ids)
        for index, row in ui.list_rows("enrol.list", rect, len(self.groups), _ROW):
            self._group(ui, ui.inset(row, 0, 3), self.groups[index], ids)
        if done:
            self.close()
            self.play.host(self.command)

    def _surprise(self, ui: Ui, row: Rect, ids: frozenset[int]) -> None:
        sides = dict.fromkeys(token.side for token in self.play.fight.tokens if token.id in ids)
        options = [("", tr("orders.no_surprise")), *((side, capitalised(named(side))) for side in sides)]
        ui.label(ui.cut_left(row, 250), tr("orders.surprise"), colour=theme.MUTED)
        side = self.command.surprise if self.command.surprise in sides else ""
        side = ui.dropdown("enrol.surprise", ui.cut_left(row, 220), side, options)
        self.command = replace(self.command, surprise=side)

    def _round_limit(self, ui: Ui, row: Rect) -> None:
        was = limit = limit_after(self.play.fight, self.command) or 0
        place, tip = ui.cut_left(row, 250), tr("orders.enrol_limit_tip")
        if ui.toggle("enrol.limited", place, tr("editor.round_limit"), bool(limit), tip=tip):
            limit = limit or self.play.fight.round_limit or _FIRST_LIMIT
            limit = ui.stepper("enrol.limit", ui.cut_left(row, 220), limit, limits.ROUNDS.least, limits.ROUNDS.most)
        else:
            limit = 0
        if limit != was:
            self.command = replace(self.command, round_limit=limit)

    def _everyone(self, ui: Ui, row: Rect, ids: frozenset[int]) -> None:
        tokens = self.play.fight.fighters
        is_in = len(ids) == len(tokens)
        if ui.toggle("enrol.all", ui.cut_left(row, 250), tr("orders.enrol_all"), is_in) != is_in:
            added = frozenset(() if is_in else (token.id for token in tokens))
            self.command = replace(self.command, add=added, leave_out=frozenset())

    def _group(self, ui: Ui, row: Rect, tokens: list[Token], ids: frozenset[int]) -> None:
        first, members = tokens[0], frozenset(token.id for token in tokens)
        is_in, place = not ids.isdisjoint(members), ui.cut_right(row, 170)
        if is_in and len(tokens) > 1:
            together = first.group in self.command.together
            id, tip = f"enrol.together.{first.id}", tr("orders.together_tip")
            if ui.toggle(id, place, tr("orders.together"), together, tip=tip) != together:
                self.command = replace(self.command, together=self.command.together ^ {first.group})
        elif not is_in:
            ui.label(place, tr("orders.stands_by"), 13, theme.FAINT)
        colour = side_style(self.play.fight.colour_order, first.side).colour
        ui.label(ui.cut_right(row, 150), capitalised(named(first.side)), 13, colour, may_cut=True)
        names = ", ".join(named(token.name) for token in tokens) if first.group else ""
        if ui.toggle(f"enrol.{first.id}", row, group_title(tokens), is_in, tip=names) != is_in:
            add, leave_out = self.command.add - members, self.command.leave_out - members
            add, leave_out = (add, leave_out | members) if is_in else (add | members, leave_out)
            self.command = replace(self.command, add=add, leave_out=leave_out)

"""Rest and healing for the whole party, with what it would change."""

from pygame import Rect

from game.model import limits
from game.session.campaign import Rest, rested
from game.ui.fight.desk import Desk
from game.ui.kit import Dialog, Ui, theme
from game.words import named, tr


class RestDialog(Dialog):
    size = (560, 440)

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.party = [token for visited in desk.play.seat.overview().maps for token in visited.party]
        self.whole, self.amount = True, 3
        self.cures, self.fallen, self.vehicles = True, False, False

    def title(self) -> str:
        return tr("campaign.rest_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        rest = Rest(None if self.whole else self.amount, self.cures, self.fallen, self.vehicles)
        better = [(token, after) for token in self.party if (after := rested(token, rest)) != token]
        done = self.footer(ui, rect, tr("campaign.rest_now"), "" if better else tr("campaign.nobody_needs_rest"))
        row = ui.cut_top(rect, theme.ROW)
        options = [(True, tr("campaign.all_health")), (False, tr("campaign.some_health"))]
        self.whole = ui.segmented("rest.whole", ui.cut_left(row, 340), self.whole, options)
        if not self.whole:
            self.amount = ui.stepper("rest.amount", row, self.amount, 1, limits.FORCE_VITALE.most)
        self.cures = ui.toggle("rest.cures", ui.cut_top(rect, 28, 2), tr("campaign.cures"), self.cures)
        self.fallen = ui.toggle("rest.fallen", ui.cut_top(rect, 28, 2), tr("campaign.fallen_too"), self.fallen)
        self.vehicles = ui.toggle("rest.vehicles", ui.cut_top(rect, 28), tr("campaign.vehicles_too"), self.vehicles)
        ui.cut_paragraph(rect, tr("campaign.rest_help" if better else "campaign.nobody_needs_rest"), 12, theme.MUTED)
        for place, row in ui.list_rows("rest.party", rect, len(better), 24):
            token, after = better[place]
            change = tr(
                "campaign.healed", old=max(0, token.force_vitale), new=after.force_vitale, full=after.full_force_vitale
            )
            ui.label(ui.cut_right(row, 200), change, 13, theme.GOOD, align="right")
            ui.label(row, named(token.name), 13, may_cut=True)
        if done:
            self.close()
            self.desk.direct(rest)

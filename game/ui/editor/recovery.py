"""Offering the maps that a crash left unsaved."""

from collections.abc import Callable
from pathlib import Path

from game.files.drafts import MapDraft, abandoned_drafts
from game.ui.dialogs.chooser import date_text
from game.ui.kit import Choice
from game.ui.shell.base import Shell
from game.words import tr


def offer_drafts(app: Shell, recover: Callable[[Path], None]) -> None:
    """The newest first. `recover` is given the draft's folder."""
    if not (drafts := abandoned_drafts()):
        return
    folder, moment = drafts[0]

    def discard() -> None:
        MapDraft(folder).discard()
        app.screen.shown()
        offer_drafts(app, recover)

    origin = MapDraft(folder).origin
    which = origin.name if origin else tr("editor.never_saved")
    choices = [
        Choice("recover.discard", tr("editor.throw_away"), discard, "danger"),
        Choice("dialog.ok", tr("editor.recover"), lambda: recover(folder), "primary"),
    ]
    text = tr("editor.recover_text", which=which, date=date_text(moment))
    app.choose(tr("editor.recover_title"), text, choices, "info")

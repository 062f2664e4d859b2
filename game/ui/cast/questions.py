"""What is asked before a change to the cast that would undo another, or break a map."""

from collections.abc import Callable

from msgspec.structs import replace

from game.files.formats.cast_users import maps_taking
from game.files.text import fold
from game.ui.cast.library import Entry, Library, section_of
from game.ui.kit import Choice
from game.ui.shell.base import Shell
from game.words import named, tr

Keep = Callable[[Entry, Entry | None], object]  # an entry, and the one that it replaces


def keep_with_care(app: Shell, library: Library, entry: Entry, replaced: Entry | None, keep: Keep) -> None:
    """Calls `keep` at once if nothing is at stake, and otherwise after an answer."""

    def ask(title: str, text: str, go_on: str, beside: Entry) -> None:
        choices = [
            Choice("cast.anyway", go_on, lambda: keep(entry, replaced), "danger"),
            Choice("dialog.ok", tr("cast.keep_both"), lambda: keep(beside, None), "primary"),
        ]
        app.choose(title, text, choices, "warning")

    if library.clashes(entry, replaced):
        beside = replace(entry, name=library.free_name(entry))
        text = tr("cast.changed_elsewhere", name=named(entry.name), other=beside.name)
        ask(tr("cast.changed_elsewhere_title"), text, tr("chooser.replace"), beside)
    elif replaced is not None and fold(replaced.name) != fold(entry.name) and library.origin(replaced) == "own":
        text = tr("cast.rename_own", name=named(replaced.name)) + _maps_at_stake(replaced)
        ask(tr("cast.rename"), text, tr("cast.rename"), entry)
    else:
        keep(entry, replaced)


def delete_question(library: Library, entry: Entry) -> str:
    if library.origin(entry) == "changed":
        return tr("cast.delete_changed", name=named(entry.name))
    return tr("cast.delete_own", name=named(entry.name)) + _maps_at_stake(entry)


def _maps_at_stake(entry: Entry) -> str:
    names = tuple(path.name for path in maps_taking(section_of(entry), entry.name))
    return "\n\n" + (tr("cast.maps_at_stake", maps=names) if names else tr("cast.no_map_at_stake"))

"""What a hit would do to things, for the window and the command line alike."""

from collections.abc import Iterator

from game.engine.attack import Preview
from game.rules.things import Dent
from game.words import tr


def effects_on_things(preview: Preview, most: int, separator: str) -> Iterator[str]:
    """A text for each thing, up to that many."""
    if (prop := preview.plan.prop) and prop.small:
        yield tr(f"things.hit_{prop.thing.sort}")
    yield from (separator.join(_effects(dent)) for dent in preview.dents[:most])
    if len(preview.dents) > most:
        yield tr("things.more", count=len(preview.dents) - most)


def _effects(dent: Dent) -> Iterator[str]:
    prop, damage = dent.prop, str(dent.most) if dent.least == dent.most else f"{dent.least}–{dent.most}"
    dealt = tr("things.dent", thing=prop.name, left=prop.left, full=prop.full, damage=damage, most=dent.most)
    yield f"{dealt} {tr('things.after_armour', armour=dent.armour)}" if dent.armour else dealt
    if dent.breaks:
        chance = "" if dent.breaks == 1 else f" ({tr('number.percent', n=round(100 * dent.breaks))})"
        yield tr("things.breaks") + chance

"""A map for paper, for another tabletop or for a friend, as the file's suffix says."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from game.files.atomic import write_atomically
from game.files.errors import refusal
from game.files.exporters.bundle import bundle_of
from game.files.exporters.floor import Floor
from game.files.exporters.options import FORMATS, ExportOptions, Format
from game.files.exporters.picture import camera_over, picture_of
from game.files.exporters.uvtt import only_painted, uvtt_of
from game.files.folders import slug
from game.files.formats.warnings import pictures_of
from game.knowledge.public import public_map
from game.model.message import Message, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario


class Exported(Struct, frozen=True):
    """Not yet written."""

    files: dict[Path, bytes]
    notes: tuple[Message, ...]

    def write(self) -> None:
        for path, data in self.files.items():
            write_atomically(path, data)


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise refusal(path, msg("export.unknown_suffix"))
    return FORMATS[path.suffix.lower()]


def floors_of(scenario: Scenario, rules: Ruleset, options: ExportOptions) -> list[Floor]:
    """The decks that were asked for, with their secrets only if those were."""
    shown = scenario if options.secrets else public_map(scenario, rules)
    decks = range(len(scenario.board.decks) or 1) if options.deck is None else (options.deck,)
    return [Floor(shown, rules, deck) for deck in decks]


def export_map(
    scenario: Scenario, rules: Ruleset, target: Path, options: ExportOptions, source: Path | None = None
) -> Exported:
    """`source` is the map's own file, if it has one."""
    kind, floors = format_of(target), floors_of(scenario, rules, options)
    paths = [target] if kind in ("pdf", "zip") or len(floors) == 1 else [_deck_path(target, each) for each in floors]
    own = {os.path.realpath(source or ""), *(picture.source for picture in pictures_of(scenario))}
    for path in paths:
        if os.path.realpath(path) in own:
            raise refusal(path, msg("export.onto_the_map"))
    notes: list[Message] = []
    if kind == "pdf":
        from game.files.exporters.paper.document import pdf_of  # Only paper waits for ReportLab to load.

        contents = [pdf_of(floors, scenario, options, notes)]
    elif kind == "zip":
        contents = [bundle_of(floors[0].scenario, rules, options.secrets, source)]
    elif kind == "png":
        cameras = [camera_over(floor, options.hex_pixels) for floor in floors]
        contents = [picture_of(*each, tokens=options.secrets) for each in zip(floors, cameras, strict=True)]
        notes.append(msg("export.png_scale", pixels=tuple(dict.fromkeys(round(each.spacing) for each in cameras))))
    else:
        public = public_map(scenario, rules)
        contents = [uvtt_of(floor, Floor(public, rules, floor.deck), options.hex_pixels) for floor in floors]
        if painted := [each for floor in floors for each in only_painted(floor)]:
            once = tuple(each for place, each in enumerate(painted) if each not in painted[:place])
            notes.append(msg("export.only_painted", kinds=once))
    if options.secrets:
        notes.append(msg("export.has_secrets"))
    elif secrets := tuple(_secrets_of(scenario)):
        notes.append(msg("export.left_out", secrets=secrets))
    return Exported(dict(zip(paths, contents, strict=True)), tuple(notes))


def _deck_path(target: Path, floor: Floor) -> Path:
    return target.with_stem(f"{target.stem}-{floor.deck + 1}-{slug(floor.name)}")


def _secrets_of(scenario: Scenario) -> Iterator[Message]:
    board, tokens = scenario.board, scenario.tokens
    counts = {
        "export.hidden_tokens": sum(token.hidden for token in tokens),
        "export.secret_doors": sum(wall.secret for wall in board.walls),
        "export.locks": sum(wall.locked for wall in board.walls),
        "export.notes": sum(label.secret for label in board.labels),
        "export.orders": sum(token.orders is not None for token in tokens),
        "export.handouts": len(scenario.handouts),
    }
    return (msg(key, count=count) for key, count in counts.items() if count)

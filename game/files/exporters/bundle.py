"""A map and its pictures in one zip."""

import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from game.draw.pixels import decoded
from game.editing.pictures import unmoored, with_pictures
from game.files.folders import slug
from game.files.formats.map_writer import write_map
from game.files.pictures import opened
from game.model.picture import Picture
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario

_REMARKS = frozenset({"exif", "xmp", "comment", "photoshop"})
_PNG_REMARKS = re.compile(b"tEXt|zTXt|iTXt|eXIf")  # they may come after the pixels, where the header does not tell


def bundle_of(scenario: Scenario, rules: Ruleset, secrets: bool, source: Path | None) -> bytes:
    """The map is written anew, whole, so it needs nobody's cast."""
    data, scenario = io.BytesIO(), unmoored(scenario)
    if not secrets:
        scenario, source = with_pictures(scenario, _without_remarks), None
    with TemporaryDirectory() as folder, ZipFile(data, "w") as archive:
        write_map(Path(folder, f"{slug(scenario.name)}.toml"), scenario, rules, comments_from=source)
        for path in sorted(Path(folder).iterdir()):
            archive.writestr(ZipInfo(path.name), path.read_bytes(), ZIP_DEFLATED)
    return data.getvalue()


def _without_remarks(picture: Picture) -> Picture | None:
    """A photograph may say where it was taken. A picture that says nothing keeps its bytes."""
    with opened(picture.data) as file:
        if _REMARKS.isdisjoint(file.info) and not (file.format == "PNG" and _PNG_REMARKS.search(picture.data)):
            return picture
    if (image := decoded(picture)) is None:
        return None
    image.info.clear()
    image.save(data := io.BytesIO(), file.format, quality=95)
    return Picture(data.getvalue(), picture.name)

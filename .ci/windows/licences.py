"""Copies the licences of all that the installer carries into the given folder. Run by the Python that is frozen."""

import json
import re
import shutil
import sys
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE = re.compile(r"licen[cs]e|copying|copyright|notice|gpl", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_NOT_FROZEN = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "ucrt", "vc", "vcomp14", "wheel"}
_ABOUT = """\
Each folder holds the licences of one thing that Hexfire carries. That of its font is in hexfire's.
pygame-ce is under the LGPL: its libraries are separate files in _internal\\pygame, which you may replace.
It carries FreeType, HarfBuzz, libjpeg, libpng, libtiff and libwebp, whose terms are in pillow's LICENSE.
"""


def needed_by(name: str) -> dict[str, Distribution]:
    package = distribution(name)
    found = {package.name: package}
    for need in map(Requirement, package.requires or ()):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            found |= needed_by(need.name)
    return found


def copy_from_wheel(package: Distribution, folder: Path) -> None:
    files = [file for file in package.files or () if _LICENCE.search(str(file)) and file.suffix not in _CODE]
    if not files:
        sys.exit(f"{package.name} comes with no licence")
    for file in files:
        # Without the wheel's own top folder, which would bring paths near the longest that Windows takes.
        copy = folder.joinpath(f"{package.name}-{package.version}", *file.parts[1:] or file.parts)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.locate(), copy)


def copy_from_conda(record: dict[str, str], folder: Path) -> None:
    """Python and the libraries under it. Some, such as SQLite, have no text: their terms are only named."""
    copy = folder / f"{record['name']}-{record['version']}"
    texts = Path(record["extracted_package_dir"], "info", "licenses")
    if texts.is_dir():
        shutil.copytree(texts, copy)
    else:
        copy.mkdir(parents=True)
        (copy / "LICENSE.txt").write_text(f"SPDX-License-Identifier: {record['license']}\n", encoding="utf-8")


def main(folder: Path) -> None:
    for package in (*needed_by("hexfire").values(), distribution("pyinstaller")):
        copy_from_wheel(package, folder)
    for path in Path(sys.prefix, "conda-meta").glob("*.json"):
        record = json.loads(path.read_bytes())
        if record["name"] not in _NOT_FROZEN:
            copy_from_conda(record, folder)
    (folder / "README.txt").write_text(_ABOUT, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

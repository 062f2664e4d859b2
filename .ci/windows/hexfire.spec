# For PyInstaller: one folder with Hexfire.exe, which has no console, and hexfire-cli.exe for the commands.
import re
from pathlib import Path
from pkgutil import iter_modules

import pygame
from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from game.draw.palette import INK
from game.ui.shell.display import window_icon

SOUND = ["pygame.mixer", "pygame.mixer_music", "pygame.sndarray", "pygame._sdl2.mixer"]
# Sound, which the game lacks; pygame's own font; the note of where the wheel lay; the C library that Windows has.
LEFT_OUT = re.compile(
    r"sdl2_mixer|libogg|libopus|libwavpack|libxmp|portmidi|freesansbold|direct_url|api-ms-win-|ucrtbase", re.IGNORECASE
)

icon = str(Path(workpath, "hexfire.ico"))
emblem = Image.frombytes("RGBA", (256, 256), pygame.image.tobytes(window_icon(256), "RGBA"))
emblem.save(icon)
side = Image.new("RGB", (328, 628), INK)  # of the installer's first and last pages
side.paste(emblem, (36, 70), emblem)
side.reduce(2).save(Path(workpath, "side.bmp"))

# PyInstaller sees no import of these: each command is loaded by its name, and compiled tomli loads its own other half.
unseen = collect_submodules("game.cli") + [each.name for each in iter_modules() if each.name.endswith("__mypyc")]
found = Analysis(
    ["start.py"],
    hiddenimports=unseen,
    datas=collect_data_files("game") + copy_metadata("hexfire"),
    excludes=["tkinter", "setuptools", "pkg_resources", "pytest", "hypothesis", "shapely", *SOUND],
)
code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("Hexfire", False), ("hexfire-cli", True))
]
files = [each for each in found.binaries + found.datas if not LEFT_OUT.search(each[0])]
COLLECT(*programs, files, name="Hexfire")

# For PyInstaller: one folder with Hexfire.exe, which has no console, and hexfire-cli.exe for the commands.
import re
from pathlib import Path

import pygame
from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from game.ui.shell.display import window_icon

SOUND = ["pygame.mixer", "pygame.mixer_music", "pygame.sndarray", "pygame._sdl2.mixer"]
# Sound, which the game lacks; pygame's own font; the note of where the wheel lay; the C library that Windows has.
LEFT_OUT = re.compile(
    r"sdl2_mixer|libogg|libopus|libwavpack|libxmp|portmidi|freesansbold|direct_url|api-ms-win-|ucrtbase", re.IGNORECASE
)

icon = str(Path(workpath, "hexfire.ico"))
Image.frombytes("RGBA", (256, 256), pygame.image.tobytes(window_icon(256), "RGBA")).save(icon)

found = Analysis(
    ["start.py"],
    hiddenimports=collect_submodules("game.cli"),  # each command is loaded by its name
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

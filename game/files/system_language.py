"""The language that the system asks for."""

import locale
import os
import subprocess
import sys
from contextlib import suppress

from game.words import LANGUAGES, Language


def system_language() -> Language:
    """By gettext's order: the preferences that LANGUAGE lists, then the locale."""
    names = [os.environ[name] for name in ("LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(name)]
    for wish in (*os.environ.get("LANGUAGE", "").split(":"), names[0] if names else _desktop_locale()):
        for language in LANGUAGES:
            if wish.lower().replace("-", "_").split(".")[0].split("_")[0] == language:
                return language
    return "en"


def _desktop_locale() -> str:
    """Windows sets no LANG, nor does macOS outside a terminal."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "win32":
            import ctypes

            return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        if sys.platform == "darwin":
            return subprocess.check_output(["defaults", "read", "-g", "AppleLocale"], text=True, timeout=2).strip()
    return ""

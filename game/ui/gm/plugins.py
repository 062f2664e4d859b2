"""The plugins of every fight's screen. The first one is the first to be offered the pointer."""

from game.ui.gm.plugin import Plugin

PLUGINS: tuple[type[Plugin], ...] = ()

"""The start menu: maps, saves and imports."""

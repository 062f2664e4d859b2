"""Dialogs that several screens open: choosing a file, choosing a map, and the settings."""

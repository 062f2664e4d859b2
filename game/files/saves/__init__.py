"""Saved games: one SQLite file that holds a whole history, and grows by appending."""

"""Immutable data: board, tokens, ruleset, fight."""

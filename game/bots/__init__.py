"""Choosing a token's commands.

These are the hottest loops of a map test, so sets of hexes are handled here as a `HexSet`'s raw bits.
"""

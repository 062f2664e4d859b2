"""Giving tokens a group and orders, in the editor and in a fight."""

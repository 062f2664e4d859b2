"""Faults in a map, found without fighting on it."""

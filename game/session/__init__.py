"""A game's history, and the seats from which it is played."""

"""The index of a board: its lines and steps, and the caches that hold them."""

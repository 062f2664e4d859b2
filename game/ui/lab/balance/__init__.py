"""Balancing in the window: the screen, its search, and the editor's button and pins."""

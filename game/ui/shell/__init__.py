"""What every screen stands on: the window, the stack of screens, background work, and the routes between screens."""

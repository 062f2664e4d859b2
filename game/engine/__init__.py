"""Command, check, events, new state."""

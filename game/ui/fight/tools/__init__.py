"""The game master's rulings, as plugins and tools of the fight's screen."""

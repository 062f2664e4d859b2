"""What the game master does, above the rules."""

"""Pure questions about a fight: sight, cover, light, movement, odds."""

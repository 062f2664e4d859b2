"""The house rules, as pure questions about a fight: cover, light, movement, odds."""

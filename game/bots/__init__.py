"""Players that choose their own commands."""

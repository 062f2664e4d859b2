"""What a side sees, remembers and is told."""

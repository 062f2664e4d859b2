"""The picture on the players' table, from their view alone, and its way through the projector."""

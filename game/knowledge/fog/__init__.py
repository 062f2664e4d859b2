"""The board as the players have seen it, for the table's fog of war."""

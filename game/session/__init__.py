"""History, the log, and the players' filtered view."""

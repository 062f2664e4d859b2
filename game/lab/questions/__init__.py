"""Two questions about a tested map: how many enemies it can take, and what matters on it."""

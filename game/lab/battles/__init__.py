"""Batches of battles between bots, and their figures."""

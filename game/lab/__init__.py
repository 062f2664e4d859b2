"""Map checks, heat maps, batches of battles and the report."""

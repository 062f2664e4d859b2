"""What a batch of battles says about a map, in words and charts."""

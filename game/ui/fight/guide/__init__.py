"""The guide that teaches a first fight on the tutorial’s map."""

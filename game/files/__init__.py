"""Maps, casts, rulesets, saves and importers."""

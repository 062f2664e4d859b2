"""The files that people write: maps, casts, rulesets and settings."""

"""TOML as people type it: mending, checking with places named, and writing it back tidily."""

"""The cast library, and the forms for characters, weapons and gear."""

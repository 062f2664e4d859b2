"""Pure edits of a map."""

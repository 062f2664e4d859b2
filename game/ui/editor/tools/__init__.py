"""The editor's tools, one to a module."""

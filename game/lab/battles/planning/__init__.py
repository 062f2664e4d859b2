"""Choosing each side's plan for a map, before its battles are fought."""

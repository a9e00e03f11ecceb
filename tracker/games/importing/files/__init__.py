"""Readers of the files that a GM brings, and of our own rulesets."""

"""Veillée: the rules, the typed language, and everything that a user sees."""

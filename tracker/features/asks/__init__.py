"""Asking a player for a roll, and what else a player may do from their phone."""

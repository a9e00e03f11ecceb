"""Turning the state and the events into words and tables, for any front end to draw.

This package holds what all features share. Each feature registers its own wording in the tables
of `wording.py` (answers), `panels.py` (the state) and `facts.py` (recaps).
"""

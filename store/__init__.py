"""The campaign file, a SQLite database. All the SQL is here, and none of it applies a rule.

Start with `rows.py`, which says what the log holds. `append.py` writes it, and `log.py` reads it.
"""

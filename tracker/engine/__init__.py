"""The engine: it plays a line, corrects or undoes an earlier one, and keeps the GM's secrets.

It knows no feature by name. Read `play.py` first, then `decide.py`, then `corrections.py`.
"""

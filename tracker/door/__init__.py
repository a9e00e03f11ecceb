"""The door: how a typed line gets in, from any front end, and how its answer gets out.

Begin with `door.py`, which carries out one whole line. `dialogue.py` adds questions to it.
"""

"""All that keeps a secret from the players (law 8). It works in four steps.

1. `lines.py`: whether a line can be secret, and whether it is. Its events are then marked `secret`.
2. `hidden.py`: so is whatever happens to a hidden NPC, until a public line brings them on.
3. `table.py`: what the players see of each kind of event that is not marked, and why.
4. `hearing.py`: the players' state is folded from that alone. So are their pages and recaps.

`appearances.py` leaves no gap from which a secret could be guessed. `guard.py` and `aliases.py`
stop a correction from letting one out.
"""

"""All that keeps a secret from the players (law 8). It works in four steps.

1. `lines.py` says whether a line can be secret, and whether it is. If so, its events are marked.
2. `hidden.py` also marks whatever happens to a hidden NPC: one whom the players have not met. The
   first public line of play that uses such an NPC "brings them on", and they are hidden no more.
3. `sight.py` says what the players see of each kind of unmarked event: all, nothing, or a part.
4. `hearing.py` folds the players' state from that alone. Their pages and recaps come from it too.

`appearances.py` keeps a secret death or dismissal from showing through someone's absence.
`guard.py` and `aliases.py` stop a correction from letting a secret out.
"""

"""Midjatt', the game of the forgotten faeries: narration first, else 3d6."""

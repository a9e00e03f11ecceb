"""Real dice: checking their faces, and the rolls that belong to no game."""

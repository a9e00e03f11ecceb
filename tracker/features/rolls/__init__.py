"""A character's roll, in any game: its pool, its dice, a Dilemme, and what follows."""

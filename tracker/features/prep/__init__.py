"""Lines written ahead, and played with one word: encounters, and a bestiary."""

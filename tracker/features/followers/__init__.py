"""Porters, guides and beasts: NPCs who travel with the party, eat from its stock and carry it."""

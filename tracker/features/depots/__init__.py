"""What a place holds for the party: a source to fill up at, or a cache that it left there."""

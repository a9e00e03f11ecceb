"""Things that are carried, handed over and lost; their weight, Impact and armour."""

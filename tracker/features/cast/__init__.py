"""Characters entering and leaving the story, their names and their groups."""

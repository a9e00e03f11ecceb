"""The players' pages. They have no GM view, and write only what a player may do."""

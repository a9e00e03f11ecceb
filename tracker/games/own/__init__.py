"""A game that is only a ruleset: its dice, if it has any, are what `[dice]` says."""

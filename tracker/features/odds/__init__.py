"""The exact chances of a roll, before it is made."""

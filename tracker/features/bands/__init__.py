"""A party that splits into bands, each with its own place, stock and routine, on one clock."""

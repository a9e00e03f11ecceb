"""Sessions, scenes, notes and settings."""

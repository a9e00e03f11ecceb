"""A small file of each kind that can be imported, in each language, for a GM to copy and change."""

from pathlib import Path

_FILES = {"tables": "tables.md", "calendar": "calendar.toml", "rules": "rules.toml"}


def sample(kind: str, tongue: str) -> Path:
    """Return the path of the sample of "tables", a "calendar" or house "rules"."""
    return Path(__file__).with_name("samples") / tongue / _FILES[kind]

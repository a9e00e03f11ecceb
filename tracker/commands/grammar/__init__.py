"""Each command's words, by topic. Importing this package fills the registry."""

from tracker.commands.grammar import frame, harm, looking, past, rolls, sheets, survival

__all__ = ["frame", "harm", "looking", "past", "rolls", "sheets", "survival"]

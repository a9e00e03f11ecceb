"""Recaps: one model of a session's story, and the formats that are written from it."""

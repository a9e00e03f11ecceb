"""Rulesets, calendars and tables from a file. A file is data: nothing in it is evaluated."""

"""Alerts for the GM alone."""

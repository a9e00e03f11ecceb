"""Buying and selling, each in one line."""

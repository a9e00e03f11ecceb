"""Countdowns, which fill by hand or as time passes. Each is the GM's alone until it is revealed."""

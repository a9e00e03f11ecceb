"""Projections: what the events add up to. Pure: no dice, no clock, no file and no game rule."""

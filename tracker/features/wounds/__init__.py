"""Wounds, conditions, and the road from dying to dead. They come from Catchaluk."""

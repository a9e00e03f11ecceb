"""The channel's own command."""

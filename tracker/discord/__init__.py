"""The players' story in a Discord channel, which follows corrections."""

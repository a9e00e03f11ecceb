"""What the finder finds: actions, and whatever the campaign has a name for."""

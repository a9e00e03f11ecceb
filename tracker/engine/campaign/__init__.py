"""A campaign file in use: its story, its snapshots and its upkeep. Start with `campaign.py`."""

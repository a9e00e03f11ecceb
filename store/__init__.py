"""The campaign file. All the SQL is here, and none of it knows what an event means."""

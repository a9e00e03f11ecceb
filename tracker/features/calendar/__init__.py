"""Today's date, its season and its moons."""

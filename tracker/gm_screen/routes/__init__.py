"""The screen's routes. Each module's `add_to` gives the app its own."""

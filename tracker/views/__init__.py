"""State and events as words and tables. Each feature adds its own through `wording`."""

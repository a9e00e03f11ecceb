"""State and events as words and tables, shared by the prompt, the recaps and the live page."""

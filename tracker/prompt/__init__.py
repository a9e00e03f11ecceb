"""The two faces of Veillée at a terminal: the prompt, and the replay viewer."""

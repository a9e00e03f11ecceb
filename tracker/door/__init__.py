"""How a line gets in, from a prompt, a pipe or a script, and how its answer gets out."""

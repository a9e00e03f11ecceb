"""A module for each subcommand of `veillee`. `cli/group.py` lists them, with their help."""

"""A campaign file in use: decide, append, fold. The only writer, and the only user of the store."""

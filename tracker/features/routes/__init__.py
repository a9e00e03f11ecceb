"""Routes between places, the ways that they make, and their map."""

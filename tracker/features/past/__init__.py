"""Taking back or changing what was played. The engine does it; this is how it is asked."""

"""Lines that only look: the present, the past, the log, and help."""

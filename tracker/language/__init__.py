"""The reader, and the names, amounts and times that every feature's grammar shares."""

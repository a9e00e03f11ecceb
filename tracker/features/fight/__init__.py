"""The order of a fight, its turns and its rounds."""

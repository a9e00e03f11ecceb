"""Hit points: Impact, healing, and being out."""

"""What any line can have: the two prefixes, a caption, and an override."""

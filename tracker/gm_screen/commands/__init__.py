"""The line that opens the GM's screen from a prompt."""

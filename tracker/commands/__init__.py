"""The typed language. One registry feeds parsing, completion, help and the manual's reference."""

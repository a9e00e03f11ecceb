"""The typed language: reading a line, and the names, amounts and times that all commands share.

Begin with `parse.py`, which turns a line into what it means, and `reader.py`, which walks along it.
Each command's own grammar is in its feature's folder.
"""

"""What can happen at the table: frozen records, and how they are stored. There are no rules here.

Start with `base.py`. An event carries its outcome, such as a value `before` and `after`. A field
called `at` is a game time, in minutes since day 1, 00:00.
"""

"""How much Veillée takes. Each limit is well above what a table brings."""

from events.base import DAY

LINE_LENGTH = 10_000
NOTE_LENGTH = 2_000  # from a player's phone
ACTIONS_A_MINUTE = 60  # the same
NAME_LENGTH = 100
SCRIPT_BYTES = 50_000_000
CHARACTERS = 1_000  # one entry can give out no more ids than this: see events/base.py
FOLLOWERS = 200  # alive, at once
APPETITE = 100  # units for one point
DICE = 100
SIDES = 1_000
NUMBER = 1_000_000
PASSAGE = 3_653 * DAY  # ten years, leap days included
EVENTS_PER_LINE = 375_000  # twice that fit in 150 MB; and as many halts, counted for each traveller
MEALS_A_DAY = 24
WOUNDS_AT_ONCE = 10
THINGS = 1_000  # kinds. Of each, one pack holds at most NUMBER
ROUNDS = 1_000  # that a condition lasts
TOPICS = 10_000  # places and quests included
ROUTES = 30_000
BANDS = 10
CLOCKS = 100
CLOCK_PARTS = 100
CUE_LINES = 200
IMPORT_BYTES = 5_000_000
GAUGES = 20
TABLES = 1_000
TABLE_ROWS = 10_000
TABLE_COLUMNS = 50
TABLE_CELLS = 100_000
TABLE_DEPTH = 10  # tables that lead to one another
DRAWS = 100  # in one line; and tables that one of them may lead to
RULESET_LENGTH = 200_000
MONTHS = 100
OWN_SIDES = 100  # on the dice of a ruleset, whose odds are worked out

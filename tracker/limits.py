"""The largest sizes and counts that Veillée accepts. Each is well above what a real game needs."""

from events.base import DAY

# What is typed or read in.
LINE_LENGTH = 10_000  # characters
NOTE_LENGTH = 2_000  # characters in a note from a player's phone
ACTIONS_A_MINUTE = 60  # from a player's phone
NAME_LENGTH = 100  # characters
SCRIPT_BYTES = 50_000_000
IMPORT_BYTES = 5_000_000

# What one line may do.
DICE = 100  # in one roll
SIDES = 1_000  # on one die
NUMBER = 1_000_000  # any number that has no limit of its own
PASSAGE = 3_653 * DAY  # game time that passes, in minutes: ten years, leap days included
# Twice this many events fit in 150 MB. It also limits the halts of a journey, where each halt
# counts once for each traveller.
EVENTS_PER_LINE = 375_000
WOUNDS_AT_ONCE = 10
ROUNDS = 1_000  # of a fight, that a condition such as "stunned" lasts

# What one campaign may hold.
CHARACTERS = 1_000  # one entry can give out no more ids than this: see events/base.py
FOLLOWERS = 200  # non-player characters who travel with the party, alive at once
APPETITE = 100  # units of a supply that someone uses to restore one point, of hunger for instance
MEALS_A_DAY = 24
THINGS = 1_000  # kinds of thing. Of each, one pack holds at most NUMBER
TOPICS = 10_000  # named parts of the world, places and quests included
ROUTES = 30_000  # between places
BANDS = 10  # groups into which the party is split
CLOCKS = 100  # countdowns, such as a siege's
CLOCK_PARTS = 100  # steps in one countdown
CUE_LINES = 200  # in a cue, which is a list of lines prepared to be played later

# Random tables, from which a row is drawn.
TABLES = 1_000
TABLE_ROWS = 10_000
TABLE_COLUMNS = 50
TABLE_CELLS = 100_000
TABLE_DEPTH = 10  # tables that lead to one another
DRAWS = 100  # draws in one line; also the tables that one draw may lead to

# A game master's own rules and calendar.
RULESET_LENGTH = 200_000
GAUGES = 20  # values that run low, such as hunger
MONTHS = 100
OWN_SIDES = 100  # on the dice of a ruleset, whose odds are worked out

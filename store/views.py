"""SQL views for a GM who explores the file in Datasette or the like. Veillée itself reads none.

They show only the story in force: its entries, events, characters, rolls, and each gauge's levels.

An entry is a numbered line of play. The story is a chain of links, each of which places one
revision (version) of an entry. The last operation in the log names its tip, the last link. A gauge
is a value such as hunger.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database


def _field(path: str, source: str = "payload") -> str:
    """The SQL that reads one field of a JSON column."""
    return f"json_extract({source}, '$.{path}')"


def _when(clock: str) -> str:
    """The SQL for two columns, `day` and `time`, given a game time in minutes. A day has 1440."""
    return (
        f"{clock} / 1440 + 1 AS day, printf('%02d:%02d', {clock} % 1440 / 60, {clock} % 60) AS time"
    )


_SIDE = "side.value"  # in `story_rolls`: the JSON of one side of a roll
# The stored names of the events by which a gauge, such as hunger, moves in the course of play.
GAUGE_MOVES = ("meal_given", "gauge_ticked", "rested", "morale_shifted", "meal_taken")
VIEWS = {
    # It follows the links back from the tip that the last operation names.
    "story_entries": f"""
        WITH RECURSIVE story AS (
            SELECT * FROM links WHERE id = (SELECT tip FROM operations ORDER BY id DESC LIMIT 1)
            UNION ALL
            SELECT links.* FROM story JOIN links ON links.id = story.parent
        )
        SELECT depth AS position, story.entry, {_when("clock")}, text,
            clock, first_event, last_event
        FROM story JOIN revisions ON revisions.id = story.revision
        ORDER BY depth""",
    "story_events": f"""
        SELECT position, events.id AS event, events.entry, day, time, clock, type, version,
            {_field("who")} AS who, {_field("secret")} AS secret, payload
        FROM story_entries JOIN events NOT INDEXED  -- an index on `type` would be far slower
            ON events.id BETWEEN first_event AND last_event
        ORDER BY position, events.id""",
    # Each one's latest name. With `max`, SQLite takes the other columns from the row that has it.
    # The position and the event's id are packed into one number, by 2**32, to compare both at once.
    "story_characters": f"""
        SELECT who, max(position * 4294967296 + event) % 4294967296 AS named_by,
            coalesce({_field("after")}, {_field("name")}) AS name
        FROM story_events WHERE type IN ('character_created', 'renamed') GROUP BY who""",
    # A row for each side of each roll.
    "story_rolls": f"""
        SELECT position, entry, day, time, name, {_field("stakes.kind")} AS kind,
            {_field("effort")} IS NOT NULL AS is_effort, {_field("stakes.target")} AS target,
            {_field("pool.dice", _SIDE)} AS dice, {_field("throw.faces", _SIDE)} AS faces,
            {_field("throw.by", _SIDE)} AS thrown_by, {_field("score", _SIDE)} AS score,
            {_field("success", _SIDE)} AS success, {_field("degree", _SIDE)} AS degree, secret
        FROM story_events, json_each(payload, '$.sides') AS side
        JOIN story_characters ON story_characters.who = {_field("pool.who", _SIDE)}
        WHERE story_events.type = 'rolled'
        ORDER BY position, event, side.key""",
    # A row for each level that a gauge has had: where it began, each move, each `set`.
    "story_gauges": f"""
        WITH happened AS (SELECT * FROM story_events), gauges AS (
            SELECT happened.*, own.key AS gauge, own.value FROM happened,
                json_each(payload, '$.gauges') AS own
            WHERE happened.type IN ('character_created', 'returned')
            UNION ALL
            SELECT *, {_field("gauge")}, {_field("value")} FROM happened WHERE type = 'gauge_began'
        ), levels AS (
            SELECT * FROM gauges
            UNION ALL
            SELECT *, {_field("gauge")}, {_field("after")} FROM happened
            WHERE type IN {GAUGE_MOVES}
            UNION ALL
            SELECT *, {_field("field")}, {_field("after")} FROM happened
            WHERE type = 'field_set' AND {_field("field")} IN (SELECT gauge FROM gauges)
        ), dated AS (SELECT *, coalesce({_field("at")}, clock) AS minute FROM levels)
        SELECT position, entry, minute, {_when("minute")}, name, gauge, value, type AS cause
        FROM dated JOIN story_characters USING (who)
        ORDER BY position, event""",
}


def create(db: "Database") -> None:
    """Make the views, or replace them, inside the caller's transaction."""
    for name, sql in VIEWS.items():
        db.create_view(name, sql, replace=True)

"""The commands `hit` and `heal`, which take hit points away and give them back.

A track is one kind of hit points. The main one is called Vigueur, and a loss of it is an Impact.

In a `@command`, `names` are its English and French words, `tried` lists words that only get a hint,
and `implied` says whether a line with no command means it.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`roster.exact` holds the whole names of characters and groups. `bare` strips case and accents.
"""

import re
from functools import partial
from typing import NamedTuple

from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.request import Who
from tracker.features.vigueur.rules import MAIN, Heal, Hit
from tracker.i18n import N_, _
from tracker.language import amounts, marks, names, prose
from tracker.language.reader import Reader
from tracker.language.registry import command

# What may follow an amount, and adds nothing: `points of`, `pts`, `damage`, `dégâts`.
_POINTS = re.compile(
    r"(?:(?:points?|pts?)(?:\s+(?:of|de))?|damage|dmg|d[ée]g[aâ]ts?)(?![\w'-])", re.IGNORECASE
)

# A line with no command, such as `ana -3 hp` or `ana and bo +1d4 vigueur`.
_CHANGE = re.compile(r"(?P<name>[^\s+-]+)[^+=:]*?\s(?P<sign>[+-])\s*[0-9]\w*\s+(?P<track>\w+)")
_SIGN = re.compile("[+-]")
# In place of an amount: `max`, `to full`, `à fond`.
TO_THE_FULL = re.compile(
    r"(?:(?:to|au|[aà])\s+)?(?:max(?:imum)?|full|fully|fond|compl[eè]tement)\b", re.I
)


class _Points(NamedTuple):
    """Whose hit points a line moves, on which track, and by how much."""

    who: Who
    track: str
    amount: int


def _names_a_change(sign: str, reader: Reader) -> bool:
    """Whether the line is like `ana -3 hp`, with that sign, and so needs no command."""
    found = reader.sees(_CHANGE)
    if not found:
        return False
    word = bare(found["track"])
    tracks = reader.state.ruleset.tracks
    names_a_track = any(word in reader.vocabulary.keywords[track.key] for track in tracks)
    return names_a_track and found["sign"] == sign and bool(reader.roster.knows(found["name"]))


def has_hit_points(state: State) -> bool:
    return bool(state.ruleset.tracks)


@command(
    names="hit impact",
    section="harm",
    summary=N_("Take Vigueur away. At 0 a character is out."),
    example=N_("hit itz 2 a bad fall"),
    where=has_hit_points,
    tried="damage dmg hurt harm degat degats frappe touche subit pv hp vigueur loses perd",
    implied=partial(_names_a_change, "-"),
    label=N_("Hit"),
)
def hit(reader: Reader) -> Hit:
    """Read `hit itz 2`, perhaps with a cause: `hit itz 2 a bad fall`."""
    who, track, amount = _points(reader, _("an Impact"), may_be_max=False)
    cause = prose.text(reader, after="harm")  # which refuses what looks like a second victim
    marks.check_name(reader, cause)  # `hit itz 2 secret poison` would hide nothing
    return Hit(who, track, amount, cause)


@command(
    names="heal soigne",
    section="harm",
    summary=N_("Give Vigueur back, up to the maximum."),
    example=N_("heal all 2"),
    where=has_hit_points,
    tried="soin soins pv hp vigueur gain regain gagne recupere back",
    implied=partial(_names_a_change, "+"),
    infinitive="Soigner",
)
def heal(reader: Reader) -> Heal:
    """Read `heal all 2`, or `heal itz max`."""
    who, track, amount = _points(reader, _("an amount, or `max`"), may_be_max=True)
    return Heal(who, track, amount)


def _points(reader: Reader, what: str, may_be_max: bool) -> _Points:
    """Read whose points, which track and how much, in any order that is clear.

    `itz mental 2`, `itz 2 mental` and `2 itz` all do. `what` names the amount, for a refusal. If it
    `may_be_max`, `max` is read as the largest amount.
    """

    def at_max() -> bool:
        is_max = may_be_max and bool(reader.sees(TO_THE_FULL))
        return is_max and reader.bare_word not in reader.roster.exact  # or it is someone called Max

    tracks = [track.key for track in reader.state.ruleset.tracks]
    who = None
    # The names come first, as in `itz 2`, unless the amount does, as in `2 itz`.
    is_amount_first = amounts.at_amount(reader) and reader.bare_word not in reader.roster.exact
    if not is_amount_first:
        who = names.who(reader, until=lambda: reader.sees_keyword(*tracks) or at_max())
    track_before = reader.keyword(*tracks) or MAIN
    reader.filler(amounts.BY)
    # In `ana -3 hp` or `secret ana -3 hp`, no command was typed: the sign stands for it.
    has_no_command = not reader.verb or reader.verb in reader.prefixes
    if has_no_command:
        reader.takes(_SIGN)
    if at_max():
        reader.takes(TO_THE_FULL)
        amount = limits.NUMBER
    else:
        amount = amounts.amount(reader, what)
    tracks_after = _tracks_after_the_amount(reader, tracks, names_are_read=who is not None)
    if who is None:
        who = names.before_text(reader)
    # `vigueur mentale` names two tracks. The one that is meant comes later in the ruleset's list.
    track = max([track_before, *tracks_after], key=tracks.index)
    return _Points(who, track, amount)


def _tracks_after_the_amount(reader: Reader, tracks: list[str], names_are_read: bool) -> list[str]:
    """Read words such as `points of vigueur`. Returns the tracks named, or else the main one."""
    start = reader.at
    reader.takes(_POINTS)
    named = [track for track in tracks if reader.keyword(track)]
    if names_are_read and not (reader.done or named):
        reader.at = start  # `hit itz 2 points of a spear` keeps its cause whole
    return named or [MAIN]

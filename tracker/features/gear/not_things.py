"""Words that stand where a thing's name could, and name none: `xp`, `more`, `they find`.

Only a new name is checked. A thing that the campaign knows stays one, and quotes keep any name.

`bare` drops case and accents.
"""

import re

from replay.spelling import bare
from tracker.i18n import _
from tracker.language.one_name import PRONOUNS
from tracker.language.reader import Reader, short
from tracker.refusal import Refusal

# These patterns are matched against a name in lower case, with no accents.
# `xp`, `experience points`, `points d'expérience`, or the French `PE`.
EXPERIENCE = (
    r"(?:(?:points?|pts?) (?:of |de |d'))?(?:xps?|pxs?|pes?|exp|exp[ée]riences?)(?: points?| pts?)?"
)
MORE = r"more|extra|additional|another|encore|autres?|de plus|en plus|suppl[ée]mentaires?"
FEWER = r"fewer|less|de moins|en moins"

# Group 1 is what is counted, less any final s: `effort`, of `points d'effort` or `effort points`.
_POINTS_OF = re.compile(r"(?:(?:points?|pts?) (?:of |de |d'))?(.*?)s?(?: points?| pts?)?")
_HIT_POINTS = re.compile(r"damage|dmg|degat|hit|life|health|vie")
# Other things that a game counts. They too have lost any final s, hence `bonu` and `succe`.
_OTHER_NUMBERS = re.compile(
    r"point|pt|level|niveau|niveaux|effort|advantage|avantage|succes|successe|succe|bonu|malu"
    r"|wound|blessure|connaissance|lore|day|jour|hour|heure|minute"
)
# Words that belong to the count, and not to the name: `only arrows`, `no rope`, `arrows left`.
_ABOUT_THE_COUNT = rf"{MORE}|{FEWER}|plus|moins|only|just|also|about|seulement|environ|aussi"
_BEGINS_ON_A_COUNT = re.compile(rf"(?:{_ABOUT_THE_COUNT}|no|pas)(?= |$)")
_ENDS_ON_A_COUNT = re.compile(
    rf"(?<= )(?:{_ABOUT_THE_COUNT}|left|remaining|restante?s?|total|again|too|back)$"
)
# The start of a sentence, as in `give itz finds a rope`.
_FINDING = re.compile(r"(?:finds?|found|gets?|got|takes?|trouve(?:nt)?|recoit|prend|ramasse) ")


def check(reader: Reader, typed: str) -> None:
    """Refuse a new thing's name if it is really a number on a sheet, a count or a sentence."""
    name = bare(typed)
    if re.fullmatch(EXPERIENCE, name):
        raise _not_a_thing(typed, _way_to_give_experience(reader))
    _check_is_no_number(reader, typed)
    found = _BEGINS_ON_A_COUNT.match(name) or _ENDS_ON_A_COUNT.search(name)
    if found:
        raise Refusal(
            _("“{word}” is no part of a thing's name.", word=found[0]),
            _("Give the thing and a plain count. If it is the name, put quotes round it."),
        )
    if name.split()[0] in PRONOUNS or _FINDING.match(name):
        raise _not_a_thing(typed, _("`note` records any text."))


def _way_to_give_experience(reader: Reader) -> str:
    """Return a hint: the `xp` command, if this game has it."""
    granting = reader.vocabulary.by_spelling["xp"]
    if granting.available(reader.state):
        return _("`xp all 2` grants PE, on a line of its own.")
    return _("`note` records any text.")


def _check_is_no_number(reader: Reader, typed: str) -> None:
    """Refuse `hp`, `morale` or `points d'effort`."""
    ruleset = reader.state.ruleset
    name = bare(typed)
    points_of = _POINTS_OF.fullmatch(name)
    counted = points_of[1] if points_of else name
    # A track is what this game has for hit points.
    is_a_track = any(
        name.split()[-1] in reader.vocabulary.keywords[track.key] for track in ruleset.tracks
    )
    if is_a_track or (ruleset.tracks and _HIT_POINTS.fullmatch(counted)):
        hint = _("`hit` takes them away, and `heal` gives them back.")
        raise Refusal(_("Hit points are not a thing to carry."), hint)
    for gauge in ruleset.gauges:
        if counted in reader.vocabulary.keywords[gauge.key]:
            word = reader.voice.spelled(gauge.key)
            raise _not_a_thing(typed, _("`{gauge} all +1` moves that gauge.", gauge=word))
    if _OTHER_NUMBERS.fullmatch(counted):
        raise _not_a_thing(typed, _("`help` lists the commands."))


def _not_a_thing(typed: str, way_out: str) -> Refusal:
    quoting = _("If a thing has that name, put quotes round it.")
    return Refusal(
        _("“{typed}” is not a thing to carry.", typed=short(typed)), f"{way_out} {quoting}"
    )

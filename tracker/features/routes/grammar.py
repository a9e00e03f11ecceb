"""Reading the `route` command, and the part of any line that says where to go.

That part is an `Aim`, such as `to Oasis via Ford`. A function named `at_…` only looks at what comes
next in the line. One named `takes_…` or `typed_…` also moves the reader past it.

A band is the part of the party that the table is following, and its `road` is the route that it is
partway along.

In a `@command`, `names` are its English and French words, and `tried` lists words that only get a
hint.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer. `near` lists names that a word may be a slip for.
"""

import re
from collections.abc import Callable

from events.base import DAY
from events.routes import Named
from replay.state import State
from tracker import words
from tracker.engine.objections import refusing
from tracker.features.routes.rules import SetRoute, named
from tracker.features.routes.ways import Aim, unnamed_secrets, way_to
from tracker.features.routes.wording import show_routes
from tracker.features.world import subjects
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language import amounts, instead, times, verbatim
from tracker.language.actions import Understood, showing
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader, short, typeable
from tracker.language.registry import command
from tracker.refusal import Malformed, Refusal
from tracker.text import near

# `to`, `towards`, `vers`, `jusqu'à`, or an arrow.
_TO = re.compile(r"(?:to(?:wards?)?|vers|[aà]|aux?|jusqu'(?:[aà]|aux?)|-+>?|→)(?=\s|$)", re.I)
# A name's last word that may belong to the time after it: the `about` of `to Oasis about 2d`.
_VAGUE = re.compile(
    r"\s(?:half|quarter|third|of|about|around|in|for|almost|nearly|some|few|and|demie?|quart|de|"
    r"environ|en|presque|quelques|et)$",
    re.IGNORECASE,
)
# What may follow a route's time: `2 days of walking`, `2 jours de marche`, `2d on foot`.
_OF_WALKING = re.compile(r"(?:de\s+(?:marche|route)|of\s+walking|walk)\b", re.I)
_ON_FOOT = re.compile(r"(?:[aà]\s+pied|on\s+foot)\b", re.I)
# `back`, `turn back` or `faire demi-tour`, at the end of a line or before its caption.
BACK = re.compile(r"(?:(?:turn\s+)?back|(?:faire?\s+|fait\s+)?demi[- ]tour|retour)\s*(?=:|$)", re.I)


def _typed_place(reader: Reader, until: Callable[[], object]) -> str:
    """Take a place's name as it is typed, up to where `until` is true."""
    reader.expect(lambda: (place.name for place in subjects.places(reader.state)))
    if reader.done:
        raise reader.wanted(_("a place"))
    return subjects.typed_name(reader, until)


def typed_origin(reader: Reader) -> str:
    """Take the first of a route's two places."""
    if not subjects.known_ahead(reader):
        reader.filler("from de du depuis")
    return _typed_place(reader, lambda: reader.sees(_TO) or times.at_time(reader))


def takes_its_to(reader: Reader) -> bool:
    """Take what comes between a route's two places: `to`, or a comma."""
    return bool(reader.takes(_TO)) or reader.after_comma


def typed_far_end(reader: Reader) -> str:
    """Take the second of a route's two places."""
    typed = _typed_place(
        reader,
        lambda: times.at_time(reader) or reader.sees_keyword("none") or _at_last_number(reader),
    )
    if vague := _VAGUE.search(typed):
        message = _("“{typed}” could be part of the name, or of the time.", typed=vague[0].strip())
        raise Refusal(
            message, _("Give the time in figures, as in 1d 6h; or put quotes round the name.")
        )
    return typed


@command(
    names="route route routes",
    section="survival",
    summary=N_(
        "A way between two places, nights included, with any gauge's pace on it. Alone, list them."
    ),
    example=N_("route Tlacopan to Oasis 2d"),
    tried="map path road distance carte chemin piste trajet",
    label=N_("Add a route"),
)
def route(reader: Reader) -> Understood:
    """Read `route Town to Oasis 2d fatigue 3h: dunes`, or `route Town to Oasis none`."""
    if reader.done and not reader.has_colon:
        return showing(show_routes)
    origin = typed_origin(reader)
    if not (takes_its_to(reader) or reader.done):
        raise reader.wanted(_("`to` and a second place"))
    to = typed_far_end(reader)
    # Each end is a place that exists, or else a new one of that name.
    ends = (subjects.mention(reader, origin), subjects.mention(reader, to))
    if reader.keyword("none"):
        return SetRoute(ends, minutes=None, paces={}, text="")
    minutes = times.length(reader, shortest=1)
    reader.takes(_OF_WALKING)
    on_foot = reader.takes(_ON_FOOT)
    paces = _paces(reader)
    text = verbatim.meant(reader.rest()) if reader.at_colon else ""
    # `on foot` is kept, as the start of the description.
    if on_foot:
        text = f"{on_foot[0]}, {text}" if text else on_foot[0]
    return SetRoute(ends, minutes, paces, text)


def _paces(reader: Reader) -> dict[str, int]:
    """Read `fatigue 3h hunger 5h`: how often those gauges fall on the route. Each may come once."""
    paces = {}
    unused = [gauge.key for gauge in reader.state.ruleset.gauges if gauge.every]
    while key := reader.keyword(*unused):
        paces[key] = times.length(reader, shortest=1)
        unused.remove(key)
    return paces


def _at_last_number(reader: Reader) -> bool:
    """Is only a number left? In `route Town to Oasis 2` it is a time, and no part of the name."""
    if not reader.at_number:
        return False
    before_the_caption, _colon, _caption = reader.text[reader.at :].partition(": ")
    return len(before_the_caption.split()) == 1


def at_aim(reader: Reader) -> bool:
    """Does a destination come next, as `to Oasis` or just `Oasis`?

    `jusqu'à` may as well bring an hour, so it counts only before a known place.
    """
    start = reader.at
    first_word = reader.bare_word
    reader.expect(lambda: [spelled("to")] if reader.state.routes else [])
    reader.takes(_TO)
    is_a_known_place = (
        subjects.known_ahead(reader) or subjects.core_of(reader.peek()) in reader.state.topic_ids
    )
    says_to = first_word in ("to", "toward", "towards", "vers", "au", "aux")
    is_some_place = says_to and not times.at_time(reader)  # `to Nowhere`, but not `vers 18h`
    reader.at = start
    return bool(is_a_known_place or is_some_place)


def takes_to(reader: Reader) -> bool:
    """Take any `to`, and say whether a place may come next, and not a time.

    A form's `to` field uses this to know whether a typed line fills it.
    """
    if not at_aim(reader) and (times.at_time(reader) or amounts.at_amount(reader)):
        return False
    return bool(reader.takes(_TO)) or not reader.done


def aim(reader: Reader, until: Callable[[], object] = lambda: False) -> Aim:
    """Read `to Oasis via Ford, Hill direct`."""
    reader.takes(_TO)
    destination = known_place(reader, until)
    passed = stops(reader, until) if reader.keyword("via") else []
    return Aim((*passed, destination), bool(reader.keyword("direct")))


def stops(reader: Reader, until: Callable[[], object]) -> list[Named]:
    """Read the places that follow `via`."""
    places = [known_place(reader, until)]
    while reader.keyword("and", "via") or (reader.after_comma and not _at_no_place(reader, until)):
        places.append(known_place(reader, until))
    return places


def _at_no_place(reader: Reader, until: Callable[[], object]) -> bool:
    """Has the line ended, or come to a word that can't be part of a place's name?"""
    return bool(reader.done or reader.sees_keyword("via", "direct", "and") or until())


def aimed(draft: Draft, wanted: Aim) -> Draft:
    """Return that draft of a line, with the fields that say where to go filled in."""
    *passed, destination = (place.name for place in wanted.places)
    draft = draft.filled("to", (destination,)).filled("via", tuple(passed))
    return draft.filled("direct", ("direct",) if wanted.is_direct else ())


def behind(reader: Reader) -> Aim:
    """Return the aim of `travel back`: the place where the band's road began."""
    road = reader.state.band.road
    if not road:
        raise Refusal(_("They are on no route."), _("`travel to` takes a place's name."))
    return Aim((named(reader.state, road.origin),))


def known_place(reader: Reader, until: Callable[[], object]) -> Named:
    """Take the name of a place that exists, or else refuse the line."""
    state = reader.state
    typed = _typed_place(reader, lambda: _at_no_place(reader, until))
    # Only the topics whose names hold what was typed, less its article, need be compared.
    among = subjects.topics(state, subjects.core_of(typed))
    if found := subjects.find(reader, typed, among, creating=False):
        return Named(found.id, found.name)
    name = subjects.unquoted(typed)
    message = _("No place is called “{typed}”.", typed=short(name))
    places = (topic.name for topic in state.topics.values() if topic.is_place)
    if close := near(name, places):
        raise reader.meant(Malformed(message, ""), typed, close)
    raise Refusal(message, _how_to_make_a_place(reader, short(name)))


def _how_to_make_a_place(reader: Reader, name: str) -> str:
    """Return a hint with the lines that would bring the party to a new place of that name."""
    here = reader.state.place_name or _("Here")
    time = words.duration(2 * DAY)  # only an example
    return _(
        "`{route}` makes it. Or else `{travel}`, then `{place}`.",
        route=write(reader.voice, Draft.of("route", origin=here, to=name, time=time)),
        travel=write(reader.voice, Draft.of("travel", span=time)),
        place=write(reader.voice, Draft.of("place", name=name)),
    )


def unless_through_a_secret(reader: Reader, state: State, wanted: Aim, draft: Draft) -> Aim:
    """Return `wanted`, unless the way to it would give a secret place away.

    Then refuse, and suggest `draft` with that place named after `via`. `force` would do too, but it
    would also keep the journey from stopping.
    """
    has_a_via = len(wanted.places) > 1
    if "force" in reader.prefixes or has_a_via:
        return wanted
    # If the players know every route, no way can give a secret away.
    if all(route.is_known for route in state.routes.values()):
        return wanted
    with refusing(state):
        hidden = unnamed_secrets(state, wanted, way_to(state, wanted))
    if not hidden:
        return wanted
    via = f"{spelled('via')} {', '.join(map(typeable, hidden))}"
    message = _(
        "The only way passes {places}, which the players don't know.", places=words.listing(hidden)
    )
    by_them = aimed(draft, wanted).filled("via", tuple(hidden))
    raise Refusal(
        message,
        _("To take it, end the line with `{via}`.", via=via),
        question=_("Go that way, and tell them? (y/n)"),
        suggestions=instead.suggestions(reader, {via: by_them}),
    )

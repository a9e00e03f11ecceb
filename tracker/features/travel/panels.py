"""The panels of the routine, of an unfinished journey, and of how fast gauges and supplies fall.

A band is the part of the party that the table is following, and its routine is its day on the road.
A gauge, such as hunger, "ticks" when it falls by 1, and its pace is the time between two ticks. The
functions at the end of this file also word the answers to the GM.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. In JSON, "map" and "list" go under the function's name, and "keys" gives each item its own
key. An item's `brief` is its short form, shown at the panel's `place`, its `detail` is its line on
a sheet, and its `acts` are its buttons. A correction reports the items that it changed: those of an
`is_minor` panel only if nothing else changed, and those of an `as_one` panel all together.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from replay.state import Character, State
from tracker import words
from tracker.features.gear.panels import nourishing
from tracker.features.routes.timetable import stages_left, time_for, time_on_the_road
from tracker.features.survival.larder import menu_of
from tracker.features.travel import pace
from tracker.i18n import N_, _, ngettext
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft, keyword_value
from tracker.views.panels import Item, panel
from tracker.views.status import soon
from tracker.voice import Voice


@panel(json="map")
def routine(voice: Voice) -> Iterator[Item]:
    """The hours of each meal, and of sleep."""
    band = voice.state.band
    for part, hours in band.routine.items():
        yield Item(
            key=part,
            value=[words.hour(hour) for hour in hours],
            text=routine_text(voice, part, hours, band.meal_limits.get(part)),
            acts=(Act(Draft.of("routine", part=part)),),
        )


@panel(json="map")
def uses(voice: Voice) -> Iterator[Item]:
    """The things that the routine uses up each day, such as torches or wages."""
    for thing, use in voice.state.band.uses.items():
        value = {"count": use.count, "hours": list(map(words.hour, use.hours))}
        text = use_text(voice, thing, use.count, use.hours)
        stop = Draft.of("routine", part="use", thing=voice.supply(thing), count=spelled("none"))
        yield Item(key=thing, value=value, text=text, acts=(Act(stop, _("Stop it")),))


@panel(json="keys", place="row", on_screen="waiting")
def journey(voice: Voice) -> Iterator[Item]:
    """What is left of an unfinished journey; and, for the JSON only, any short rations."""
    state = voice.state
    label = _("journey left")
    minutes = time_for(state, stages_left(state)) or state.band.journey_left
    if minutes:
        time = words.duration(minutes)
        yield Item(
            key="journey_left",
            value=minutes,
            label=label,
            text=time,
            brief=_("{time} of the journey to go: `travel on`", time=time),
            detail=_journey_stopped(state, time),
            acts=(Act(Draft.of("travel", to=keyword_value("on")), _("Travel on")),),
        )
    else:
        yield Item(key="journey_left", value=None, label=label)
    yield Item(key="routine_limits", value=state.band.meal_limits)


def _journey_stopped(state: State, time: str) -> str:
    if not state.band.way:
        return _("The journey has stopped, with {time} to go.", time=time)
    place = state.topics[state.band.way[-1]].name
    stages = stages_left(state)
    on_the_road = time_on_the_road(stages)
    if on_the_road < time_for(state, stages):
        told = N_("The journey has stopped, {time} from {place}, not counting halts for the night.")
        return _(told, time=words.duration(on_the_road), place=place)
    return _("The journey has stopped, {time} from {place}.", time=time, place=place)


@panel(json=None, is_minor=True, on_screen="waiting")
def stopped_camp(voice: Voice) -> Iterator[Item]:
    """What is left of a camp that was cut short, until the hour at which it was to end."""
    minutes = voice.state.band.camp_until - voice.state.clock
    if minutes > 0:
        time = words.duration(minutes)
        yield Item(
            key="camp_left",
            label=_("camp left"),
            text=time,
            detail=_("The camp has stopped, with {time} to go.", time=time),
            acts=(Act(Draft.of("camp", span=time), _("Camp on")),),
        )


@panel(json="map", beside="supplies", is_minor=True)
def days_left(voice: Voice) -> Iterator[Item]:
    """For how many days each supply should last: those of meals, then the routine's other uses.

    The time is also shown beside the supply's count, unless other things or the packs count too.
    """
    days_if_shared = pace.days_left(voice.state)
    yield from _days_of_meals(voice, days_if_shared)
    yield from _days_of_other_uses(voice, days_if_shared)


def _days_of_meals(voice: Voice, days_if_shared: dict[str, float]) -> Iterator[Item]:
    """Yield an item such as "food for 3 days" for the supply of each meal."""
    state = voice.state
    days_until_short = pace.days_until_short(state)
    for gauge in state.ruleset.meals.values():
        supply = gauge.supply_key or ""
        days = days_if_shared.get(supply)
        if not days:
            continue
        time = _days_text(days)
        # If Ana's pack holds all the rations, they last for days only if she shares them.
        days_unshared = days_until_short[supply]
        depends_on_sharing = days_unshared == 0 or int(days_unshared) < int(days)
        if depends_on_sharing:
            brief = _("{kind} for {time}, if shared", kind=nourishing(gauge), time=time)
        else:
            brief = _("{kind} for {time}", kind=nourishing(gauge), time=time)
        is_in_a_pack = any(supply in character.items for character in state.fed)
        # The time goes beside the stock's count only if that count is all that meals can take.
        is_all_there_is = menu_of(state, gauge) == [supply] and not is_in_a_pack
        yield Item(
            key=supply,
            value=int(days),
            brief=brief,
            detail=time if is_all_there_is else "",
            acts=(Act(Draft("forecast")),),
        )


def _days_of_other_uses(voice: Voice, days_if_shared: dict[str, float]) -> Iterator[Item]:
    """Yield an item such as "torches for 3 days" for each other thing that the routine uses up."""
    state = voice.state
    for thing in state.band.uses:
        is_a_meals_supply = thing in state.ruleset.staples
        if is_a_meals_supply or not days_if_shared[thing]:
            continue
        time = _days_text(days_if_shared[thing])
        yield Item(
            key=thing,
            value=int(days_if_shared[thing]),
            brief=_("{kind} for {time}", kind=voice.supply(thing), time=time),
            detail=time if thing in state.band.stock else "",
        )


def _days_text(days: float) -> str:
    if days >= 1:
        return ngettext("{n} day", "{n} days", int(days))
    return _("under a day")


@panel(json="map", beside="gauges", is_minor=True, as_one=True)
def next_ticks(voice: Voice, character: Character) -> Iterator[Item]:
    """When each of a character's gauges will next fall.

    Each is given as a wait, not a time, so a correction that only moves the clock changes none.
    """
    for gauge, at in pace.coming_ticks(voice.state, character).items():
        wait = at - voice.state.clock
        yield Item(
            key=gauge,
            value=wait,
            label=_("next tick in"),
            text=words.duration(wait),
            detail=_("next tick: {when}", when=soon(voice.state, at)),
            note=_("next drop: {when}", when=soon(voice.state, at)),
        )


@panel(json="map", as_one=True)
def paces(voice: Voice, character: Character) -> Iterator[Item]:
    """The gauges that tick at another period for this character than for the party."""
    for gauge, period in character.paces.items():
        text = pace_text(voice, gauge, period)
        yield Item(
            key=gauge,
            value=period,
            label=_("own pace"),
            text=text,
            brief=text,
            detail=words.capital(text),
        )


@panel(json=None, is_minor=True)
def run_out(voice: Voice) -> Iterator[Item]:
    """The supplies that meals would take, and that nobody has."""
    days = pace.days_left(voice.state)
    for gauge in voice.state.ruleset.meals.values():
        supply = gauge.supply_key or ""
        if days.get(supply) == 0:
            yield Item(key=supply, value=0, brief=_("{kind}: none left", kind=nourishing(gauge)))


_PARTS = {"eat": N_("Meals"), "drink": N_("Drinks"), "sleep": N_("Sleep")}


def part_title(voice: Voice, activity: str) -> str:
    """Name one part of the routine: a meal, or sleep."""
    return _(_PARTS[activity]) if activity in _PARTS else words.capital(voice.spelled(activity))


def routine_text(voice: Voice, activity: str, hours: tuple[int, ...], limit: int | None) -> str:
    """Word one part of the routine: its hours, and any limit on the points that a meal gives."""
    label = part_title(voice, activity)
    separator = "–" if activity == "sleep" else ", "
    hours_text = separator.join(map(words.hour, hours)) or _("none")
    most = ngettext("at most {n} point each", "at most {n} points each", limit) if limit else ""
    return words.labelled(label, words.annotated(hours_text, most))


def use_text(voice: Voice, thing: str, count: int, hours: tuple[int, ...]) -> str:
    """Word how many of a thing the routine uses up, and at what hours."""
    when = _("{n} at {hours}", n=count, hours=", ".join(map(words.hour, hours)))
    return words.labelled(words.capital(voice.supply(thing)), when if hours else _("none"))


def pace_text(voice: Voice, gauge: str, period: int | str | None) -> str:
    """Word a character's own period for a gauge: minutes, "off", or None for the party's."""
    if isinstance(period, int):
        return _("{gauge} ticks every {time}", gauge=voice.term(gauge), time=words.duration(period))
    is_off = bool(period)
    message = N_("{gauge} does not tick") if is_off else N_("{gauge} ticks at the party's pace")
    return _(message, gauge=voice.term(gauge))

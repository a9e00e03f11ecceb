"""What the GM is answered when time passes, or when the routine changes.

A long journey has thousands of events. Its answer is a short summary: the time, each gauge and
supply from first to last, alerts in order of time, and how to go on if it was cut short. The
routine is a band's day on the road: its hours for meals and sleep.

A band is the party, or a part of it that has split off. The table follows one at a time. `@closes`
marks the answer that sums up all the events before it.

`@answers` words an event for the GM just after its line, and `@answers_together` words several of a
line's events at once. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it
other words, `drawn_as` gives what is drawn instead, and `for_typists` leaves it out.

A `Voice` is the campaign's state, with the way to name its characters, and `voice.told` is the
entry being answered.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter

import attrs

from events.bands import band_by_band
from events.base import DAY, Event
from events.routes import Journeyed
from events.ruleset import Gauge
from events.supplies import UseSet
from events.tables import Drawn
from events.travel import MealMissed, NightBegan, PaceSet, RoutineSet, TimePassed, WentWithout
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.gear.wording import cache_lines
from tracker.features.routes.wording import called
from tracker.features.survival.larder import menu_of
from tracker.features.survival.wording import Alert, gauge_alerts, gauge_lines
from tracker.features.travel.noticing import stopped_by_a_secret
from tracker.features.travel.panels import pace_text, routine_text, use_text
from tracker.features.travel.passage import AgainstTravel
from tracker.i18n import N_, NN_, _, ngettext
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.views.answer import lines_for
from tracker.views.lines import ALERT, NOTICE, QUIET, Line
from tracker.views.panels import story_items
from tracker.views.parts import Dated, Offer, Part, Remark, Title
from tracker.views.wording import answered_with_others, answers, answers_together, closes
from tracker.voice import Voice, local, verb_of

DRAWS_SHOWN = 60  # of the draws from random tables on the way: the latest
_OPENINGS = {
    "wait": N_("{time} later: {when}."),
    "sleep": N_("{time} of sleep for {names}: {when}."),
    "travel": N_("{time} of travel: {when}."),
    "camp": N_("{time} in camp: {when}."),
    "downtime": N_("{time} of downtime: {when}."),
}
_HEADLINES = {  # the screen's, which has the new time beside them
    "wait": N_("{time} later"),
    "sleep": N_("{time} of sleep for {names}"),
    "travel": N_("{time} of travel"),
    "camp": N_("{time} in camp"),
    "downtime": N_("{time} of downtime"),
}
_WHY_WITHOUT = {  # why a gauge fell below 0 although its supply had not run out
    "no_meal": N_("the routine has no meal for {gauge}. `routine {meal} 7h 13h 20h` adds some."),
    "limit": N_("the routine's `limit` is too low for {gauge}. `routine` shows it."),
    "few_meals": N_("the routine's next meal comes too late for {gauge}. `routine` shows it."),
    "shares": N_("what is left of the {supply} can't go round. `{meal} NAME` gives it to one."),
}
_WHY_WITHOUT_ON_SCREEN = {
    "no_meal": N_("The routine has no meal for {gauge}."),
    "limit": N_("The routine's meals are too small for {gauge}."),
    "few_meals": N_("The routine's next meal comes too late for {gauge}."),
    "shares": N_("What is left of the {supply} can't go round."),
}

# These events get no line of their own in an answer.
answered_with_others(TimePassed, MealMissed, WentWithout, NightBegan)
# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstTravel.TOO_MANY_EVENTS: (
            N_("That would make more than {limit} events."),
            N_("Split it into shorter journeys, or use `downtime`."),
        ),
        AgainstTravel.NO_JOURNEY_LEFT: (
            N_("No journey was left unfinished."),
            N_("Give a time, as in `travel 3d`."),
        ),
        AgainstTravel.WAY_TOO_LONG: (
            N_("That way takes {minutes}, and one line covers at most ten years."),
            N_("Go to a place on the way first."),
        ),
        AgainstTravel.TIME_DIFFERS: (N_("It would now take {minutes}."), ""),
    }
)


@closes
def passage_lines(voice: Voice, passed: TimePassed, events: Sequence[Event]) -> Iterator[Line]:
    """Sum up one band's passage of time.

    `voice.band` is empty for the band that the table follows. For another, it holds its members.
    """
    is_followed = not voice.band
    if is_followed:
        yield _opening(voice, passed)
    yield from gauge_lines(voice, events)

    missed = [event for event in events if isinstance(event, MealMissed)]
    low_gauges = list(gauge_alerts(voice, events))
    alerts = list(low_gauges)
    alerts += [_why_without(voice, event) for event in events if isinstance(event, WentWithout)]
    alerts += _alerts_of_other_features(voice, events)
    alerts += _shortages(voice, missed, skipped=_meals_were_skipped(passed, missed, is_followed))
    for alert in sorted(alerts, key=attrgetter("at")):
        yield _dated_line(alert)

    if is_followed:
        yield from _warnings(voice, passed, events, has_low_gauges=bool(low_gauges))
        yield from _if_cut_short(voice, passed, missed)
    elif missed:
        told = N_("`{line}` follows them. Begin a line with `force` to go on regardless.")
        follow = Draft.of("switch", band=voice.name(voice.band[0]))
        line = Line(_(told, line=write(voice, follow)), QUIET)
        yield line.drawn_as(Offer(_("Follow them"), follow))


def _dated_line(alert: Alert) -> Line:
    """Word an alert with its time. On the screen, any buttons of its own come after it."""
    when = words.capital(words.when(alert.at))
    parts = Line(words.capital(alert.text), on_screen=alert.on_screen).parts
    offers = [part for part in parts if isinstance(part, Offer)]
    said = tuple(part for part in parts if not isinstance(part, Offer))
    shortly = words.capital(f"{words.short_date(alert.at)}, {words.hour(alert.at)}")
    dated = Dated(shortly, said, alert.is_urgent, alert.is_secret)
    return Line(f"! {words.labelled(when, alert.text)}", ALERT).drawn_as(dated, *offers)


def _opening(voice: Voice, passed: TimePassed) -> Line:
    """Say how long it took, and what time it is now."""
    minutes = passed.end - passed.start
    names = words.listing(map(voice.name, passed.sleepers))
    when = words.when(passed.end)
    text = _(_OPENINGS[passed.how], time=words.duration(minutes), when=when, names=names)
    in_full = words.duration_in_full(minutes) or words.duration(minutes)
    headline = _(_HEADLINES[passed.how], time=in_full, names=names)
    return Line(text).drawn_as(Title(headline, "headline"))


def _meals_were_skipped(passed: TimePassed, missed: list[MealMissed], is_followed: bool) -> bool:
    """Did they go on without those meals, instead of stopping at the first?

    They did if time went on past a missed meal, or if the followed band's line was not cut short.
    """
    if any(meal.at < passed.end for meal in missed):
        return True
    return is_followed and passed.unfinished is None


def _warnings(
    voice: Voice, passed: TimePassed, events: Sequence[Event], has_low_gauges: bool
) -> Iterator[Line]:
    """Warn the GM where the line may not have done what they meant, or may betray a secret."""
    minutes = passed.end - passed.start
    time = words.duration(minutes)
    if passed.how == "wait" and minutes >= DAY and has_low_gauges:
        told = N_("`wait` has no meal and no night. For those: `undo`, then `camp {time}`.")
        yield Line(_(told, time=time), ALERT).for_taps(
            _("Waiting has no meal and no night."),
            *_offer_to_replace_it(voice, _("Camp instead"), Draft.of("camp", span=time)),
        )
    yield from stopped_by_a_secret(voice, passed)
    if _may_be_a_night_march(voice, passed, events):
        told = N_("They slept by the routine. For a night march: `undo`, then `wait {time}`.")
        yield Line(_(told, time=time), NOTICE).for_taps(
            _("They slept by the routine."),
            *_offer_to_replace_it(voice, _("March by night instead"), Draft.of("wait", span=time)),
        )


def _offer_to_replace_it(voice: Voice, label: str, draft: Draft) -> Iterator[Offer]:
    """Offer a button that replaces the line being answered with that draft, by way of `fix`."""
    if voice.told:
        fix = Draft.of("fix", entry=voice.told.number)
        # `had_words` says that the old line has a caption. The `fix` is the draft's holder: the
        # outer line that it goes inside.
        had_words = bool(voice.told.request.caption)
        yield Offer(label, attrs.evolve(draft, holder=fix, had_words=had_words))


def _add_to_the_stock(voice: Voice) -> Offer:
    """Offer to make up for a shortage, until time passes again."""
    stopped_at = voice.clock
    return Offer(
        label=_("Add to the stock"),
        draft=Draft("stock"),
        while_=lambda state: state.clock == stopped_at,
        opens_its_card=True,
    )


def _if_cut_short(voice: Voice, passed: TimePassed, missed: list[MealMissed]) -> Iterator[Line]:
    """Say that a journey or a camp was stopped, if it was, and how to go on.

    On the screen, the button that goes on is with all else that waits, under the log.
    """
    minutes_left = passed.unfinished  # 0 if it was stopped in its last minute
    if minutes_left is None:
        return
    if missed:
        # Say so if the party has left some of that supply at this place.
        yield from cache_lines(voice, missed[-1].supply)
    if passed.how == "camp":
        yield from _camp_stops(voice, minutes_left, ran_short=bool(missed))
    elif missed:
        yield from _after_a_shortage(voice, minutes_left, missed[-1].supply)
    elif minutes_left:
        yield _journey_stops(minutes_left)
        yield Line(_("`travel on` resumes the journey."), QUIET).for_typists()


def _camp_stops(voice: Voice, minutes_left: int, ran_short: bool) -> Iterator[Line]:
    """Say how to go on with a camp, unless it was stopped in its last minute."""
    if not minutes_left:
        return
    time = words.duration(minutes_left)
    yield Line(_("The rest stops here, with {time} to go.", time=time), ALERT)
    advice = N_("`camp {time}` goes on. `force camp {time}` does so without stopping.")
    offers = [_add_to_the_stock(voice)] if ran_short else []
    yield Line(_(advice, time=time), QUIET).drawn_as(*offers)


def _journey_stops(minutes_left: int) -> Line:
    time = words.duration(minutes_left)
    return Line(_("The journey stops here, with {time} to go.", time=time), ALERT)


@answers_together.only_for(Journeyed)
def nights_on_the_way(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    if moved := first(Journeyed, events):
        for stay in moved.stays:
            told = N_("They stay the night at {place}, until {when}.")
            yield Line(_(told, place=called(voice, stay.place), when=words.when(stay.until)))


def _may_be_a_night_march(voice: Voice, passed: TimePassed, events: Sequence[Event]) -> bool:
    """Did a short journey with no route include a night's sleep?

    `travel 8h` at dusk sleeps by the routine, which the GM may not have meant.
    """
    if passed.how != "travel" or passed.end - passed.start >= DAY or passed.unfinished is not None:
        return False
    # The events of the band that the table follows. A `Journeyed` among them means a route.
    own, _asides = band_by_band(voice.told.events if voice.told else ())
    return bool(first(NightBegan, events)) and not first(Journeyed, own)


def _why_without(voice: Voice, event: WentWithout) -> Alert:
    """Explain why a gauge fell below 0 although there was still some of its supply."""
    gauge = voice.state.ruleset.gauge(event.gauge)
    names = {"gauge": local(gauge.names), "supply": voice.supply(gauge.supply_key or "")}
    text = _(_WHY_WITHOUT[event.why], meal=verb_of(gauge), **names)
    if event.why == "shares":  # what is left is too little to give everyone some
        mend = Offer(_("Give it to one"), Draft(verb_of(gauge, "en")))
    else:
        mend = Offer(_("Change the routine"), Draft.of("routine", part=gauge.meal))
    return Alert(event.at, text, (Remark(_(_WHY_WITHOUT_ON_SCREEN[event.why], **names)), mend))


def _alerts_of_other_features(voice: Voice, events: Sequence[Event]) -> Iterator[Alert]:
    """Yield whatever other features have to say on the way, such as reminders and draws.

    What comes back each day is said once, with a count. Each draw from a table is said by itself,
    but only the latest are shown.
    """
    events = [event for event in events if not _is_an_empty_draw(event)]
    draws = [event for event in events if isinstance(event, Drawn) and not event.stops]
    left_out = {id(draw) for draw in draws[:-DRAWS_SHOWN]}  # by identity: two may be equal
    if left_out:
        text = _("{n} earlier draws are in `recap full gm`.", n=len(left_out))
        untold = Remark(_("{n} earlier draws are in your full recap.", n=len(left_out)))
        yield Alert(draws[0].at, text, (untold,), is_urgent=False)

    yield from _each_text_once(voice, [event for event in events if id(event) not in left_out])


def _each_text_once(voice: Voice, events: Sequence[Event]) -> Iterator[Alert]:
    """Yield each line of those events' answers at its first minute, with a count if it recurs.

    A reminder that came on three days is one alert, with "×3". Three draws of "rain" stay three.
    """
    # The minutes at which each text comes. The key is the text and, only for a draw, its minute.
    occurrences: dict[tuple[str, int], list[int]] = defaultdict(list)
    first_said: dict[str, tuple[Event, Line]] = {}  # by text
    for event in events:
        at = getattr(event, "at", voice.clock)
        drawn_at = at if isinstance(event, Drawn) else 0
        for line in lines_for(voice, event):
            text = words.marked(line.marked, event.secret)
            occurrences[text, drawn_at].append(at)
            first_said.setdefault(text, (event, line))
    for (text, _drawn_at), minutes in occurrences.items():
        count = f"×{len(minutes)}" if len(minutes) > 1 else ""
        event, line = first_said[text]
        parts: tuple[Part, ...] = line.parts
        if count:
            parts += (Remark(count, QUIET),)
        yield Alert(
            at=minutes[0],
            text=words.annotated(text, count),
            on_screen=parts,
            is_urgent=event.stops_a_journey_at(minutes[0]) or any(map(_is_an_alert, parts)),
            is_secret=line.secret or event.secret,
        )


def _is_an_alert(part: Part) -> bool:
    return isinstance(part, Remark) and part.tone == ALERT


def _is_an_empty_draw(event: Event) -> bool:
    return isinstance(event, Drawn) and not (event.text or event.stops)


def _shortages(voice: Voice, missed: list[MealMissed], skipped: bool) -> Iterator[Alert]:
    """Yield an alert for the first shortage of each supply.

    `skipped` says that the band went on without. The alert then adds how many times it did so.
    """
    by_supply = defaultdict(list)
    for meal in missed:
        by_supply[meal.supply].append(meal)
    for supply, meals in by_supply.items():
        earliest = meals[0]
        short = N_("short of {supply} ({needed} needed, {left} left).")
        text = _(short, supply=voice.supply(supply), needed=earliest.needed, left=earliest.left)
        if skipped and supply not in voice.state.ruleset.staples:  # torches, say
            text += " " + ngettext("Skipped {n} time.", "Skipped {n} times.", len(meals))
        elif skipped:
            text += " " + ngettext("{n} meal skipped.", "{n} meals skipped.", len(meals))
        yield Alert(earliest.at, text)


def still_carried(owners: Sequence[str]) -> Line:
    """Say that those characters have food of their own, for a meal that falls short."""
    shares = NN_(
        "{names} still carries some: `give` shares it.",
        "{names} still carry some: `give` shares it.",
    )
    names = words.listing(owners)
    told = ngettext(
        "{names} still carries some.", "{names} still carry some.", len(owners), names=names
    )
    return Line(ngettext(*shares, len(owners), names=names), QUIET).for_taps(told)


def _after_a_shortage(voice: Voice, minutes_left: int, supply: str) -> Iterator[Line]:
    """Say how to go on with a journey that stopped for want of that supply."""
    for gauge in voice.state.ruleset.gauges:
        if gauge.supply_key == supply:
            yield from _after_a_missed_meal(voice, minutes_left, gauge)
            return
    # No meal takes it, so it is something that the routine uses up, such as wages.
    advice = _("None was used. `stock` adds more, and `lose stock` pays what is owed.")
    if minutes_left:
        yield _journey_stops(minutes_left)
        advice += " " + _("`travel on` resumes the journey.")
    yield Line(advice, QUIET).for_taps(_("None was used."), _add_to_the_stock(voice))


def _after_a_missed_meal(voice: Voice, minutes_left: int, gauge: Gauge) -> Iterator[Line]:
    meal = verb_of(gauge)
    menu = menu_of(voice.state, gauge)
    owners = [
        character.name
        for character in voice.state.party
        if any(thing in character.items for thing in menu)
    ]
    if owners:
        yield still_carried(owners)
    if minutes_left:
        yield _journey_stops(minutes_left)
        advice = N_("`stock` and `{meal}`, then `travel on`; or `force travel on`.")
        yield Line(_(advice, meal=meal), QUIET).drawn_as(_add_to_the_stock(voice))
    else:
        advice = N_("The journey is over. `stock` and `{meal}` for that meal.")
        yield Line(_(advice, meal=meal), QUIET).for_taps(
            _("The journey is over."), _add_to_the_stock(voice)
        )


@answers
def routine_set(voice: Voice, event: RoutineSet) -> Line:
    return Line(routine_text(voice, event.activity, event.hours, event.limit))


@answers
def use_set(voice: Voice, event: UseSet) -> Line:
    return Line(use_text(voice, event.supply, event.count, event.hours))


def show_routine(campaign: Campaign) -> Iterator[str]:
    """Answer `routine` alone: each meal, sleep, the things used up, and the draws from tables."""
    state = campaign.state
    for part in (*state.ruleset.meals, "sleep"):
        hours = state.band.routine.get(part, ())
        limit = state.band.meal_limits.get(part)
        yield routine_text(campaign.voice, part, hours, limit)
    for panel_name in ("uses", "draw_routine"):
        for item in story_items(campaign.voice, panel_name):
            yield item.text


@answers
def pace_set(voice: Voice, event: PaceSet) -> Line:
    return Line(words.labelled(voice.name(event.who), pace_text(voice, event.gauge, event.period)))

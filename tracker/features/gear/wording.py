"""Things in words: refusals, answers, and what `inventory` and `item` show.

The stock is what the party holds in common, and a cache is what it has left at a place. A stash is
what a follower hides from the players. A load is the weight that someone carries, in thousandths;
their capacity is what they can carry with no penalty, in whole units.

An `@answers` function words an event for the GM, just after the line that caused it.
`@answers_together` words all of a line's events at once. `@answers_last` adds to the end of an
answer, and sees the state before and after the line. For the GM's screen, `for_taps` gives a line
other words, and `drawn_as` gives a line a drawn form.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from events.asks import Asked, AskEnded
from events.base import Event
from events.entry import Objection
from events.fight import TurnBegan
from events.followers import StashChanged
from events.gear import (
    HoldingChanged,
    ImpactAbsorbed,
    LoadChanged,
    ThingDescribed,
    ThingNamed,
    ThingPassed,
)
from events.ids import CharacterId, Id
from events.rolls import Rolled
from events.vigueur import ImpactTaken, VigueurRegained
from events.wounds import Wounded
from replay.projection import changes_the_state
from replay.state import Character, State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.gear.burden import capacity_of, left_unborne, loads
from tracker.features.gear.packs import AgainstThings, description, overload
from tracker.features.gear.panels import (
    carried_text,
    description_text,
    load_text,
    lot_text,
    pack_line,
    unborne_text,
)
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft
from tracker.language.reader import typeable
from tracker.views.answer import lines_for
from tracker.views.crowds import by_name
from tracker.views.lines import ALERT, NOTICE, QUIET, Line
from tracker.views.panels import rows
from tracker.views.parts import Change, Changes, Offer, Remark
from tracker.views.surroundings import Surroundings
from tracker.views.wording import (
    answered_with_others,
    answers,
    answers_last,
    answers_together,
)
from tracker.voice import Voice

# These events get no line of their own in the answer to the GM.
answered_with_others(ThingPassed, HoldingChanged, StashChanged, LoadChanged)


def cache_hint(state: State, supply: str) -> str:
    """Return a hint to take that supply from the cache here, or nothing if there is none."""
    here = state.band.is_at
    count = state.pack(here).get(supply, 0) if here else 0
    if not count:
        return ""
    name = typeable(Voice.of(state).supply(supply))
    return _("The cache here has {n}: `take {thing} {n}`.", n=count, thing=name)


def cache_lines(voice: Voice, supply: str) -> Iterator[Line]:
    """Alert the GM that the cache here has that supply, if it has, and offer to take it."""
    hint = cache_hint(voice.state, supply)
    here = voice.state.band.is_at
    if hint and here:
        count = voice.state.pack(here)[supply]
        thing = voice.supply(supply)
        yield Line(hint, ALERT).for_taps(
            words.labelled(_("In the cache here"), f"{thing} {count}"),
            Offer(_("Take back"), Draft.of("take", thing=thing, count=count)),
        )


def _not_enough(voice: Voice, why: Objection) -> tuple[str, str]:
    """Return the message and the hint for too few of a thing, in the stock or in a pack."""
    supply = str(why.values["supply"])
    figures = why.values | {"supply": voice.supply(supply)}
    message = _("Not enough {supply}: {needed} needed, {left} left.", **figures)
    if why.who is None:
        hint = cache_hint(voice.state, supply) or _("`stock` adds more.")
        return message, hint
    return words.labelled(voice.name(why.who), message), _("`give` adds more.")


# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstThings.NEAR_MISS: (N_("There is no “{text}” yet."), N_("Did you mean {supply}?")),
        AgainstThings.NOT_ENOUGH: _not_enough,
        AgainstThings.NOT_CARRIED: (
            N_("{name} does not carry “{supply}”."),
            N_("`inventory` shows who has what."),
        ),
        AgainstThings.TOO_MANY_KINDS: (
            N_("A campaign knows at most {n} kinds of thing."),
            N_("`note` records anything else."),
        ),
        AgainstThings.TOO_MANY: (
            N_("A pack holds at most {n} of one thing."),
            N_("Count in larger units."),
        ),
    }
)


@answers
def thing_named(voice: Voice, event: ThingNamed) -> Line:
    text = words.labelled(_("New thing"), event.thing)
    return Line(text).drawn_as(Remark(text, QUIET))


@answers
def thing_described(voice: Voice, event: ThingDescribed) -> Iterator[Line]:
    yield Line(
        words.labelled(words.capital(voice.supply(event.thing)), description_text(voice, event))
    )
    if event.restores:
        yield Line(_("Meals take it by themselves."), NOTICE)


def show_thing(campaign: Campaign, thing: str) -> Iterator[str]:
    """Answer `item rope`: what it is, then who has how many."""
    voice = campaign.voice
    state = voice.state
    yield lines_for(voice, description(state, thing))[0].plain
    holders = []
    for character in state.characters.values():
        if thing in character.items:
            text = f"{character.name} {character.items[thing]}"
            holders.append(words.marked(text, secret=not state.is_ours(character.id)))
        if thing in character.stash:
            holders.append(words.marked(f"{character.name} {character.stash[thing]}", secret=True))
    if in_stock := state.band.stock.get(thing):
        holders.append(f"{spelled('stock')} {in_stock}")
    for place in state.topics.values():
        if thing in place.cache:
            holders.append(f"{place.name} {place.cache[thing]}")
    yield "  " + (", ".join(holders) or _("Nobody has any."))


@answers_together.only_for(HoldingChanged, StashChanged, LoadChanged)
def holding_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Give each pack's changes, as in "Itzel: arrows 20 → 17". Those alike share a line."""
    # Each key has a character, and whether the change is secret: those go on a line apart.
    texts: dict[tuple[Id, bool], list[str]] = defaultdict(list)  # for the prompt
    changes: dict[tuple[Id, bool], list[Change]] = defaultdict(list)  # for the screen
    new_loads: dict[tuple[Id, bool], str] = {}  # for the screen, as a note beside the changes
    for event in events:
        if isinstance(event, (HoldingChanged, StashChanged)):
            key = (event.who, event.secret)
            change = Change(voice.supply(event.thing), event.before, event.after, is_a_count=True)
            texts[key].append(change.text)
            changes[key].append(change)
        elif isinstance(event, LoadChanged):
            key = (event.who, event.secret)
            new_loads[key] = load_text(event.after, event.capacity, event.before)
            texts[key].append(new_loads[key])

    alike = defaultdict(list)  # by the text and its secrecy: the characters who share that line
    for (who, secret), own_texts in texts.items():
        alike[", ".join(own_texts), secret].append(who)

    for (text, secret), crowd in alike.items():
        names = by_name(voice, crowd)
        first = (crowd[0], secret)  # they all have the same changes, so any one of them will do
        drawn = Changes(names, tuple(changes[first]), note=new_loads.get(first, ""))
        yield Line(words.labelled(names, text), secret=secret).drawn_as(drawn)


# The commonest events that change the state and can't change what anyone carries.
_NEVER_MOVE_A_LOAD = (Rolled, ImpactTaken, VigueurRegained, TurnBegan, Wounded, Asked, AskEnded)


def _may_move_a_load(event: Event) -> bool:
    return changes_the_state(event) and not isinstance(event, _NEVER_MOVE_A_LOAD)


@answers_last
def load_lines(around: Surroundings) -> Iterator[Line]:
    """Give the loads that a line has changed, if the stock is carried (`rule burden on`).

    A follower's load is given only if it is over their capacity, or was before the line.
    """
    if not any(map(_may_move_a_load, around.entry.events)):
        return  # early, since working out `around.before` is slow
    state = around.after
    if not state.is_on("burden"):
        return
    loads_before = loads(around.before)
    alike = defaultdict(list)
    for who, after in loads(state).items():
        character = state.characters[who]
        capacity = capacity_of(character)
        before = loads_before.get(who, 0)
        if not capacity or after == before:
            continue
        is_too_much = bool(overload(after, capacity))
        was_too_much = bool(overload(before, capacity))
        if character.player or is_too_much or was_too_much:
            alike[load_text(after, capacity, before), is_too_much].append(who)
    for (text, is_too_much), crowd in alike.items():
        names = by_name(around.voice, crowd)
        if is_too_much:
            yield Line(words.labelled(names, text), ALERT)
        else:
            yield Line(words.labelled(names, text), "").drawn_as(Changes(names, (), note=text))
    unborne = left_unborne(state)  # the part of the stock's weight that nobody carries
    if unborne > left_unborne(around.before):
        told = _("Nobody carries {weight} of the stock's weight.", weight=carried_text(unborne))
        yield Line(unborne_text(unborne), ALERT).for_taps(told)


@answers
def absorbed(voice: Voice, event: ImpactAbsorbed) -> Line:
    text = _("{name}'s armour stops {n}", name=voice.name(event.who), n=event.amount)
    return Line(words.annotated(text, event.thing))


def show_inventory(campaign: Campaign, asked: tuple[CharacterId, ...]) -> Iterator[str]:
    """Answer `inventory`: the packs of those asked for, or else all, with the stock and caches."""
    voice = campaign.voice
    characters = campaign.state.characters
    if asked:
        listed = [characters[who] for who in asked]
    else:
        listed = [character for character in characters.values() if _is_worth_listing(character)]
    for character in sorted(listed, key=lambda character: not character.player):
        yield pack_line(voice, voice.name(character.id), character)
    if asked:
        return
    stock = voice.state.band.stock
    stocked = (lot_text(voice, thing, count) for thing, count in stock.items() if count)
    yield words.labelled(words.capital(spelled("stock")), ", ".join(stocked) or _("nothing"))
    caches = rows(voice)["caches"]
    if caches.items:
        yield caches.text().plain


def _is_worth_listing(character: Character) -> bool:
    """Do they hold anything, or are they a living player character?"""
    return bool(character.items or character.stash) or (character.player and not character.dead)

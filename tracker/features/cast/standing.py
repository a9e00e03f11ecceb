"""Two things that must come from the past: NPCs' numbers, and a dismissed character's sheet.

When the GM corrects a past line, every later line is worked out again. A `@stands` function does
that for one kind of request, and keeps what must not change. `played` is the events that the line
gave the first time. Yielding a `Doubt` flags the line for the GM to look at.

A dismissed character's sheet is no longer in the state, only in the story (the log of what was
played). A `@recalls` function reads the story, and completes a request before its rule sees it.
"""

from collections.abc import Sequence

import attrs

from events.advancement import TraitBought
from events.base import Event
from events.cast import CharacterCreated, Grouped, Returned
from events.followers import FollowerSet
from events.ids import CharacterId, creating_entry
from events.travel import PaceSet
from events.wounds import ConditionBegan, CourseSet, Wounded, WoundTreated
from replay.cast import Departure, departure_of
from replay.spelling import bare
from replay.state import Character, State
from tracker.engine.campaign.moment import Moment
from tracker.engine.campaign.story import Story
from tracker.engine.outcome import Doubt, Outcomes
from tracker.engine.registry import first, no_dice, recalls, stands
from tracker.features.cast.returning import BringBack
from tracker.features.cast.rules import (
    AgainstCast,
    CreateNpc,
    create,
    create_wave,
    names_in_use,
    next_numbers,
    wave_names,
)
from tracker.features.gear.packs import all_held


@stands
def wave_stands(state: State, request: CreateNpc, played: Sequence[Event]) -> Outcomes:
    """Work out again a line such as `npc Pillard x3`, and keep the numbers that its NPCs had.

    Several NPCs made by one line are a wave. Say that this one made Pillard4 to Pillard6, and that
    a correction then drops Pillard1 to Pillard3. The wave keeps 4 to 6, and the line is flagged. It
    takes new numbers only if someone else now has one of its names.
    """
    if not request.wave:  # a single NPC has no number to keep
        yield from create(state, request, no_dice)
        return
    typed_stem, _group = wave_names(state, request.name)
    stem = bare(typed_stem)  # "pillard": the name with no number, capitals or accents
    new_numbers = next_numbers(state, request)
    played_numbers = [
        int(bare(event.name).removeprefix(stem))
        for event in played
        if isinstance(event, CharacterCreated)
    ]
    if played_numbers != new_numbers:
        yield Doubt(AgainstCast.NUMBERS_DIFFER())
    in_use = names_in_use(state)
    is_one_taken = any(f"{stem}{number}" in in_use for number in played_numbers)
    numbers = new_numbers if is_one_taken else played_numbers
    grouped = first(Grouped, played)  # the event that made the wave's group, such as Pillards
    played_group_name = grouped.name if grouped else ""
    yield from create_wave(state, request, numbers, called=played_group_name)


def last_moment(story: Story, departure: Departure) -> Moment:
    """Return the moment of the story just before that character was dismissed.

    A depth is a position in the story. The state counts dismissals, and `departure.earlier` is how
    many came before this one. So this one is at the first depth where the count is higher.
    """

    def has_left(state: State) -> bool:
        return state.dismissals > departure.earlier

    created_at = story.depth_of(creating_entry(departure.who))
    dismissed_at = story.first_depth(has_left, start=created_at)
    return story.moment(dismissed_at - 1)


@recalls
def with_their_sheets(story: Story, state: State, request: BringBack) -> BringBack:
    """Complete a `back` request with each character's sheet, as it was when they were dismissed.

    It also gets what each follower (a porter, a mule) ate and carried, and the course of any
    condition that changes by itself over time.
    """
    sheets = []
    following = []
    courses = []
    for who in request.ids:
        departure = departure_of(state, who)
        if not departure:  # they are not among the dismissed, so there is nothing to recall
            continue
        then = last_moment(story, departure).state
        character = then.characters[who]
        sheets.append(_as_they_left(then, who))
        if character.follower:
            following.append(_terms_as_a_follower(character))
        for condition in character.conditions:
            if condition.course:
                courses.append(
                    CourseSet(who, condition.id, condition.course, secret=condition.secret)
                )
    return attrs.evolve(
        request, sheets=tuple(sheets), following=tuple(following), courses=tuple(courses)
    )


def _terms_as_a_follower(character: Character) -> FollowerSet:
    """Return the event that makes this NPC a follower again, with the same appetites and things."""
    return FollowerSet(
        character.id,
        appetites=character.appetites,
        capacity=character.numbers.get("capacity", 0),
        gauges=character.gauges,
        items=character.items,
        is_new=False,
    )


def _as_they_left(then: State, who: CharacterId) -> Returned:
    """Return the event that gives a character back the sheet that they had in the state `then`.

    It lists their wounds, treatments and purchases of traits in the form of events.
    """
    character = then.characters[who]
    wounds = tuple(
        Wounded(who, wound.id, wound.severity, wound.text, secret=wound.secret)
        for wound in character.wounds
    )
    # A treated wound has a time at which it heals. A sheet keeps no text of the treatment.
    treated = tuple(
        WoundTreated(who, wound.id, text="", heals_at=wound.heals_at)
        for wound in character.wounds
        if wound.heals_at
    )
    # The ledger is what their experience points bought. It keeps no `xp_left` or `mentor`, and a
    # return reads neither.
    bought = tuple(
        TraitBought(who, purchase.trait, purchase.value, purchase.paid, xp_left=0, mentor=False)
        for purchase in character.ledger
    )
    return Returned(
        who,
        name=character.name,
        player=character.player,
        traits=character.traits,
        numbers=character.numbers,
        gauges=character.gauges,
        known_as=then.known_as.get(who, ""),
        groups=tuple(name for name, group in then.groups.items() if who in group.members),
        gauges_since=character.gauges_since,
        timers=character.timers,
        lore=character.lore,
        items=all_held(character),
        footing=tuple(character.footing),  # whether they are out, dying or dead
        footing_seen=tuple(character.footing_seen),  # the same, as the players believe it
        wounds=wounds,
        treated=treated,
        conditions=_lasting_conditions(character),
        bought=bought,
        # Their own rate for a gauge such as hunger, where it is not the party's.
        paces=tuple(PaceSet(who, gauge, period) for gauge, period in character.paces.items()),
    )


def _lasting_conditions(character: Character) -> tuple[ConditionBegan, ...]:
    """Their conditions, less those that were to end with a round or with the scene."""
    return tuple(
        ConditionBegan(
            character.id,
            condition=condition.id,
            name=condition.name,
            modifier=condition.modifier,
            ends_at=condition.ends_at,
            nature=condition.nature,
            secret=condition.secret,
        )
        for condition in character.conditions
        if not (condition.last_round or condition.for_the_scene)
    )

"""What the cast keeps of the past: a wave's numbers, and the sheet of someone who has left.

After a correction, each later line is worked out again, and a `@stands` function says what stays as
it was played. A `@recalls` function adds to a request what only the log still holds.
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
    """Make a wave, such as Pillard4 to Pillard6, again with the numbers that it was played with.

    If it would now be numbered otherwise, the entry is flagged. It takes the new numbers only if
    one of its old names has been taken.
    """
    if not request.wave:
        yield from create(state, request, no_dice)
        return
    typed_stem, _group = wave_names(state, request.name)
    stem = bare(typed_stem)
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
    grouped = first(Grouped, played)
    yield from create_wave(state, request, numbers, called=grouped.name if grouped else "")


def last_moment(story: Story, departure: Departure) -> Moment:
    """The moment of the story just before that character was dismissed."""
    created_at = story.depth_of(creating_entry(departure.who))
    dismissed_at = story.first_depth(lambda state: state.dismissals > departure.earlier, created_at)
    return story.moment(dismissed_at - 1)


@recalls
def with_their_sheets(story: Story, state: State, request: BringBack) -> BringBack:
    """That request, with each character's sheet as it was when they were dismissed."""
    sheets = []
    following = []
    courses = []
    for who in request.ids:
        departure = departure_of(state, who)
        if not departure:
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
    """What an NPC who travelled with the party ate and carried."""
    return FollowerSet(
        character.id,
        appetites=character.appetites,
        capacity=character.numbers.get("capacity", 0),
        gauges=character.gauges,
        items=character.items,
        is_new=False,
    )


def _as_they_left(then: State, who: CharacterId) -> Returned:
    """The event that gives a character back the whole sheet that they had in that state."""
    character = then.characters[who]
    wounds = tuple(
        Wounded(who, wound.id, wound.severity, wound.text, secret=wound.secret)
        for wound in character.wounds
    )
    treated = tuple(
        WoundTreated(who, wound.id, text="", heals_at=wound.heals_at)
        for wound in character.wounds
        if wound.heals_at
    )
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
        footing=tuple(character.footing),
        footing_seen=tuple(character.footing_seen),
        wounds=wounds,
        treated=treated,
        conditions=_lasting_conditions(character),
        bought=bought,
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

"""For the events that the players see only in part: each function gives the part that they see.

None means that they see nothing. `known` is the players' state: no function here gets the GM's.
`table.py` lists them all, with the reason for each.
"""

import attrs

from events import cast, gear, rolls, travel, wounds
from events.asks import Asked
from events.base import Event
from events.dice import Modifier, Throw
from events.expedition import FollowerLeft, SourceFound, SourceSet
from events.fight import FightEnded, FightOrdered, LineupChanged, Turn, TurnBegan
from events.rolls import Approach
from events.sheets import FieldSet
from events.tables import Drawn
from events.vigueur import ImpactTaken
from events.world import QuestMoved, TopicRenamed
from events.wounds import ConditionBegan
from replay.footing import FootingChange, is_news
from replay.state import State

VEILED = Throw("veiled", (), (), 0)  # in place of an NPC's dice
UNKNOWN_DIE = 0  # in place of a die's number of sides
_OF_THE_SHEET = ("trait", "skill", "untrained", "pool", "bonus")  # listed before the GM's modifier


def an_opponent_is_only_a_name(event: Asked, known: State) -> Event:
    terms = event.terms
    ways = tuple(way if way.who == event.who else Approach(way.who) for way in terms.approaches)
    impact = terms.impact if ways[0].who == event.who else None
    return attrs.evolve(event, terms=attrs.evolve(terms, approaches=ways, impact=impact))


def an_npc_is_only_a_name(event: cast.CharacterCreated | cast.Appeared, known: State) -> Event:
    if isinstance(event, cast.CharacterCreated) and event.player:
        return event
    return cast.CharacterCreated(event.who, event.name, player=False)


def from_the_name_they_knew(event: cast.Renamed, known: State) -> Event | None:
    character = known.characters.get(event.who)
    return cast.Renamed(event.who, character.name, event.after) if character else None


def with_no_name_to_keep(event: cast.Dismissed, known: State) -> Event | None:
    return cast.Dismissed(event.who, "") if event.who in known.characters else None


def as_they_knew_them(event: cast.Returned, known: State) -> Event | None:
    if event.who in known.characters:
        return None
    seen = attrs.evolve(
        event,
        name=event.known_as or event.name,
        groups=(),
        footing=event.footing_seen,
        wounds=tuple(wound for wound in event.wounds if not wound.secret),
        conditions=tuple(condition for condition in event.conditions if not condition.secret),
    )
    if event.player:
        return seen
    conditions = tuple(ConditionBegan(c.who, c.condition, c.name, 0, None) for c in seen.conditions)
    return attrs.evolve(seen, traits={}, numbers={}, items={}, lore={}, conditions=conditions)


def those_they_know(event: FightOrdered | LineupChanged, known: State) -> Event:
    turns = (tuple(who for who in turn if who in known.characters) for turn in event.lineup)
    lineup = tuple(filter(None, turns))
    return FightOrdered((), lineup) if isinstance(event, FightOrdered) else LineupChanged(lineup)


def if_they_see_anyone_stand(event: TurnBegan, known: State) -> Event | None:
    """The players get no event for a hidden foe's turn, so the previous turn seems to go on."""
    seen = [known.characters[who] for who in event.actors if who in known.characters]
    if all(character.out or character.dead for character in seen):
        return None
    return TurnBegan(event.round, 0, Turn(""), tuple(character.id for character in seen))


def after_the_rounds_they_saw(event: FightEnded, known: State) -> Event:
    return FightEnded(known.fight.round) if known.fight else event


def if_it_is_news(event: FootingChange, known: State) -> Event | None:
    return event if event.who in known.characters and is_news(event, known) else None


def between_people_they_know(event: gear.ThingPassed, known: State) -> Event | None:
    return event if known.characters.keys() >= set(event.about) else None


def if_they_know_the_place(event: SourceSet | SourceFound, known: State) -> Event | None:
    return event if event.subject in known.topics else None


def with_nothing_in_their_pack(event: FollowerLeft, known: State) -> Event:
    return FollowerLeft(event.who, event.items, {})


def if_theirs(event: FieldSet, known: State) -> Event | None:
    if not (character := known.characters.get(event.who)):
        return None
    is_shown = character.follower and (event.field == "capacity" or event.field in character.gauges)
    return event if character.player or is_shown else None


def as_it_came_out(event: Drawn, known: State) -> Event:
    return Drawn(event.table, event.total, event.text, event.at, event.stops, event.total)


def only_as_far_as_it_went(event: travel.TimePassed, known: State) -> Event:
    """Hide that a journey was cut short, since what stopped it may be a secret."""
    return event if event.unfinished is None else attrs.evolve(event, unfinished=None)


def an_npc_is_only_seen_to_be_hit(event: ImpactTaken, known: State) -> Event | None:
    if known.is_player(event.who):
        return event
    blow = ImpactTaken(event.who, event.track, 0, 0, 0, event.cause, event.roll)
    return blow if event.who in known.characters else None


def from_where_they_left_it(event: QuestMoved, known: State) -> Event:
    """A line that gives no status keeps the one they know, even if the quest ended in secret."""
    quest = known.quests.get(event.subject)
    before = quest.status if quest else None
    after = (before or "open") if event.is_step else event.after
    return attrs.evolve(event, before=before, after=after)


def if_they_know_of_it(event: TopicRenamed, known: State) -> Event | None:
    return event if event.subject in known.topics or event.subject in known.quests else None


def an_npcs_has_no_figures(event: wounds.ConditionBegan, known: State) -> Event | None:
    if known.is_player(event.who):
        return attrs.evolve(event, turn="")
    bare = wounds.ConditionBegan(event.who, event.condition, event.name, 0, None)
    return bare if event.who in known.characters else None


def without_the_count_of_wounds(event: rolls.DebtIncurred, known: State) -> Event | None:
    is_known = event.who in known.characters
    return rolls.DebtIncurred(event.who, event.debt, event.what) if is_known else None


def without_what_would_tell(event: rolls.Rolled, known: State) -> Event:
    stakes, sides = event.stakes, tuple(_side(side, known) for side in event.sides)
    if stakes.kind == "endure":  # its target counts the wounds, and so would its margin
        stakes, sides = rolls.Stakes(stakes.kind), (attrs.evolve(sides[0], degree=0),)
    elif sides[0].throw is VEILED:
        stakes = rolls.Stakes(stakes.kind, favoured=stakes.favoured, weapons=stakes.weapons)
    return rolls.Rolled(event.roll, stakes, sides, event.effort)


def _side(side: rolls.Side, known: State) -> rolls.Side:
    if not known.is_player(who := side.pool.who):
        return rolls.Side(rolls.Pool(who, (), (), ()), VEILED, 0, side.success, side.degree)
    return rolls.Side(as_seen(side.pool), side.throw, side.score, side.success, side.degree)


def as_seen(pool: rolls.Pool) -> rolls.Pool:
    """They see how many dice there are, but not which: a d4 means a wound."""
    dice = (UNKNOWN_DIE,) * len(pool.dice)
    return rolls.Pool(pool.who, dice, _as_the_gms(pool.sizing), _as_the_gms(pool.bonuses))


def _as_the_gms(terms: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Add secret modifiers into the GM's own, so that the sum is right and no cause is named."""
    shown = [term for term in terms if term.kind != "d4"]
    own = sum(term.value for term in shown if term.secret or term.kind == "gm")
    shown = [term for term in shown if not term.secret and term.kind != "gm"]
    if own:
        shown.insert(sum(term.kind in _OF_THE_SHEET for term in shown), Modifier("gm", own))
    return tuple(shown)

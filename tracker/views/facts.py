"""What a recap tells: facts, such as "Ana is wounded", each of which can be checked on the state.

A feature turns its events into facts, and each fact puts itself into words. The recap only
chooses, orders and groups them, so it says nothing but facts.

Most need no class of their own: `befell` and `happened` make a fact from the function that words
it. Write a class for a fact that is merged with others, or that the recap must know by its type.

An entry is a line that was played, with its events. A fact's salience is how much it matters. A
`Voice` is a state of the campaign, with the names and terms in which to word it.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from typing import Any, ClassVar, TypeVarTuple

from attrs import frozen

from events.base import Event
from events.ids import CharacterId, Id
from events.registry import ByType, Hook
from tracker.views.answer import lines_for
from tracker.views.crowds import Crowd
from tracker.voice import Voice

Values = TypeVarTuple("Values")


class Salience(IntEnum):
    """How much a fact matters to the players."""

    MINOR = auto()  # told only in a full recap, or with a caption
    PLAIN = auto()  # told in every recap
    NOTABLE = auto()  # and preferred to plain facts, where there is little room
    WORDS = auto()  # the GM's own words: a note, or a fact that has a caption
    MAJOR = auto()  # a turn in the story, such as a fight
    GRAVE = auto()  # a player character's death


@frozen(kw_only=True)
class Fact:
    """One thing that happened, which can put itself into a sentence."""

    salience: Salience = Salience.PLAIN
    secret: bool = False  # only the GM's recap holds such facts
    caption: str = ""  # what the GM typed after the line's colon, as in `roll ana: find the way`
    frame: str = ""  # a message to wrap its sentence in, such as "at first, {sentence}"
    # While the party is split: the members of the band whose stock or place it means.
    band: tuple[CharacterId, ...] = ()

    once: ClassVar[bool] = False  # told only once a session, however often it recurs
    # True if it ends a loss, as healing ends a wound. The short recap that `previously` prints
    # tells a recovery only if it has told the loss.
    is_a_recovery: ClassVar[bool] = False

    @property
    def about(self) -> tuple[Id, ...]:
        """The ids of the people, places and quests in it."""
        return ()

    @property
    def sort(self) -> object:
        """A key that is equal for facts that tell the same kind of thing, to group them by."""
        return type(self)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        """Return its sentence with no full stop, or "" if it has nothing to say.

        `crowd` names all those who share the sentence, as in "Ana and Bo are wounded".
        """
        raise NotImplementedError

    def undoes(self, earlier: "Fact") -> bool:
        """For a recovery: is `earlier`, a fact about the same character, the loss that it ends?"""
        return False

    def captioned(self, sentence: str) -> str:
        """Add the GM's caption to its sentence."""
        return f"{sentence} — {self.caption}"

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        """Return a few words for a headline, such as "the death of Ana". Most facts have none."""
        return ""


@frozen
class Befell(Fact):
    """A fact about something that befell, or happened to, one character.

    If it befell several alike, they share a sentence: "Ana and Bo are wounded".
    """

    who: Id

    @property
    def about(self) -> tuple[Id, ...]:
        return (self.who,)


@frozen
class JustHappened(Fact):
    """What `happened` makes: a fact that only holds the function that words it, and its values."""

    subjects: tuple[Id, ...]
    sentence: Callable[..., str]
    values: tuple[Any, ...]

    @property
    def about(self) -> tuple[Id, ...]:
        return self.subjects

    @property
    def sort(self) -> object:
        return self.sentence

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return self.sentence(voice, *self.values)


@frozen
class JustBefell(Befell):
    """What `befell` makes: a fact about one character, as a wording function and its values."""

    sentence: Callable[..., str]
    values: tuple[Any, ...]

    @property
    def sort(self) -> object:
        return self.sentence

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return self.sentence(voice, crowd, *self.values)


def happened(
    sentence: Callable[[Voice, *Values], str],
    *values: *Values,
    about: tuple[Id, ...] = (),
    salience: Salience = Salience.PLAIN,
) -> Fact:
    """Make the fact that `sentence(voice, *values)` tells, about those people, places or quests."""
    return JustHappened(about, sentence, values, salience=salience)


def befell(
    who: Id,
    sentence: Callable[[Voice, Crowd, *Values], str],
    *values: *Values,
    salience: Salience = Salience.PLAIN,
    secret: bool = False,
) -> Fact:
    """Make the fact that `sentence(voice, crowd, *values)` tells of one character."""
    return JustBefell(who, sentence, values, salience=salience, secret=secret)


@frozen
class AsAnswered(Fact):
    """An event that a recap tells in the words of the first line of its answer to the GM."""

    event: Event

    @property
    def about(self) -> tuple[Id, ...]:
        return self.event.about

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return lines_for(voice, self.event)[0].marked


# A function that rewrites the facts of one entry: see `revises`.
Revise = Callable[[Voice, Sequence[Event], list[Fact]], list[Fact]]

# The tables in which features register functions, by using the table as a decorator. A `ByType` has
# one function for each class of event. A `Hook` calls all of its own, by their names in `order`.

# An event's fact, if it has one. The voice's state is the one just before the event.
tells = ByType[Event, Callable[[Voice, Any], Fact | None]](Event)
# Each takes the facts of one paragraph, and merges those that add up or cancel out.
sums_up = Hook[Callable[[list[Fact]], list[Fact]]](
    order="as_it_ended stretches_joined table_by_table from_first_to_last shortages_last"
)
# Each function that `revises` has registered.
revisers = Hook[Revise](
    order="with_what_was_used lots_together twins_together renewed as_they_are_told "
    "with_what_it_brought as_what_was_lost net_of_the_effort with_what_ran_out with_how_they_fared "
    "the_time_first with_where_it_led without_a_cut_route"
)


def revises(*kinds: type[Event]) -> Callable[[Revise], Revise]:
    """Decorator: a function that rewrites the facts of any entry with one of these kinds of event.

    It gets all of the entry's events and facts, and a voice whose state is the one just after it.
    """
    return revisers.only_for(*kinds)


_GIVE_NO_FACT: set[type[Event]] = set()


def told_with_others(*kinds: type[Event]) -> None:
    """Declare that these events give no fact: another fact covers them, or they are bookkeeping."""
    tells.add(dict.fromkeys(kinds, lambda voice, event: None))
    _GIVE_NO_FACT.update(kinds)


def is_only_bookkeeping(events: Sequence[Event]) -> bool:
    """Has a recap nothing to tell of an entry with these events, as when a table is imported?"""
    has_no_fact = all(type(event) in _GIVE_NO_FACT for event in events)
    return has_no_fact and not revisers.called_for(events)


def told_as_answered(salience: Salience, *kinds: type[Event]) -> None:
    """Declare that a recap tells these events in the words of their answer to the GM."""
    tells.add(dict.fromkeys(kinds, lambda voice, event: AsAnswered(event, salience=salience)))


def for_a_player(voice: Voice, who: CharacterId, salience: Salience) -> Salience:
    """Return that salience for a player character, and a plain one for anyone else."""
    return salience if voice.state.is_player(who) else Salience.PLAIN

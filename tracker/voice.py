"""The `Voice`: what code needs in order to put a campaign's events and values into words.

That is the characters' present names, and the words of the campaign's ruleset. A ruleset names its
gauges (values that run low, such as hunger) and its tracks (hit points) in each language.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from attrs import frozen

from events.dice import Modifier
from events.ids import CharacterId, EntryId, Id
from events.registry import Registry
from events.ruleset import Gauge, Names
from replay.state import State
from tracker import words
from tracker.i18n import N_, _, language, speaking
from tracker.keywords import SPELLINGS, spelled

if TYPE_CHECKING:
    from tracker.engine.campaign.story import Entry

NameOf = Callable[[Id], str]  # a character's name, by id. In a recap, a place's or a quest's too

# The word for each stored key that no ruleset names, such as a character's state.
_TERMS = Registry[str, str](
    ok=N_("standing"),
    out=N_("out"),
    dying=N_("dying"),
    dead=N_("dead"),
    away=N_("away"),
    gm=N_("GM"),
)


def is_a_term(key: str) -> bool:
    """Has that stored key a word of Veillée's own?"""
    return key in _TERMS


def add_terms(**messages: str) -> None:
    """Register a feature's words for its stored keys. Each must be marked for translation."""
    _TERMS.add(messages)


@contextmanager
def voiced(state: State, tongue: str | None = None) -> Iterator[None]:
    """Within the block, use that campaign's calendar, and its language unless another is given."""
    with speaking(tongue or state.language), words.dated_by(state.calendar):
        yield


def local(names: Names, tongue: str | None = None) -> str:
    """Of a ruleset's names for one thing, return the one in this language, or else the English."""
    return names.get(tongue or language()) or names["en"]


def verb_of(gauge: Gauge, tongue: str | None = None) -> str:
    """Return the verb that restores a gauge, as `eat` does hunger. Of several, it is the first."""
    return local(gauge.verb, tongue).split()[0]


@frozen
class Voice:
    """A campaign's state, with the way in which its characters are to be named."""

    state: State
    name: NameOf
    clock: int = 0  # the game's time just after the entry that is being worded
    full: bool = False  # for a recap: tell what is minor too
    # While a line is answered: its entry, and a way to get any other entry by its number.
    told: "Entry | None" = None
    recall: "Callable[[EntryId], Entry] | None" = None
    # A party that is split is in several bands. In a recap, these are the members of the band that
    # the fact is about. In an answer, they are set only for a band that the table does not follow.
    band: tuple[CharacterId, ...] = ()

    @classmethod
    def of(cls, state: State) -> "Voice":
        """Return the GM's voice, which gives a true name with any other that the players know.

        It can name only the characters who are in that state.
        """

        def name(who: Id) -> str:
            true_name = state.characters[CharacterId(who)].name
            return words.both_names(true_name, state.known_as.get(who))

        return cls(state, name, state.clock)

    @classmethod
    def plain(cls, state: State, written: Callable[[str], str] = str) -> "Voice":
        """Return a voice that gives each character's true name alone, passed through `written`."""
        return cls(state, lambda who: written(state.characters[CharacterId(who)].name))

    def term(self, key: str) -> str:
        """Return the word that is shown for a stored key, such as a gauge's or a state's."""
        for gauge in self.state.ruleset.gauges:
            if gauge.key == key:
                return local(gauge.names)
        for track in self.state.ruleset.tracks:
            if track.key == key:
                return local(track.names)
        if key in _TERMS:
            return _(_TERMS[key])
        return key

    def spelled(self, key: str) -> str:
        """Return the word that is typed for a keyword, a gauge, or the meal that restores one."""
        gauges = self.state.ruleset.gauges
        # A gauge may have the same key as a keyword. The gauge's own word is then the one used.
        if key in SPELLINGS and all(gauge.key != key for gauge in gauges):
            return spelled(key)
        for gauge in gauges:
            if gauge.meal == key:
                return verb_of(gauge)
        for gauge in gauges:
            if gauge.key == key:
                return gauge.word(language())
        return self.term(key)

    def supply(self, key: str) -> str:
        """Return the name of a supply, such as rations.

        One that a gauge uses has a name in each language. Any other is the GM's own word.
        """
        for gauge in self.state.ruleset.gauges:
            if gauge.supply and gauge.supply["en"] == key:
                return local(gauge.supply)
        return key

    def modifiers(self, modifiers: Iterable[Modifier]) -> str:
        """Word what is added to a roll, or taken from it: `+ Lance 2 − hunger 1`."""
        parts = []
        for modifier in modifiers:
            sign = "−" if modifier.value < 0 else "+"
            parts.append(f"{sign} {self._modifier_name(modifier)} {abs(modifier.value)}")
        return " ".join(parts)

    def _modifier_name(self, modifier: Modifier) -> str:
        if modifier.kind == "untrained":
            return _("{trait} (not on the sheet)", trait=modifier.name)
        return words.marked(modifier.name or self.term(modifier.kind), modifier.secret)

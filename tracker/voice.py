"""What wording needs to know: today's names, and the words of the campaign's own ruleset."""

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

_TERMS = Registry[str, str](
    ok=N_("standing"), out=N_("out"), dying=N_("dying"), dead=N_("dead"), away=N_("away"),
    gm=N_("GM"),
)  # fmt: skip


def is_a_term(key: str) -> bool:
    return key in _TERMS


def add_terms(**messages: str) -> None:
    """A feature's words for its stored keys, marked for translation."""
    _TERMS.add(messages)


@contextmanager
def voiced(state: State, tongue: str | None = None) -> Iterator[None]:
    """Word things by that campaign's calendar and, unless another is given, in its language."""
    with speaking(tongue or state.language), words.dated_by(state.calendar):
        yield


def local(names: Names, tongue: str | None = None) -> str:
    return names.get(tongue or language()) or names["en"]


def verb_of(gauge: Gauge, tongue: str | None = None) -> str:
    return local(gauge.verb, tongue).split()[0]


@frozen
class Voice:
    state: State
    name: NameOf
    clock: int = 0  # game time once the entry being told is played
    full: bool = False  # for a recap: tell what is minor too
    told: "Entry | None" = None  # while a line is answered: its entry, and any other by its number
    recall: "Callable[[EntryId], Entry] | None" = None
    # While the party is split: the members of the band that a fact is about or, in an answer, of
    # a band that the table does not follow.
    band: tuple[CharacterId, ...] = ()

    @classmethod
    def of(cls, state: State) -> "Voice":
        """For the GM, and for those who are in that state."""

        def name(who: Id) -> str:
            return words.both_names(
                state.characters[CharacterId(who)].name, state.known_as.get(who)
            )

        return cls(state, name, state.clock)

    @classmethod
    def plain(cls, state: State, written: Callable[[str], str] = str) -> "Voice":
        """With each one's true name alone."""
        return cls(state, lambda who: written(state.characters[CharacterId(who)].name))

    def term(self, key: str) -> str:
        """The word for a stored key, such as a gauge or a state."""
        ruleset = self.state.ruleset
        named = [gauge.names for gauge in ruleset.gauges if gauge.key == key]
        named += [track.names for track in ruleset.tracks if track.key == key]
        return local(named[0]) if named else _(_TERMS[key]) if key in _TERMS else key

    def spelled(self, key: str) -> str:
        """A keyword, a gauge or its meal, as it is typed."""
        if key in SPELLINGS and all(gauge.key != key for gauge in self.state.ruleset.gauges):
            return spelled(key)
        meals = (verb_of(gauge) for gauge in self.state.ruleset.gauges if gauge.meal == key)
        own = (gauge.word(language()) for gauge in self.state.ruleset.gauges if gauge.key == key)
        return next(meals, None) or next(own, None) or self.term(key)

    def supply(self, key: str) -> str:
        """A gauge's supply has a word in each language; any other is the GM's own."""
        for gauge in self.state.ruleset.gauges:
            if gauge.supply and gauge.supply["en"] == key:
                return local(gauge.supply)
        return key

    def modifiers(self, modifiers: Iterable[Modifier]) -> str:
        """+ Lance 2 − hunger 1"""
        return " ".join(
            f"{'−' if term.value < 0 else '+'} {self._modifier(term)} {abs(term.value)}"
            for term in modifiers
        )

    def _modifier(self, term: Modifier) -> str:
        if term.kind == "untrained":
            return _("{trait} (not on the sheet)", trait=term.name)
        return words.marked(term.name or self.term(term.kind), term.secret)

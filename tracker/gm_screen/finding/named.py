"""Finding what has a name: people, places, quests, cues and tables, and the screen's own parts.

A cue is a named list of lines that the GM has prepared. A pane is a view that opens by its address.
"""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from replay.state import State
from tracker.gm_screen.board import TABS
from tracker.i18n import LANGUAGES, N_, _, speaking
from tracker.text import closest, findable, search_words

MOST_NAMED = 6


class Findable(NamedTuple):
    """One result of a search, and what a tap on it opens."""

    name: str
    description: str
    icon: str  # none for a character, who has a portrait
    target: str  # the pane or the tab that shows it
    tap: str = "pane"  # or "tab": which of the two `target` is
    is_secret: bool = False


class _Part(NamedTuple):
    """A part of the screen. Its texts are yet to be translated."""

    named: Findable
    sought_as: str  # more words that find it, in English and in French


def _tab(key: str, description: str, sought_as: str) -> _Part:
    return _Part(Findable(TABS[key].title, description, TABS[key].icon, key, tap="tab"), sought_as)


_PARTS = (
    _Part(
        Findable(N_("Players"), N_("Their phones, and what they see."), "smartphone", "players"),
        "phone link qr invite share tv telephone portable lien inviter partager tele",
    ),
    _Part(
        Findable(N_("Recap"), N_("The story, to read or to send."), "book-open", "recap"),
        "summary export print resume exporter imprimer",
    ),
    _Part(
        Findable(N_("Keyboard shortcuts"), N_("The common actions."), "keyboard", "keys"),
        "keys hotkeys touches",
    ),
    _tab("road", N_("The map, and the ways ahead."), "map carte"),
    _tab("world", N_("People, places and quests."), "people places gens lieux"),
    _tab("prep", N_("Cues, tables and clocks."), "cues tables"),
)


def parts_for(words: list[str]) -> list[Findable]:
    """Return the parts of the screen that have all those words, in either language."""
    found = []
    for named, sought_as in _PARTS:
        own = sought_as.split()
        for tongue in LANGUAGES:
            with speaking(tongue):
                own += search_words(_(named.name))
        if all(_begins_any_of(word, own) or word.removesuffix("s") in own for word in words):
            found.append(named._replace(name=_(named.name), description=_(named.description)))
    return found


class Findables:
    """Everything in a campaign that has a name, each with the words that find it."""

    def __init__(self, state: State) -> None:
        self._words_of = {}
        for named, other_name in _everything(state):
            self._words_of[named] = findable(f"{named.name} {other_name}")

    def begun_by(self, words: list[str]) -> set[str]:
        """Return those of the words that begin a word of some name."""
        every = list(set[str]().union(*self._words_of.values()))
        return {word for word in words if _begins_any_of(word, every)}

    def holding(self, words: list[str]) -> list[Findable]:
        """Return whatever has all those words in its name. A whole name comes first."""
        found = []
        for named, own in self._words_of.items():
            if all(_begins_any_of(word, own) for word in words):
                found.append(named)
        return sorted(found, key=lambda named: search_words(named.name) != words)

    def nearly_holding(self, words: list[str]) -> list[Findable]:
        """Do as `holding` does, once any typing slip in the words is mended."""
        every = sorted(set[str]().union(*self._words_of.values()))
        return self.holding([closest(word, every) or word for word in words])


def _begins_any_of(word: str, own_words: list[str]) -> bool:
    return any(own.startswith(word) for own in own_words)


def _everything(state: State) -> Iterator[tuple[Findable, str]]:
    """Yield each thing, with more words that find it: the players' name for it, or its kind."""
    for each in state.characters.values():
        if each.player:
            named = Findable(each.name, _("Player character"), "", f"sheet?who={each.id}")
        else:
            kind = _("Follower") if each.follower else _("NPC")
            named = Findable(each.name, kind, "", f"subject?id={each.id}", is_secret=each.secret)
        yield named, state.known_as.get(each.id, "")
    for id, quest in state.quests.items():
        named = Findable(
            quest.name, _("Quest"), "scroll-text", f"subject?id={id}", is_secret=quest.secret
        )
        yield named, "quests quetes"
    for id, topic in state.topics.items():
        if id not in state.quests:
            kind = _("Place") if topic.is_place else _("Topic")
            icon = "map-pin" if topic.is_place else "tag"
            yield Findable(topic.name, kind, icon, f"subject?id={id}", is_secret=topic.secret), ""
    for cue in state.preps:
        its_pane = f"cue?{urlencode({'name': cue})}"
        yield Findable(cue, _("Cue"), "notebook-pen", its_pane), "cues preparations"
    for table in state.tables.values():
        its_pane = f"table?{urlencode({'name': table.name})}"
        yield Findable(table.name, _("Random table"), "table-2", its_pane), "tables"
    for clock in state.countdowns.values():
        yield (
            Findable(clock.name, _("Clock"), "clock", "prep", tap="tab", is_secret=clock.secret),
            "clocks horloges",
        )
    for gone in state.dismissed.values():
        yield Findable(gone.name, _("Has left the story"), "", f"subject?id={gone.who}"), ""

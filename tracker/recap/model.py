"""A recap, before it takes any format. Every string in it is plain text, already in words."""

from collections.abc import Iterator
from typing import Literal

from attrs import Factory, define, frozen

from events.ids import Id
from replay.spelling import bare
from tracker import words
from tracker.features.routes.atlas import Atlas
from tracker.i18n import _
from tracker.views.cards import Card
from tracker.views.facts import Fact
from tracker.views.panels import Meter

QUEST_MARK = "\x1f"  # a control character, which no typed line can hold
BeatKind = Literal["note", "roll", "fight", "time", "entrance", "event"]
SubjectKind = Literal["character", "place", "quest", "topic"]


@frozen
class Deed:
    """A roll in parts, for notations that keep them apart."""

    actors: tuple[str, ...]
    attempt: str
    dice: str
    outcome: str


@frozen
class Sentence:
    text: str
    facts: tuple[Fact, ...]  # one, or the same one for several characters
    deed: Deed | None = None

    @property
    def fact(self) -> Fact:
        return self.facts[0]


@frozen
class Standing:
    """How the party stands at one moment."""

    party: tuple[Card, ...] = ()
    supplies: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()
    followers: tuple[str, ...] = ()
    caches: tuple[str, ...] = ()
    bands: tuple[str, ...] = ()  # if there are several: each with its place and its stock


@frozen
class Mark:
    """A point in a session: a game minute, and how many entries this reader has seen by then."""

    clock: int
    seen: int


@frozen
class Beat:
    """One paragraph."""

    kind: BeatKind
    sentences: tuple[Sentence, ...]
    clock: int
    end: Mark
    entries: tuple[int, int]  # the first and the last that it tells. No format shows them
    details: tuple[str, ...] = ()  # the dice and modifiers, in a full recap
    between: bool = False  # typed between two sessions
    standing: Standing | None = None  # just afterwards, when the recap is to be replayed
    place: Id | None = None  # where the party is, if it has not travelled on

    @property
    def secret(self) -> bool:
        """Only ever in the GM's recap."""
        return all(sentence.fact.secret for sentence in self.sentences)

    @property
    def text(self) -> str:
        is_mixed = not self.secret
        told = (words.marked(s.text, is_mixed and s.fact.secret) for s in self.sentences)
        return words.marked(" ".join(told), not is_mixed)


@define
class ToldScene:
    name: str  # empty for what comes before the session's first scene
    clock: int
    place: str = ""
    beats: list[Beat] = Factory(list)

    @property
    def title(self) -> str:
        if bare(self.place) in bare(self.name):
            return self.name
        return f"{self.name} — {self.place}" if self.name else self.place


@frozen
class Series:
    """One meter over a session: where it began, and each change."""

    meter: Meter  # as it ended
    points: list[tuple[Mark, int]]


@frozen
class Chart:
    title: str
    series: list[Series]


@frozen
class Mentioned:
    """Someone or something that a session speaks of."""

    id: int
    kind: SubjectKind
    name: str
    state: str  # in words, as the session leaves it
    is_player: bool = False


@frozen
class Chapter:
    """One session."""

    number: int
    anchor: str  # in a page. Unlike its number, no other session has it
    title: str
    is_over: bool
    start: Mark
    end: Mark
    gists: list[Sentence]  # the parts of its headline
    scenes: list[ToldScene]
    opening: Standing
    standing: Standing
    reckoning: list[str]  # who was met, what was gained and lost, and the quests
    subjects: list[Mentioned]
    charts: list[Chart]
    atlas: Atlas | None = None  # as the session leaves it

    @property
    def headline(self) -> str:
        gists = words.clauses(gist.text for gist in self.gists)
        return words.stop(words.labelled(_("In this session"), gists)) if gists else ""

    @property
    def beats(self) -> list[Beat]:
        return [beat for scene in self.scenes for beat in scene.beats]


@frozen
class Recap:
    title: str
    game: str
    gm: bool
    is_whole: bool  # it has several sessions
    campaign: str  # which tells it from any other campaign. No format shows it
    chapters: Iterator[Chapter]  # each is built as it is asked for, from the open campaign

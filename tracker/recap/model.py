"""A recap, before it takes any format. Every string in it is plain text, already in words.

A `Recap` has a `Chapter` for each session, which has scenes, which have paragraphs (each a `Beat`),
which have sentences. A clock is a game time, in minutes.

A fact is one thing that happened, and an entry one line that was played. A meter is a value such as
hit points or hunger, and a `Card` is the summary of one character.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from attrs import Factory, define, frozen

from events.ids import Id
from replay.spelling import bare
from tracker import words
from tracker.features.routes.atlas import Atlas
from tracker.i18n import _
from tracker.views.cards import Card
from tracker.views.facts import Fact
from tracker.views.panels import Meter

# Put before a quest's name by formats that link names, to tell it from a character of that name.
# It is a control character, which no typed line can hold.
QUEST_MARK = "\x1f"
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
    """A sentence, with the facts that it tells."""

    text: str
    facts: tuple[Fact, ...]  # one, or the same one for several characters
    deed: Deed | None = None  # if it tells a roll, and the format wants its parts

    @property
    def fact(self) -> Fact:
        return self.facts[0]


@frozen
class Standing:
    """How the party stands at one moment."""

    party: tuple[Card, ...] = ()
    supplies: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()  # what a roll has left to be settled, such as a consequence
    followers: tuple[str, ...] = ()
    caches: tuple[str, ...] = ()  # what the party has left at places
    bands: tuple[str, ...] = ()  # if the party is split: each part, with its place and its stock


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
    clock: int  # when it begins
    end: Mark
    entries: tuple[int, int]  # the first and the last that it tells. No format shows them
    details: tuple[str, ...] = ()  # the dice and modifiers, in a full recap
    between: bool = False  # typed between two sessions
    standing: Standing | None = None  # just afterwards. Only a recap with a replay has it
    place: Id | None = None  # where the party is, if it has not travelled on

    @property
    def secret(self) -> bool:
        """Is all of it secret? Only the GM's recap has such paragraphs."""
        return all(sentence.fact.secret for sentence in self.sentences)

    @property
    def text(self) -> str:
        """The paragraph. It is marked `[secret]` once if all of it is, or else at each secret."""
        if self.secret:
            whole = " ".join(sentence.text for sentence in self.sentences)
            return words.marked(whole, secret=True)
        return " ".join(words.marked(each.text, each.fact.secret) for each in self.sentences)


@define
class ToldScene:
    """The paragraphs under one heading."""

    name: str  # empty for what comes before the session's first scene
    clock: int
    place: str = ""
    beats: list[Beat] = Factory(list)

    @property
    def title(self) -> str:
        """The heading: "Ambush — The ford". A place that the name holds is not said twice."""
        if bare(self.place) in bare(self.name):
            return self.name
        return f"{self.name} — {self.place}" if self.name else self.place


class Point(NamedTuple):
    """The value that a meter took at one point in a session."""

    mark: Mark
    value: int


@frozen
class Series:
    """One meter over a session: where it began, and each change."""

    meter: Meter  # as it ended
    points: list[Point]


@frozen
class Chart:
    """The meters of one character, or the supplies of the party."""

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
    anchor: str  # its id in an HTML page. It is unique, while two sessions may share a number
    title: str
    is_over: bool
    start: Mark
    end: Mark
    gists: list[Sentence]  # the parts of its headline
    scenes: list[ToldScene]
    opening: Standing  # as the session begins
    standing: Standing  # as it ends
    reckoning: list[str]  # who was met, what was gained and lost, and the quests
    subjects: list[Mentioned]
    charts: list[Chart]
    atlas: Atlas | None = None  # the map, as the session leaves it

    @property
    def headline(self) -> str:
        """One sentence, or none: "In this session: a fight with Jaguar; the death of Ana"."""
        gists = words.clauses(gist.text for gist in self.gists)
        return words.stop(words.labelled(_("In this session"), gists)) if gists else ""

    @property
    def beats(self) -> list[Beat]:
        return [beat for scene in self.scenes for beat in scene.beats]


@frozen
class Recap:
    """One session or several."""

    title: str
    game: str
    gm: bool  # it is for the GM alone, and holds the secrets
    is_whole: bool  # it has several sessions
    campaign: str  # an id, which tells it from any other campaign. No format shows it
    chapters: Iterator[Chapter]  # each is built as it is asked for, from the open campaign

"""Panels: how each feature describes its part of the state, once, for every view.

A panel is a function that yields `Item`s: one for each supply in the stock, say, or for each of a
character's wounds. The `@panel` decorator registers it, and says where its items are shown.

`status`, its JSON, a sheet, the players' cards and pages, a correction's answer and `why` only draw
panels. So a feature that adds a panel appears in all of them (law 11 in docs/architecture.md).

For example, this panel gives `status` a row such as "Supplies: water 6; rations 4":

    @panel(json="map", place="row", title="Supplies")
    def supplies(voice: Voice) -> Iterator[Item]:
        for name, count in voice.state.band.stock.items():
            yield Item(key=name, value=count, brief=f"{name} {count}")

A `Voice` is a state of the campaign, with the names and terms in which to word it. A panel is "for
the story" if it is about no one character. A card is one character at a glance, and a sheet is that
character in full.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

from attrs import frozen

from events.base import Event
from events.registry import Hook
from replay.spelling import bare
from replay.state import Character
from tracker import words
from tracker.i18n import _
from tracker.language.drafts.draft import Act
from tracker.language.reader import Reader
from tracker.text import fitting, same
from tracker.views.lines import Tone
from tracker.views.listing import Listing
from tracker.voice import Voice

NOTHING = "–"  # shown in place of a value that does not exist, as in "– → 3"


@frozen(cache_hash=True)
class Meter:
    """A value with a range, which is drawn as a bar."""

    key: str
    label: str
    value: int
    lowest: int
    highest: int
    is_gauge: bool  # a need such as hunger, which runs from below 0 to above. Or else hit points

    @property
    def reading(self) -> str:
        """The value in words: "+2" if it can go below 0, or else "8/11"."""
        if self.lowest < 0:
            return words.signed(self.value)
        return f"{self.value}/{self.highest}"

    @property
    def text(self) -> str:
        return f"{self.label} {self.reading}"

    @property
    def share(self) -> float:
        """How full the bar is, from 0 to 1."""
        return (self.value - self.lowest) / (self.highest - self.lowest)

    @property
    def low(self) -> bool:
        """Is it a gauge below 0, which costs a penalty, or a third or less of the hit points?"""
        return self.value < 0 if self.is_gauge else self.share <= 1 / 3


class Item(NamedTuple):
    """One value of the state, worded for each view. A view skips it if its wording is empty."""

    key: str  # matches it with the same item at another moment
    value: Any = None  # for JSON: the same in every language, with no id or entry number
    label: str = ""
    text: str = ""  # the value in words. A correction says `label old text → new text`
    brief: str = ""  # its short form, shown at the panel's `place`
    detail: str = ""  # its line on a sheet
    secret: bool = False  # if so, `text`, `brief` and `detail` are marked [secret]
    meter: Meter | None = None  # in a row of the story, a page draws it as a ring
    rank: int = 0  # rows and sheets sort by this; equals stay in the order that they come in
    is_folded: bool = False  # `status` counts it and does not name it, as in "3 fallen"
    acts: tuple[Act, ...] = ()  # what can be done to it
    note: str = ""  # what the screen writes beside a meter, if not its `detail`
    news: str = ""  # what the screen says of a correction that gives it this value, if not an arrow


# Where a panel's briefs are shown.
Place = Literal[
    "",  # nowhere
    "row",  # for the story: in a row of `status` and of the players' page
    "troubles",  # for a character: on their card, and under the party's table
    "notes",  # only under that table
    "things",  # among what they carry
    "traits",  # in the first line of their sheet
    "scene",  # in the row that `status` has for the scene
]
# Where the GM's screen draws a panel that has a row.
OnScreen = Literal[
    "world",  # in the World tab
    "road",  # in the Road tab
    "threats",  # in both the Prep and the Road tab
    "stock",  # with the stock
    "waiting",  # above the Line box, as something that waits for the GM
    "",  # nowhere: it has a view of its own
]
D = TypeVar("D", bound=Callable[..., Iterable[Item]])


@frozen
class Panel:
    """A function that describes a part of the state, and how each view is to show its items."""

    describe: Callable[..., Iterable[Item]]  # takes a voice and, if it is about one, a character
    # In JSON, "map" and "list" go under the panel's name, "keys" gives each item a key of its own,
    # and None leaves the panel out.
    json: Literal["map", "list", "keys", None]
    place: Place
    title: str | Callable[[Voice], str]  # a message to translate, or a function that words it
    tone: Tone
    joined_by: str  # what stands between its items: by default, the language's semicolon
    beside: str  # another panel that this one annotates, key by key: days left, beside supplies
    is_minor: bool  # a correction tells of it only when nothing else has changed
    as_one: bool  # a correction compares its items together, and not one by one
    folded_as: str  # the message that counts the items that are not named, such as "{n} fallen"
    # For the story: the events that change its items. `why` and `reveal` then take one by its key.
    changed_by: tuple[type[Event], ...]
    on_screen: OnScreen

    @property
    def name(self) -> str:
        return self.describe.__name__

    def title_in(self, voice: Voice) -> str:
        """Word its title."""
        return self.title(voice) if callable(self.title) else _(self.title)

    def items(self, voice: Voice, character: Character | None = None) -> list[Item]:
        """Describe the story, or that character. Secret items come marked as such."""
        found = self.describe(voice, character) if character else self.describe(voice)
        return [_marked_secret(item) if item.secret else item for item in found]


def _marked_secret(item: Item) -> Item:
    """Put `[secret]` before each of an item's wordings. An empty one stays empty."""

    def marked(wording: str) -> str:
        return words.marked(wording, secret=True) if wording else ""

    return item._replace(
        text=marked(item.text), brief=marked(item.brief), detail=marked(item.detail)
    )


# Every registered panel. `order` has the names of the features' functions, as they are to be shown.
STORY_PANELS = Hook[Panel](
    order="frame sky whereabouts bands fight order turns followers unborne npcs groups supplies "
    "days_left run_out measures caches sources routes journey routine uses drawn asked owed "
    "last_roll quests"
)
CHARACTER_PANELS = Hook[Panel](
    order="identity following traits numbers hit_points gauges next_ticks paces at_lowest wounds "
    "wound_counts conditions items load overloaded to_treat effort advantages experience ledger "
    "lore lore_cap"
)


def panel(
    json: Literal["map", "list", "keys", None],
    place: Place = "",
    title: str | Callable[[Voice], str] = "",
    *,
    tone: Tone = "",
    joined_by: str = "",
    beside: str = "",
    is_minor: bool = False,
    as_one: bool = False,
    folded_as: str = "",
    changed_by: tuple[type[Event], ...] = (),
    on_screen: OnScreen = "world",
) -> Callable[[D], D]:
    """Decorator: register a function as a panel of the same name. `Panel` explains the arguments.

    A function that is declared to take a `Character` describes one. Any other describes the story.
    """

    def register(describe: D) -> D:
        takes_a_character = Character in describe.__annotations__.values()
        panels = CHARACTER_PANELS if takes_a_character else STORY_PANELS
        made = Panel(
            describe,
            json=json,
            place=place,
            title=title,
            tone=tone,
            joined_by=joined_by,
            beside=beside,
            is_minor=is_minor,
            as_one=as_one,
            folded_as=folded_as,
            changed_by=changed_by,
            on_screen=on_screen,
        )
        panels.add(made.name, made)
        return describe

    return register


def ranked(items: Iterable[Item]) -> list[Item]:
    """Sort items into the order in which they are shown."""
    return sorted(items, key=attrgetter("rank"))


def story_items(voice: Voice, name: str) -> list[Item]:
    """Return the items of the story's panel of that name, such as "supplies"."""
    return STORY_PANELS.named[name].items(voice)


def item_ahead(reader: Reader) -> tuple[Panel, Item] | None:
    """Read the key of one of the story's items from a typed line, such as `water` in `why water`.

    Returns None, and reads nothing, if no such key comes next. A character's name wins over a key.
    """
    by_key = {}
    for each in STORY_PANELS:
        if each.changed_by:
            for item in each.items(reader.voice):
                by_key[item.key] = (each, item)

    # A key of several words must be typed in full.
    for phrase, end in reader.phrases():  # the next 5 words, then 4, down to 2
        key = same(phrase, by_key)  # equal, but for case and accents
        if key and bare(phrase) not in reader.roster.exact:
            reader.move_to(end)
            return by_key[key]

    word = reader.peek()
    key = _key_for_word(reader, word, by_key)
    is_a_characters_name = bare(word) in reader.roster.exact
    if key and not is_a_characters_name:
        reader.word("")  # moves past it
        return by_key[key]
    return None


def _key_for_word(reader: Reader, word: str, keys: Collection[str]) -> str | None:
    """Find the one key that a word means. It may be cut short, unless it could mean a character."""
    if reader.roster.knows(word) or not word:
        return same(word, keys)
    matches = fitting(word, keys)  # those that the word is the start of
    return matches[0] if len(matches) == 1 else None


def briefs(voice: Voice, character: Character, *places: Place) -> Iterator[str]:
    """Yield the short forms of a character's items, from the panels shown at those places."""
    for each in CHARACTER_PANELS:
        if each.place in places:
            for item in each.items(voice, character):
                if item.brief:
                    yield item.brief


def rows(voice: Voice, leaving_out: Collection[str] = ()) -> dict[str, Listing]:
    """Return a listing for each of the story's panels that has a row, by name. One may be empty."""
    shown = [each for each in STORY_PANELS if each.name not in leaving_out]
    return {each.name: _row(voice, each, shown) for each in shown if each.place == "row"}


def _row(voice: Voice, own: Panel, shown: list[Panel]) -> Listing:
    """List a panel's briefs, each with its note from any panel `beside` it: "water 6 (2 days)".

    Notes that are attached to no item go first, by themselves.
    """
    notes: dict[str, Item] = {}
    for other in shown:
        if other.beside == own.name:
            notes |= {note.key: note for note in other.items(voice)}

    listed: list[str] = []
    folded: list[str] = []
    for item in ranked(own.items(voice)):
        detail = ""
        if item.key in notes and notes[item.key].detail:
            # A note that is used here is removed, so that only the unattached ones remain.
            detail = notes.pop(item.key).detail
        if not item.brief:
            continue
        text = words.annotated(item.brief, detail)
        if item.is_folded:
            folded.append(text)
        else:
            listed.append(text)

    unattached = [note.brief for note in notes.values()]
    return Listing(
        label=own.title_in(voice),
        items=unattached + listed,
        tone=own.tone,
        join=own.joined_by.join if own.joined_by else words.clauses,
        folded=folded,
        folded_as=_(own.folded_as, n=len(folded)),
    )

"""Commands for places, facts and quests.

Each `@command` gives the command's English and French names, its section of `help`, and a summary.
Its function reads the rest of the typed line, and returns what is asked for. A subject is a person,
a quest or a topic; and a topic is a place, or anything else that has facts.

In a `@command`, `also` gives more spellings, and `tried` lists words that only get a hint.

`reader.expect` notes what completion may offer. `bare` strips case and accents, `same` finds a name
whatever its case and accents, and `near` lists names that a word may be a slip for.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import get_args

from attrs import frozen

from events.world import QuestStatus
from replay.spelling import bare
from replay.state import State
from tracker.features.gear.packs import known_thing
from tracker.features.world import subjects
from tracker.features.world.rules import (
    DescribePlace,
    GiveFact,
    Mention,
    MoveQuest,
    ReachPlace,
    StartAt,
)
from tracker.features.world.wording import show_quests
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import verbatim
from tracker.language.actions import Look, Understood, showing
from tracker.language.reader import Reader, did_you_mean, short
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import near, same

# The words before the name in `place back to Tlacopan`, or in `lieu à Tlacopan`.
_GOING_TO = re.compile(
    r"(?:(?:retour|back)\s+)?(?:at|in|to|[aà]|aux?|dans|en|vers)\s+", re.IGNORECASE
)
_BETWEEN_NAMES = re.compile(r"\s+(?:et|and|&)\s+|,")  # as in `Ana and Bo`, or `Ana, Bo`
STATUSES: tuple[QuestStatus, ...] = get_args(QuestStatus)


@frozen
class ShowAbout(Look):
    """Show what is known of a subject: all of it if `full`."""

    subject: subjects.Subject | None  # None for the index
    full: bool = False


@command(
    names="place lieu",
    section="world",
    summary=N_("The party is there now. The first time makes the place."),
    example=N_("place Tlacopan: a town on the lake"),
    tried="location goto go arrive where endroit",
    label=N_("Reach a place"),
)
def place(reader: Reader) -> Understood:
    """Read `place Tlacopan: a town on the lake`. Alone, it shows the place where the party is."""
    state = reader.state
    reader.expect(lambda: _place_names(state))
    typed, text = subjects.name_and_text(reader)
    if not (typed or text) and state.band.place:
        here = subjects.Subject(state.band.place, state.place_name, secret=False, kind="topic")
        return ShowAbout(here)
    going_to = _GOING_TO.match(typed)
    if going_to and bare(typed) not in state.topic_ids:  # a known name may begin with such a word
        typed = typed[going_to.end() :]
    named = _place_typed(reader, typed)
    kind = StartAt if _says_where_they_start(reader, bool(named.subject), text) else ReachPlace
    return kind(named.subject, named.name, text or "")


@command(
    names="describe décris",
    section="world",
    summary=N_("Add a place, or say more of one. The party stays where it is."),
    example=N_("describe Ruins: three days to the north"),
    also="décrire",
    label=N_("Add or describe a place"),
)
def describe(reader: Reader) -> DescribePlace:
    """Read `describe Ruins: three days to the north`."""
    reader.expect(lambda: _place_names(reader.state))
    typed, text = subjects.name_and_text(reader)
    named = _place_typed(reader, typed)
    if named.subject is None:
        _check_is_nobody(reader, typed)
    return DescribePlace(named.subject, named.name, text or "")


def _place_typed(reader: Reader, typed: str) -> Mention:
    """The place or topic that is typed so, or else a new place."""
    named = subjects.mention(reader, typed)
    if named.subject is None and " " in named.name:
        # `place Tlacopan at night` is more likely a known place, with text that lacks its colon.
        subjects.check_is_new(reader, typed, _place_names(reader.state))
    return named


def _check_is_nobody(reader: Reader, typed: str) -> None:
    """Refuse `describe itz: tall`, which is meant for Itzili and must make no place."""
    if person := subjects.find(reader, typed, subjects.people(reader.state), creating=True):
        raise Refusal(
            _("{name} is a person, not a place.", name=person.name),
            _("`about {name}: TEXT` adds a fact.", name=person.name),
        )


def _place_names(state: State) -> Iterator[str]:
    return (topic.name for topic in state.topics.values() if topic.is_place)


def _says_where_they_start(reader: Reader, is_known: bool, text: str | None) -> bool:
    """Does this `place` line say where the party starts, and not merely prepare a place?

    Only a public line before the first session can. The first place named does, and so does a known
    one that is named with no text.
    """
    session = reader.state.session
    is_before_play = session.rank == 0 and session.ended  # the first session has rank 1
    if not is_before_play or "secret" in reader.prefixes:
        return False
    if is_known:
        return not text
    return not reader.state.band.place


@command(
    names="about sur",
    section="world",
    summary=N_(
        "A fact about anyone or anything. With no text, all that is known; alone, the index."
    ),
    example=N_("about itz: She owes the headwoman a favour."),
    tried="who what info fact qui fait",
    label=N_("Note a fact"),
)
def about(reader: Reader) -> Understood:
    """Read `about itz: She owes a favour.` With no colon, it asks what is known."""
    reader.expect(lambda: (subject.name for subject in _all_subjects(reader.state)))
    typed, text = subjects.name_and_text(reader)
    if text is None:
        return _question(reader, typed, list(_all_subjects(reader.state)))
    return _new_fact(reader, typed, text)


def _all_subjects(state: State) -> Iterator[subjects.Subject]:
    return chain(subjects.people(state), subjects.topics(state), subjects.quests(state))


def _new_fact(reader: Reader, typed: str, text: str) -> GiveFact:
    """A fact about the person or topic that is typed so, or else about a new topic."""
    state = reader.state
    name = subjects.checked(reader, typed)
    if not text:
        raise reader.wanted(_("some text"))
    core = subjects.core_of(typed)  # `The Ford` gives `ford`, which a candidate's name must hold
    among = chain(subjects.people(state, holding=core), subjects.topics(state, holding=core))
    # Quotes ask for a whole name. So the group Wolves is not taken as short for "Wolves' den".
    wanted = f"«{name}»" if same(name, state.groups) else typed
    if found := subjects.find(reader, wanted, among, creating=True):
        return GiveFact(found.id, found.name, text, is_person=found.kind == "person")
    if character := reader.roster.sheet_of(name):  # in a correction, by the name they have today
        return GiveFact(character.id, character.name, text, is_person=True)
    first_name, *other_names = _BETWEEN_NAMES.split(typed)
    if other_names and reader.roster.knows(first_name):
        raise Refusal(
            _("This line takes one character, not several."), _("Put quotes round a topic's name.")
        )
    return GiveFact(subject=None, name=name, text=text)


def _question(reader: Reader, typed: str, among: list[subjects.Subject]) -> ShowAbout:
    """Read the rest of `about Tlacopan`, `about Tlacopan full` or a bare `about`."""
    names = [subject.name for subject in among]
    *first_words, last_word = typed.split() or [""]
    # A last word `full` asks for everything, unless it is part of a subject's whole name.
    full = bare(last_word) in SPELLINGS["full"] and not same(typed, names)
    if full:
        typed = " ".join(first_words)
    typed = typed.rstrip(" ?")
    if not typed:
        return ShowAbout(subject=None, full=full)
    if found := _asked_about(reader, typed, among):
        return ShowAbout(found, full)
    if known_thing(reader.state, typed):
        hint = _("`inventory` shows who has what.")
        raise Refusal(_("“{typed}” is a thing, with no facts yet.", typed=short(typed)), hint)
    if close := near(typed, names):
        hint = did_you_mean(close)
    else:
        hint = _("`about NAME: TEXT` adds a fact; `log` searches for any word.")
    raise Refusal(_("Nothing is called “{typed}”.", typed=short(subjects.unquoted(typed))), hint)


def _asked_about(
    reader: Reader, typed: str, among: list[subjects.Subject]
) -> subjects.Subject | None:
    """Find the subject that `typed` names.

    People and topics are tried before quests, unless `typed` is the whole name of a quest alone.
    """
    others = [subject for subject in among if subject.kind != "quest"]
    is_a_whole_name = same(typed, (subject.name for subject in among))
    is_anothers_name = same(typed, (subject.name for subject in others))
    names_a_quest = is_a_whole_name and not is_anothers_name
    if not names_a_quest and (found := subjects.find(reader, typed, others, creating=False)):
        return found
    return subjects.find(reader, typed, among, creating=False)


@command(
    names="quest quête quests quêtes",
    section="world",
    summary=N_("Open a quest, advance it or close it. Alone, list them."),
    example=N_("quest Citlali: find the priest's daughter"),
    tried="mission goal objectif",
)
def quest(reader: Reader) -> Understood:
    """Read `quest Citlali: find her`, `quest Citlali done` or `quest Citlali: done`.

    With only a name, it shows that quest. Alone, it lists them all.
    """
    reader.expect(lambda: (quest.name for quest in reader.state.quests.values()))
    typed, text = subjects.name_and_text(reader)
    if not (typed or text):
        return showing(show_quests)
    among = list(subjects.quests(reader.state))
    typed, status = _name_and_status(reader, typed, among)
    if text and not status and says_a_status(text):
        status = _status_named(text.rstrip(" .!"))
        text = ""
    text = verbatim.meant(text or "", says_a_status)  # `quest Salt: "done"` gives the text done
    return _quest_line(reader, among, typed=typed, text=text, status=status)


def _name_and_status(
    reader: Reader, typed: str, quests: list[subjects.Subject]
) -> tuple[str, QuestStatus | None]:
    """Part `Citlali done`, or `done Citlali`, into the quest's name and a status.

    A first word is a status only before a known quest: `quest Open the gate` is all name.
    """
    parts = typed.split()
    if len(parts) < 2 or same(typed, (quest.name for quest in quests)):
        return typed, None
    if status := _status_named(parts[-1]):
        return " ".join(parts[:-1]), status
    status = _status_named(parts[0])
    rest = " ".join(parts[1:])
    if status and subjects.find(reader, rest, quests, creating=False):
        return rest, status
    return typed, None


def _quest_line(
    reader: Reader,
    quests: list[subjects.Subject],
    typed: str,
    text: str,
    status: QuestStatus | None,
) -> MoveQuest | ShowAbout:
    """What those parts of a `quest` line ask for: a new quest, a step in one, or a look at it."""
    name = subjects.checked(reader, typed)
    # `quest Salt open` and `quest Salt: find some` may make a quest. `quest Salt done` closes one
    # that exists, and `quest Salt` only looks at one, unless it is forced.
    is_more_than_a_look = bool(text) or "force" in reader.prefixes
    may_be_a_new_quest = status == "open" or (status is None and is_more_than_a_look)
    found = subjects.find(reader, typed, quests, creating=may_be_a_new_quest)
    if not found:
        subjects.check_is_new(reader, typed, (quest.name for quest in quests))
        return MoveQuest(subject=None, name=name, text=text, status=status)
    if text or status:
        return MoveQuest(found.id, found.name, text, status)
    return ShowAbout(found)


def says_a_status(text: str) -> bool:
    """Is that text only a status? Then it is not text: `quest Salt: done` closes the quest."""
    return _status_named(text.rstrip(" .!")) is not None


def _status_named(word: str) -> QuestStatus | None:
    """The status that this word stands for, in either language, if any."""
    return next((status for status in STATUSES if bare(word) in SPELLINGS[status]), None)

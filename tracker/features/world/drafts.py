"""The fields of `place`, `describe`, `about` and `quest`.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it.

A subject is a person, a quest or a topic, and a place is a kind of topic. A field that is "offered"
is asked for, and may be skipped.

A `Voice` is the campaign's state, with the way to name its characters. `same` finds a name whatever
its case and accents.
"""

from collections.abc import Iterator

from replay.state import State
from tracker.features.world import subjects
from tracker.features.world.grammar import STATUSES, says_a_status
from tracker.features.world.kinds import SubjectName
from tracker.features.world.rules import DescribePlace, GiveFact, MoveQuest, ReachPlace, StartAt
from tracker.features.world.subjects import Subject
from tracker.i18n import _
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, Need, declares, opens
from tracker.language.drafts.kinds import Choice, Switch, Text
from tracker.language.reader import Reader
from tracker.language.verbatim import Verbatim
from tracker.text import same
from tracker.voice import Voice


class _Fact(Text):
    """The text of a fact, without the colon before it.

    The colon is the field's `lead`, so that a line which stops at `about Ana:` asks for the text.
    """

    def read(self, reader: Reader) -> Value:
        return (reader.rest(_("some text")),)

    def write(self, voice: Voice, value: Value) -> str:
        return " ".join(value)


def _topics_and_people(state: State) -> Iterator[Subject]:
    yield from subjects.topics(state)
    yield from subjects.people(state)


def _before_full(reader: Reader) -> str:
    """Take the name in `about Old Ford full`."""
    return subjects.typed_name(reader, until=lambda: reader.sees_keyword("full"))


def _before_a_status(reader: Reader) -> str:
    """Take the name in `quest The salt road done`."""
    return subjects.typed_name(reader, until=lambda: reader.sees_keyword(*STATUSES))


@declares("place")
def place(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Ask only where the party is, since describing a place is for `describe`.

    A description is still shown if the line has one, as when it is being fixed.
    """
    # Between sessions, the line only prepares the place, and nobody moves.
    note = "" if voice.state.session.ended else _("The party moves there.")
    yield Field("name", _("Which place?"), SubjectName(subjects.places), note=note)
    yield Field("text", _("Description"), Text(), need="optional", is_drawn=False)


@declares("describe")
def describe(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("name", _("Which place?"), SubjectName(subjects.places, among=_topics_and_people))
    yield Field("text", _("Description"), Text(), need="offered")


@declares("about")
def about(voice: Voice, draft: Draft) -> Iterator[Field]:
    # `offered` gives the options to show, `among` those that a typed name may stand for, and
    # `takes` reads the name from a line.
    name = SubjectName(offered=_topics_and_people, among=_topics_and_people, takes=_before_full)
    yield Field("name", _("About whom, or what?"), name)
    if not draft.one("text"):
        yield Field("full", _("Show all that is known"), Switch("full"), need="optional")
    note = _("With none, you are shown what is known.")
    yield Field(
        "text",
        _("A new fact"),
        _Fact(after_a_colon=False),
        need="offered",
        lead=":",
        note=note,
        comes_next=Reader.drop_colon,
    )


@declares("quest")
def quest(voice: Voice, draft: Draft) -> Iterator[Field]:
    """A name, a status and a text.

    A new quest must have a text. For a known quest, the text is asked for and may be skipped. Once
    a status is given, it is not asked for.
    """
    name = SubjectName(offered=subjects.quests, among=subjects.quests, takes=_before_a_status)
    yield Field("name", _("Which quest?"), name)
    yield Field("status", _("How it stands"), Choice(("done", "failed", "open")), need="optional")
    known = (each.name for each in voice.state.quests.values())
    need: Need = "offered"
    if draft.one("status"):
        need = "optional"
    elif draft.one("name") and not (draft.force or same(draft.one("name"), known)):
        need = "needed"
    # A text that could be misread as a status, such as "done", is written in quotes.
    yield Field("text", _("Text"), Verbatim(is_misread=says_a_status), need=need)


@opens
def open_place(voice: Voice, request: ReachPlace | StartAt) -> Draft:
    return Draft.of("place", name=request.name, text=request.text)


@opens
def open_description(voice: Voice, request: DescribePlace) -> Draft:
    return Draft.of("describe", name=request.name, text=request.text)


@opens
def open_fact(voice: Voice, request: GiveFact) -> Draft:
    return Draft.of("about", name=request.name, text=request.text)


@opens
def open_quest(voice: Voice, request: MoveQuest) -> Draft:
    return Draft.of("quest", name=request.name, status=request.status, text=request.text)

"""The fields of the commands that only look, such as `status`, `log` and `why`.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, which the screen draws as a form and the prompt asks for in turn.

`crowd` gives the two fields of `all except Ana`. An `unwritten` choice adds no word to the line,
and only decides which fields follow.
"""

from collections.abc import Iterator

from tracker.features.looking.grammar import values_of
from tracker.features.past.grammar import story_name
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, crowd, declares, declares_no_field
from tracker.language.drafts.kinds import (
    Characters,
    Choice,
    Known,
    OneCharacter,
    Switch,
    Text,
    Typed,
)
from tracker.language.vocabulary import vocabulary_of
from tracker.views.panels import STORY_PANELS
from tracker.voice import Voice

# There is nothing to ask for, so the form has no field.
declares_no_field("saved", "quit")


@declares("status")
def status(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields: whose sheets to show; or, while nobody is named, whether to show it all."""
    if draft.every("who"):
        yield from crowd(draft, _("Whose sheets?"))
        return
    yield Field("who", _("Whose sheets?"), Characters(), need="optional")
    yield Field("full", _("In full"), Switch("full"), need="optional")


@declares("sheet")
def sheet(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("who", _("Who?"), OneCharacter())


@declares("at")
def at(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the field for an entry's number, offering those that opened this session and scene."""
    openings = sorted({voice.state.session.entry, voice.state.scene.entry})
    entry = Typed(
        shown_as=N_("N"),
        takes=story_name,
        usual=lambda: [str(each) for each in openings if each > 0],  # leaves out any not yet opened
    )
    yield Field("entry", _("Which entry? `log` shows the numbers."), entry)


@declares("log")
def log(voice: Voice, draft: Draft) -> Iterator[Field]:
    sought = Text(after_a_colon=False, shown_as=N_("WORDS"))
    yield Field("words", _("Words to look for"), sought, need="optional")


@declares("why")
def why(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields: a value that the party shares, or a character and one of their values."""
    labels = {"sheet": _("A value on a sheet"), "story": _("A supply or a clock")}
    ways = Choice(list(labels), labels, unwritten=list(labels), branches=True)
    yield Field("way", _("Of what?"), ways, default=("sheet",))
    if draft.one("way") == "story":
        shared = Known(_shared_values(voice))
        yield Field("value", _("Which value?"), shared, placeholder=_("SUPPLY|CLOCK"))
    else:
        yield Field("who", _("Who?"), OneCharacter())
        own = Known(names_on_a_sheet(voice, draft.one("who")), values_of(voice.state))
        yield Field("value", _("Which value?"), own, placeholder=_("FIELD"))
    yield Field("all", _("Back to the beginning"), Switch("all"), need="optional")


def _shared_values(voice: Voice) -> list[str]:
    """List what `why` can explain that is on no sheet: supplies, clocks and the like."""
    names = [voice.supply(thing) for thing in voice.state.band.stock]
    for panel in STORY_PANELS:
        if panel.changed_by:  # `why` can explain only a panel that lists the events which change it
            names += (item.key for item in panel.items(voice))
    return names


def names_on_a_sheet(voice: Voice, name: str) -> list[str]:
    """List the conditions, traits, domains of lore and things of the character of that name."""
    for character in voice.state.characters.values():
        if character.name == name:
            conditions = [condition.name for condition in character.conditions]
            things = [voice.supply(thing) for thing in character.items]
            return [*conditions, *character.traits, *character.lore, *things]
    return []


@declares("help")
def help_(voice: Voice, draft: Draft) -> Iterator[Field]:
    def topics() -> list[str]:
        commands = vocabulary_of(voice.state.ruleset).offered(voice.state)
        return [voice.spelled("all"), *(command.spelled for command in commands)]

    topic = Typed(shown_as=N_("all|WORDS"), takes=lambda reader: reader.rest(), usual=topics)
    yield Field("topic", _("On what?"), topic, need="optional")


@declares("notices")
def notices(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("none", _("Dismiss them"), Switch("none"), need="optional")

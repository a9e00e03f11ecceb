"""The fields of `session`, `scene`, `end`, `note`, `rule` and `lang`.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it. A pace is how often a
gauge, such as hunger, moves.

An "offered" field is asked for but may be skipped; an "optional" one is not asked for. A field's
`lead` is what the line has before it.
"""

from collections.abc import Iterator

from attrs import frozen

from tracker import words
from tracker.features.frame import grammar
from tracker.features.frame.rules import (
    ChangeRule,
    EndSession,
    Note,
    PlayerNote,
    StartScene,
    StartSession,
)
from tracker.features.frame.settings import CHOICES, settings_of
from tracker.features.frame.wording import signed
from tracker.features.travel.rules import SetPace
from tracker.i18n import LANGUAGES, N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, but, called, declares, declares_no_field, opens
from tracker.language.drafts.kinds import (
    LENGTH,
    Characters,
    Choice,
    OneCharacter,
    Text,
    Typed,
)
from tracker.language.reader import Reader
from tracker.language.verbatim import Verbatim
from tracker.voice import Voice

_HIGHEST_SESSION_NUMBER = 9_999


@frozen
class _NoteText(Verbatim):
    """The text of the GM's note.

    If it looks like a signed quotation, it is written after a colon, so that it is not read back as
    that player's own note.
    """

    def write(self, voice: Voice, value: Value) -> str:
        written = super().write(voice, value)
        return f": {written}" if grammar.SIGNED.fullmatch(written) else written


@frozen
class _SignedText(Text):
    """The text of a player's note, which is written with its signature: “We ran.” — Ana"""

    author: str = ""

    def write(self, voice: Voice, value: Value) -> str:
        return signed(" ".join(value), self.author)


@frozen
class _Author(OneCharacter):
    """Who wrote a note. It adds nothing to the line, since `_SignedText` writes the name."""

    def write(self, voice: Voice, value: Value) -> str:
        return ""


@frozen
class _Setting(Choice):
    """One of a setting's values, of which some may be numbers."""

    setting: str = ""

    def read(self, reader: Reader) -> Value:
        return (str(grammar.choice(reader, CHOICES[self.setting])),)


def _paces() -> list[str]:
    return [*LENGTH.usual(), spelled("off"), spelled("default")]


_PACE = Typed(shown_as=N_("TIME"), takes=grammar.period, usual=_paces)

# There is nothing to ask for, so the form has no field.
declares_no_field("end")


@declares("session")
def session(voice: Voice, draft: Draft) -> Iterator[Field]:
    """A number and a title. With no number, a title that seems to begin with one is quoted."""
    number = Typed(
        shown_as=N_("N"),
        takes=lambda reader: reader.number(_("a session's number"), 0, _HIGHEST_SESSION_NUMBER),
    )
    yield Field("number", _("Its number, if not the next"), number, need="optional")
    title: Text = Verbatim(after_a_colon=False, is_misread=grammar.looks_numbered)
    if draft.one("number"):
        title = Text()
    yield Field("title", _("Its title?"), title, need="offered", placeholder=f": {_('TITLE')}")


@declares("scene")
def scene(voice: Voice, draft: Draft) -> Iterator[Field]:
    title = Verbatim(after_a_colon=False, shown_as=N_("TITLE"))
    yield Field("title", _("Its title?"), title, need="offered")


@declares("note")
def note(voice: Voice, draft: Draft) -> Iterator[Field]:
    """The note's text and, only for one that came from a player's phone, its author."""
    text: Text = _NoteText(after_a_colon=False)
    if author := draft.one("author"):
        text = _SignedText(after_a_colon=False, author=author)
    yield Field("text", _("What happens?"), text)
    if "author" in draft.values:
        yield Field("author", _("Written by"), _Author(lambda each: each.player), need="optional")


@declares("rule")
def rule(voice: Voice, draft: Draft) -> Iterator[Field]:
    """A setting, then its value: one of a list, a length of time, or a gauge's pace."""
    settings = Choice(settings_of(voice.state))
    yield Field("setting", _("Which setting?"), settings, placeholder=_("NAME"))
    setting = draft.one("setting")
    is_a_gauge = any(gauge.key == setting for gauge in voice.state.ruleset.gauges)
    if setting in CHOICES:
        values = _Setting([str(value) for value in CHOICES[setting]], setting=setting)
        yield Field("value", _("Set it to"), values)
    elif setting and not is_a_gauge:
        yield Field("value", _("How long"), LENGTH)
    else:  # a gauge, or no setting is chosen yet
        yield from _pace_fields(voice, draft)


def _pace_fields(voice: Voice, draft: Draft) -> Iterator[Field]:
    """A gauge's pace, which may be for only some of those who have gauges."""
    yield Field("value", _("Set it to"), _PACE, placeholder=_("VALUE"))
    travellers = {character.id for character in voice.state.fed}  # the party and its followers
    some = Characters(lambda character: character.id in travellers)
    yield Field("who", _("Only for"), some, need="optional", lead=_("for"))
    if who := draft.every("who"):
        yield but(who)  # the field for `except Ana`


@declares("lang")
def lang(voice: Voice, draft: Draft) -> Iterator[Field]:
    names = {"en": "English", "fr": "Français"}
    yield Field("language", _("Language"), Choice(list(LANGUAGES), names))


@opens
def open_session(voice: Voice, request: StartSession) -> Draft:
    return Draft.of("session", number=request.number, title=request.title)


@opens
def open_scene(voice: Voice, request: StartScene) -> Draft:
    return Draft.of("scene", title=request.title)


@opens
def open_end(voice: Voice, request: EndSession) -> Draft:
    return Draft("end")


@opens
def open_note(voice: Voice, request: Note) -> Draft:
    return Draft.of("note", text=request.text)


@opens
def open_a_players_note(voice: Voice, request: PlayerNote) -> Draft:
    return Draft.of("note", text=request.text, author=voice.state.characters[request.who].name)


@opens
def open_rule(voice: Voice, request: ChangeRule) -> Draft:
    if request.rule == "lang":
        return Draft.of("lang", language=request.value)
    value = request.value if request.rule in CHOICES else _written_pace(request.value)
    return Draft.of("rule", setting=request.rule, value=value)


@opens
def open_pace(voice: Voice, request: SetPace) -> Draft:
    pace = _written_pace(request.period or "default")
    # `called` gives the values of the fields `who` and `but`.
    return Draft.of("rule", setting=request.gauge, value=pace, **called(voice, request.who))


def _written_pace(period: int | str) -> str:
    """A number of minutes, or the word `off` or `default`, as it is typed."""
    return words.duration(period) if isinstance(period, int) else spelled(period)

"""Commands for the frame around play."""

import re

from attrs import frozen

from tracker.features.frame.rules import (
    CHOICES,
    ChangeRule,
    EndSession,
    Note,
    StartScene,
    StartSession,
    settings_of,
)
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import times
from tracker.language.actions import Look, Understood
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import numbered_title

_MEANT_AS_SECRET = re.compile(r"(?i:[(\[]secr[eè]te?[)\]]|secr[eè]te?\s?:)|secr[eè]te?\s+[A-ZÀ-Ý]")
_OF_THE_SESSION = re.compile(r"(?:(?:of|de)\s+)?(?:(?:the|la)\s+)?(?:session|s[ée]ance)\b", re.I)

keywords(
    scene="scène", session="séance", survival="survie", penalties="malus", healing="guérison",
    sleep="sommeil dort nuit", effort="effort", mental="mental mentale mentaux", lang="langue",
    on="oui", off="non", sum="somme", worst="pire", points="points", both="mixte",
    en="en anglais english", fr="fr français french",
)  # fmt: skip


@frozen
class ShowRules(Look):
    pass


@command(
    "session séance", "frame", N_("session [TITLE]"), N_("Start a session."),
    N_("session Into the jungle"),
)  # fmt: skip
def session(reader: Reader) -> StartSession:
    """A title may begin with the number that the session has anyway."""
    title = reader.rest()
    number, rest = numbered_title(title)
    return StartSession(rest if number == reader.state.session.number + 1 else title)


@command(
    "scene scène", "frame", N_("scene [TITLE]"),
    N_("Start a scene. Efforts are renewed, and advantages end."), N_("scene The ford"),
)  # fmt: skip
def scene(reader: Reader) -> StartScene:
    return StartScene(reader.rest())


@command("end fin", "frame", N_("end"), N_("End the session, and keep a backup beside the file."))
def end(reader: Reader) -> EndSession:
    reader.takes(_OF_THE_SESSION)
    return EndSession()


@command(
    "note note", "frame", N_("note TEXT"), N_("Write down what happens. It goes into the recap."),
    N_("note The rope bridge gives way."),
)  # fmt: skip
def note(reader: Reader) -> Note:
    if reader.prefixes == [] and _MEANT_AS_SECRET.match(reader.text, reader.at):
        raise Refusal(
            _("The players would read this note."),
            _("`secret note …` keeps it from them."),
            forceable=True,
        )
    return Note(reader.rest(_("some text")))


@command(
    "rule règle", "frame", N_("rule [NAME VALUE]"),
    N_("Change a setting from now on. Alone, list the settings."), N_("rule hunger 6h"),
)  # fmt: skip
def rule(reader: Reader) -> Understood:
    settings = settings_of(reader.state)
    if not reader.sees_keyword(*settings) and reader.done:
        return ShowRules()
    if not reader.sees_keyword(*settings) and reader.sees_keyword(*CHOICES):
        message = _("{game} has no `{word}`.", game=reader.state.ruleset.title, word=reader.peek())
        raise Refusal(message, _("`rule` alone lists the settings."))
    name = reader.one_of(*settings)
    if name in CHOICES:
        return ChangeRule(name, reader.one_of(*CHOICES[name]))
    return ChangeRule(name, times.length(reader, shortest=1))

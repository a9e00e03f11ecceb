"""Commands for the frame around play, and the two prefixes."""

import re

import attrs

from tracker.commands import actions, times
from tracker.commands.dispatch import read_line
from tracker.commands.reader import Reader
from tracker.commands.registry import command
from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.frame import CHOICES, settings_of
from tracker.text import numbered_title

_MEANT_AS_SECRET = re.compile(r"(?i:[(\[]secr[eè]te?[)\]]|secr[eè]te?\s?:)|secr[eè]te?\s+[A-ZÀ-Ý]")
_OF_THE_SESSION = re.compile(r"(?:(?:of|de)\s+)?(?:(?:the|la)\s+)?(?:session|s[ée]ance)\b", re.I)


@command(
    "session séance", "frame", N_("session [TITLE]"), N_("Start a session."),
    N_("session Into the jungle"),
)  # fmt: skip
def session(reader: Reader) -> r.StartSession:
    """A title may begin with the number that the session has anyway."""
    title = reader.rest()
    number, rest = numbered_title(title)
    return r.StartSession(rest if number == reader.state.session.number + 1 else title)


@command(
    "scene scène", "frame", N_("scene [TITLE]"),
    N_("Start a scene. Efforts are renewed, and advantages end."), N_("scene The ford"),
)  # fmt: skip
def scene(reader: Reader) -> r.StartScene:
    return r.StartScene(reader.rest())


@command("end fin", "frame", N_("end"), N_("End the session, and keep a backup beside the file."))
def end(reader: Reader) -> r.EndSession:
    reader.takes(_OF_THE_SESSION)
    return r.EndSession()


@command(
    "note note", "frame", N_("note TEXT"), N_("Write down what happens. It goes into the recap."),
    N_("note The rope bridge gives way."),
)  # fmt: skip
def note(reader: Reader) -> r.Note:
    if reader.prefixes == [] and _MEANT_AS_SECRET.match(reader.text, reader.at):
        raise Refusal(
            _("The players would read this note."),
            _("`secret note …` keeps it from them."),
            forceable=True,
        )
    return r.Note(reader.rest(_("some text")))


@command(
    "rule règle", "frame", N_("rule [NAME VALUE]"),
    N_("Change a setting from now on. Alone, list the settings."), N_("rule thirst 6h"),
)  # fmt: skip
def rule(reader: Reader) -> actions.Understood:
    settings = settings_of(reader.state)
    if not reader.sees_keyword(*settings) and reader.done:
        return actions.ShowRules()
    if not reader.sees_keyword(*settings) and reader.sees_keyword(*CHOICES):
        message = _("{game} has no `{word}`.", game=reader.profile.title, word=reader.peek())
        raise Refusal(message, _("`rule` alone lists the settings."))
    name = reader.one_of(*settings)
    if name in CHOICES:
        return r.ChangeRule(name, reader.one_of(*CHOICES[name]))
    return r.ChangeRule(name, times.length(reader, shortest=1))


@command(
    "secret secret", "frame", N_("secret LINE"),
    N_("Keep a note, a roll, an NPC, a wound or a condition from the players."),
    N_("secret note The guide works for the cult."),
)  # fmt: skip
def secret(reader: Reader) -> actions.Understood:
    return _prefixed(reader, "secret")


@command(
    "force force", "frame", N_("force LINE"),
    N_("Override a rule. The log says that you did."), N_("force set itz Pistage 1"),
)  # fmt: skip
def force(reader: Reader) -> actions.Understood:
    return _prefixed(reader, "force")


def _prefixed(reader: Reader, prefix: str) -> actions.Understood:
    """Before `fix`, `insert` or `odds`, a prefix belongs to the line that they hold."""
    if prefix in reader.prefixes:
        raise reader.refuse(_("Once is enough for `{prefix}`.", prefix=prefix))
    reader.prefixes.append(prefix)
    line = read_line(reader)
    if isinstance(line, r.Request):
        return attrs.evolve(
            line, force="force" in reader.prefixes, secret="secret" in reader.prefixes
        )
    if isinstance(line, (actions.Rewrite, actions.ShowOdds)):
        return attrs.evolve(line, line=f"{prefix} {line.line}")
    raise Refusal(
        _("`{prefix}` goes only before a line of play.", prefix=prefix),
        _("Type the line without it."),
    )

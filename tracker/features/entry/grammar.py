"""The two prefixes, `secret` and `force`, which go before another line.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `is_listed=False` is for one that has its own place on the screen.
"""

import attrs

from tracker.engine.request import Request
from tracker.i18n import N_, _
from tracker.language.actions import HoldsALine, Understood
from tracker.language.dispatch import read_line
from tracker.language.drafts.writing import prefixes_of
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


@command(
    names="secret secret",
    section="frame",
    summary=N_("Keep a note, a roll, an NPC, a wound or a condition from the players."),
    example=N_("secret note The guide works for the cult."),
    ends_with="line",
    is_listed=False,
)
def secret(reader: Reader) -> Understood:
    return _prefixed(reader, "secret")


@command(
    names="force force",
    section="frame",
    summary=N_("Override a rule. The log says that you did."),
    example=N_("force set itz Pistage 1"),
    ends_with="line",
    is_listed=False,
    infinitive="Forcer",
)
def force(reader: Reader) -> Understood:
    return _prefixed(reader, "force")


def _prefixed(reader: Reader, prefix: str) -> Understood:
    """Read the line after that prefix, and return it marked as secret or as forced.

    Before `fix`, `insert` or `odds`, the prefix belongs to the line that they hold.
    """
    if prefix in reader.prefixes:
        raise reader.refuse(_("Once is enough for `{prefix}`.", prefix=prefix))
    reader.prefixes.append(prefix)
    line = read_line(reader)
    if isinstance(line, Request):
        return attrs.evolve(
            line, force="force" in reader.prefixes, secret="secret" in reader.prefixes
        )
    if isinstance(line, HoldsALine):
        if prefix in prefixes_of(line.line):
            return line
        return attrs.evolve(line, line=f"{prefix} {line.line}")
    raise Refusal(
        _("`{prefix}` goes only before a line of play.", prefix=prefix),
        _("Type the line without it."),
    )


def not_a_line_of_play() -> Refusal:
    """The refusal of a line that can't be part of a cue, which is several lines played as one."""
    return Refusal(
        _("A cue holds only lines of play: no look, correction, import or other cue."),
        _("Type that line when the time comes."),
    )

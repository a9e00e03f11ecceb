"""The fields of the commands that ask for a recap.

The GM's screen draws a command's fields as a form, and `help` lists them. `@declares` names the
command whose fields a function yields. A field has a key, a label and a kind: `Typed` is typed in,
`Switch` is a keyword that is there or not, and `Choice` is one of a few keywords.
"""

from collections.abc import Iterator

from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, declares_no_field
from tracker.language.drafts.kinds import Choice, Switch, Typed
from tracker.language.reader import Reader
from tracker.recap.commands.grammar import FORMATS
from tracker.voice import Voice

declares_no_field("previously")


@declares("recap")
def recap(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `recap 3 full gm html`, all of which are optional."""
    latest = voice.state.session

    def read_session(reader: Reader) -> str | int:
        return reader.keyword("all") or reader.number(_("a session's number"))

    def suggestions() -> list[str]:
        has_a_session = latest.rank > 0
        return [str(latest.number), spelled("all")] if has_a_session else []

    session = Typed(shown_as=N_("N|all"), takes=read_session, usual=suggestions)
    yield Field("session", _("Which session, if not the latest?"), session, need="optional")
    yield Field("full", _("In full"), Switch("full"), need="optional")
    yield Field("gm", _("With your secrets"), Switch("gm"), need="optional")
    formats = Choice(FORMATS, labels={"html": "HTML"})
    yield Field(
        "format", _("Write it to a file"), formats, need="optional", placeholder=_("FORMAT")
    )

"""Asking for a recap."""

from attrs import frozen

from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language.actions import Look
from tracker.language.reader import Reader
from tracker.language.registry import command

keywords(gm="mj", full="complet")


@frozen
class ShowRecap(Look):
    session: int | str | None
    full: bool
    gm: bool


@frozen
class Previously(Look):
    pass


@command(
    "recap récap", "looking", N_("recap [N|all] [full] [gm]"),
    N_("The story of the latest session, or of another, as the players know it."), N_("recap full"),
)  # fmt: skip
def recap(reader: Reader) -> ShowRecap:
    session: int | str | None = None
    options = set()
    while True:
        if option := reader.keyword("all", "full", "gm"):
            options.add(option)
        elif reader.at_number:
            session = reader.number(_("a session's number"))
        else:
            return ShowRecap(
                "all" if "all" in options else session, "full" in options, "gm" in options
            )


@command(
    "previously précédemment", "looking", N_("previously"),
    N_("A few lines to read aloud when a session opens."), ends_with="nothing",
)  # fmt: skip
def previously(reader: Reader) -> Previously:
    return Previously()

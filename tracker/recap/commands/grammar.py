"""Reading the typed lines `recap` and `previously`.

Each is read into a `Look`: a request that shows something, and changes nothing in the campaign.

`@command` registers the function that reads a line. Its `names` are the English and the French one,
and its `section` is where `help` lists it.
"""

from attrs import frozen

from tracker.i18n import N_, _
from tracker.language.actions import Look, showing
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.recap.commands.wording import ShowRecap, show_previously
from tracker.refusal import Refusal

FORMATS = ("html", "markdown", "text", "discord", "partylog", "obsidian")


@frozen
class SaveRecap(Look):
    """A recap that is to be written to a file."""

    recap: ShowRecap
    form: str  # one of FORMATS


@command(
    names="recap récap",
    section="looking",
    summary=N_(
        "The story of the latest session, or of another, as the players know it. With html, "
        "markdown, text, discord, partylog or obsidian, it is written to a file."
    ),
    example=N_("recap html"),
    also="résumé",  # another spelling
    # Words that people try for it, which get a hint and are not run.
    tried="export exporte exporter send envoyer envoie summary",
    is_listed=False,  # the screen has a place of its own for it
)
def recap(reader: Reader) -> Look:
    """Read `recap`, with any of its options in any order: `recap 3 full gm html`."""
    session: int | None = None
    switches = set()
    form = None
    while True:
        if switch := reader.keyword("all", "full", "gm"):
            switches.add(switch)
        elif reader.at_number and session is None:
            session = reader.number(_("a session's number"))
        elif form is None and (typed_form := reader.keyword(*FORMATS)):
            form = typed_form
        else:
            break
    if reader.bare_word == "pdf":
        raise Refusal(
            _("Veillée writes no PDF."), _("`recap html` writes a page: open it, and print it.")
        )

    shown = ShowRecap(
        session="all" if "all" in switches else session,
        full="full" in switches,
        gm="gm" in switches,
    )
    return SaveRecap(shown, form) if form else shown


@command(
    names="previously précédemment",
    section="looking",
    summary=N_("A few lines to read aloud when a session opens."),
    tried="etions where last previous derniere",
    ends_with="nothing",
)
def previously(reader: Reader) -> Look:
    return showing(show_previously)

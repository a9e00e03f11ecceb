"""Carrying out `recap html` and the like: writing a recap to a file beside the campaign."""

from replay.spelling import bare
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.recap.commands.grammar import SaveRecap
from tracker.refusal import Refusal
from tracker.views.wording import looks

# How each format's file name ends. Any other format is a folder, which ends in the format's name.
_ENDINGS = {"markdown": ".md", "text": ".txt", "html": ".html", "partylog": "-partylog.md"}
# File permissions: to read and write.
_FOR_THE_OWNER = 0o600
_FOR_ANYONE = 0o666


@looks
def save_recap(campaign: Campaign, action: SaveRecap) -> list[str]:
    """Write the recap. Returns lines that say where it went, and whether it holds secrets.

    `@looks` registers this as what carries out a `SaveRecap`.
    """
    # Imported only now, so that other commands start without them.
    from tracker.recap import export
    from tracker.recap.build import build_recap

    form = action.form
    gm = action.recap.gm
    is_always_whole = form == "obsidian"
    session = "all" if is_always_whole else action.recap.session
    recap = build_recap(campaign, session, export.options_for(form, gm, action.recap.full))

    campaign_file = campaign.path.absolute()
    name = recap_name(campaign, session, gm, is_of_all=is_always_whole)
    output = campaign_file.with_name(name + _ENDINGS.get(form, f"-{form}"))
    # Secrets stay as private as the campaign's own file.
    mode = (campaign_file.stat().st_mode | _FOR_THE_OWNER) if gm else _FOR_ANYONE
    try:
        said = export.save(recap, form, output, mode, overwrite=False)
    except Refusal as refusal:  # its own advice names `--overwrite`, which only the shell has
        raise Refusal(refusal.message, _("Rename or move it, then try again.")) from None

    if gm:
        return [*said, _("It holds your secrets.")]
    return [*said, _("It holds no secret: send it to the players.")]


def recap_name(
    campaign: Campaign, session: int | str | None, gm: bool, is_of_all: bool = False
) -> str:
    """Name a recap's file, less its ending: "jungle-session-3", or "jungle-all-GM".

    With `gm`, the recap holds the secrets, and its name says so lest it be sent by mistake.
    `is_of_all` is for a format that always holds every session, whose name need not say so.
    """
    if is_of_all:
        which = ""
    elif session == "all":
        which = spelled("all")
    else:
        number = session or campaign.state.session.number
        which = f"{spelled('session')}-{number}"
    audience = spelled("gm").upper() if gm else ""
    parts = [campaign.path.stem, bare(which), audience]
    return "-".join(part for part in parts if part)

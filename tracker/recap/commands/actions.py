"""Writing a recap beside the campaign."""

from replay.spelling import bare
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.recap.commands.grammar import SaveRecap
from tracker.refusal import Refusal
from tracker.views.wording import looks

_ENDINGS = {"markdown": ".md", "text": ".txt", "html": ".html", "partylog": "-partylog.md"}


@looks
def save_recap(campaign: Campaign, action: SaveRecap) -> list[str]:
    from tracker.recap import export
    from tracker.recap.build import build_recap

    form, shown, path = action.form, action.recap, campaign.path.absolute()
    session = "all" if form == "obsidian" else shown.session
    built = build_recap(campaign, session, export.options_for(form, shown.gm, shown.full))
    name = recap_name(campaign, session, shown.gm, is_of_all=form == "obsidian")
    output = path.with_name(name + _ENDINGS.get(form, f"-{form}"))
    mode = (
        path.stat().st_mode | 0o600 if shown.gm else 0o666
    )  # secrets stay as private as the campaign
    try:
        said = export.save(built, form, output, mode, overwrite=False)
    except Refusal as refusal:
        raise Refusal(refusal.message, _("Rename or move it, then try again.")) from None
    return [
        *said,
        _("It holds your secrets.")
        if shown.gm
        else _("It holds no secret: send it to the players."),
    ]


def recap_name(
    campaign: Campaign, session: int | str | None, gm: bool, is_of_all: bool = False
) -> str:
    """The GM's copy has a name of its own, so that it is never sent by mistake."""
    number = session or campaign.state.session.number
    which = spelled("all") if session == "all" else f"{spelled('session')}-{number}"
    parts = [campaign.path.stem, "" if is_of_all else bare(which), spelled("gm").upper() * gm]
    return "-".join(filter(None, parts))

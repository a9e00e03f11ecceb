"""Starting the GM's screen beside a prompt."""

import sys

from tracker.engine.campaign.campaign import Campaign
from tracker.gm_screen.commands.grammar import OpenScreen
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.views.lines import QUIET, Line
from tracker.views.terminal import is_terminal
from tracker.views.wording import looks


@looks
def open_screen(campaign: Campaign, action: OpenScreen) -> list[Line | str]:
    from tracker.gm_screen import serving

    if campaign.is_writing or not is_terminal(sys.stdin):
        raise Refusal(_("A script can't open the screen."), _("`veillee screen` does."))
    link = serving.start_beside_a_prompt(campaign.path, action.lan)
    serving.open_in_browser(link)
    return [*serving.invitation(link, action.lan), Line(_("It closes with this prompt."), QUIET)]

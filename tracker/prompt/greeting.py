"""What the prompt says when it opens."""

from collections.abc import Iterator

from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.recap.previously import previously
from tracker.text import clean
from tracker.views.answer import answer
from tracker.views.lines import HEADING, QUIET, Line


def greeting(campaign: Campaign) -> Iterator[Line]:
    """Name the campaign, recall where the story stands, and repeat its last line and answer."""
    state = campaign.state
    story = campaign.story
    title = _(
        "{name}, playing {game}. Every line is saved as you type it.",
        name=clean(campaign.path.stem),
        game=state.ruleset.title,
    )
    yield Line(title, HEADING)
    yield Line(_("`help` shows what to type. Ctrl-D leaves."), QUIET)
    has_a_session = state.session.rank > 0
    if has_a_session:
        yield from map(Line, previously(campaign))
    if story.length:
        last = story.entry_at(story.length)
        yield Line(_("Last entry: {line}", line=last.text), QUIET)
        yield from answer(campaign, last).printed()

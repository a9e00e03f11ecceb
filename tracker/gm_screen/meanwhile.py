"""What was written between the moment a page was drawn and the moment its GM acted on it.

Another tab, a prompt or a player's phone may write meanwhile. An operation is one line in the log,
and `seen` is the id of the last one that the page showed.
"""

from tracker.door.answers import Question
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Logged, as_typed
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import to_ask, with_defaults
from tracker.language.reader import short
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal, Suggestion
from tracker.text import search_words
from tracker.views.lines import ALERT, Line, Shown

SHOWN = 6  # the most new lines that the question lists
_MOST_COMPARED = 100  # new lines
_ON_THE_LATEST = ("undo", "redo")  # commands that act on the latest line, whichever that now is


def check_names(campaign: Campaign, seen: int, line: str) -> None:
    """Refuse a line that names a character who was renamed or removed since the page was drawn."""
    if not 0 < seen < campaign.last.id:
        return
    last_link_seen = campaign.log.link(campaign.log.operation(seen).tip)
    state_seen = campaign.story.up_to(last_link_seen).end.state
    cast = campaign.state.characters
    typed = f" {' '.join(search_words(line))} "  # with spaces, so that only whole words match
    for old in state_seen.characters.values():
        is_named = f" {' '.join(search_words(old.name))} " in typed
        if is_named and (old.id not in cast or cast[old.id].name != old.name):
            raise Refusal(
                _(
                    "{name} has just been renamed or removed, so nothing was changed.",
                    name=old.name,
                ),
                _("Look at the page, then try again."),
            )


def worth_a_question(
    campaign: Campaign, seen: int, line: str, tapped: Draft | None
) -> Question | None:
    """Return a question that confirms the line, if what came meanwhile puts it in doubt.

    It may repeat what someone else has just done, or act on something that the GM has not seen.
    `tapped` is the draft of the button that gave the line, or None if the line was typed.
    """
    vocabulary = vocabulary_of(campaign.state.ruleset)
    since = _operations_since(campaign, seen)
    command = vocabulary.command_of(line)
    if not since or (command and command.section == "looking"):
        return None
    if tapped and to_ask(campaign.voice, with_defaults(campaign.voice, tapped)):
        return None  # the tap only opens a form, which shows the present state
    acts_on_the_latest = command and command.name in _ON_THE_LATEST
    # After an undo or a correction, the button may belong to a story that is no longer in force.
    is_a_stale_tap = tapped and any(each.kind != "play" for each in since)
    may_be_a_repeat = any(vocabulary.command_of(each.line) is command for each in since)
    if not (acts_on_the_latest or is_a_stale_tap or may_be_a_repeat):
        return None
    shown: list[Shown] = [Line(_("This has just come from elsewhere:"), ALERT), *_listed(since)]
    asked = _("Still play `{line}`? (y/n)", line=short(line))
    again = (Suggestion(line, line),)
    return Question("which", asked, line, shown, campaign.last.id, suggestions=again)


def _operations_since(campaign: Campaign, seen: int) -> list[Logged]:
    return campaign.lines_after(max(seen, campaign.last.id - _MOST_COMPARED))


def _listed(operations: list[Logged]) -> list[Line]:
    return [Line(f"  {as_typed(each)}") for each in operations[-SHOWN:]]

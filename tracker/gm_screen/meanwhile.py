"""What was written between the moment a page was drawn and the moment its GM acted on it."""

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

SHOWN = 6
_ON_THE_LATEST = ("undo", "redo")


def check_names(campaign: Campaign, seen: int, line: str) -> None:
    """A name in the line must still be that of the character whom the page showed."""
    if not 0 < seen < campaign.last.id:
        return
    then = campaign.story.up_to(campaign.log.link(campaign.log.operation(seen).tip)).end.state
    typed, cast = f" {' '.join(search_words(line))} ", campaign.state.characters
    for old in then.characters.values():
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
    """If the line may double what came meanwhile, or act on something that the GM has not seen."""
    vocabulary = vocabulary_of(campaign.state.ruleset)
    since = _since(campaign, seen)
    command = vocabulary.command_of(line)
    if not since or (command and command.section == "looking"):
        return None
    if tapped and to_ask(campaign.voice, with_defaults(campaign.voice, tapped)):
        return None  # it only opens a card, which shows the present
    is_doubtful = (command and command.name in _ON_THE_LATEST) or any(
        (tapped and each.kind != "play") or vocabulary.command_of(each.line) is command
        for each in since
    )
    if not is_doubtful:
        return None
    shown: list[Shown] = [Line(_("This has just come from elsewhere:"), ALERT), *_listed(since)]
    asked = _("Still play `{line}`? (y/n)", line=short(line))
    again = (Suggestion(line, line),)
    return Question("which", asked, line, shown, campaign.last.id, suggestions=again)


def _since(campaign: Campaign, seen: int) -> list[Logged]:
    return campaign.lines_after(max(seen, campaign.last.id - 100))


def _listed(operations: list[Logged]) -> list[Line]:
    return [Line(f"  {as_typed(each)}") for each in operations[-SHOWN:]]

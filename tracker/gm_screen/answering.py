"""An answer or a question, as the page shows it above the box where lines are typed.

An operation is one row of the campaign's log. A card is the form for one command. A holder is a
`fix 3`, `insert 4` or `prep ambush:` that another line goes inside. `part` renders a template.
"""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

from events.ids import EntryId
from tracker import words
from tracker.door import marking
from tracker.door.answers import Answer, Done, Question, Refused
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Logged
from tracker.gm_screen.card import card
from tracker.gm_screen.card_titles import effect_of, entry_in_words, where_it_goes
from tracker.gm_screen.desk import Desk
from tracker.gm_screen.drawing import part
from tracker.gm_screen.icons import ICONS
from tracker.gm_screen.wire import WIRE
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import command_of
from tracker.language.drafts.reading import read_draft
from tracker.refusal import Refusal
from tracker.views.lines import BAD, HEADING, NOTICE, EntryAnswer, Line, Shown
from tracker.views.screen import refusal_lines

_FOR_THE_KEYBOARD = re.compile(r"\s*\((?:y|o)/n\)$")  # the "(y/n)" that ends a question


def answered(desk: Desk, answer: Answer, before: int, just_tapped: str = "") -> dict[str, Any]:
    """Return what the page needs to show an answer, less what its log of entries already shows.

    `before` is the id of the operation that was the latest when the line came. `just_tapped` names
    the field of a card that the GM has just tapped, if any.
    """
    # An operation that has an author came from a player's phone, and not from this line.
    stored = [each for each in desk.campaign.lines_after(before) if each.author is None]
    reply: dict[str, Any] = {
        "stored": [each.line for each in stored],
        "inserted": [each.entry for each in stored if each.kind == "insert"],
        "is_played": any(each.kind == "play" for each in stored),
        "is_written": any(each.kind in ("play", "fix", "insert") for each in stored),
    }
    if isinstance(answer, Refused):
        markup = _markup(_why_refused(answer), forced=_forced_draft(answer))
        return reply | {"refused": True, "line": answer.line, "shown": markup}
    reply["shown"] = _markup(_still_to_show(answer, stored))
    reply["sets_aside"] = answer.sets_aside
    if isinstance(answer, Question):
        reply |= asked(desk, answer, just_tapped)
    return reply


def _markup(shown: list[Shown], forced: Draft | None = None) -> str:
    return part("answer", shown=shown, forced=forced, is_refusal=_has_a_refusal(shown)).strip()


def _still_to_show(answer: Done | Question, stored: list[Logged]) -> list[Shown]:
    """What an answer says, less what the log shows of the operations that were `stored`."""
    played = {each.entry for each in stored if each.kind == "play" and each.entry}
    lines = [each.line for each in stored]
    if isinstance(answer, Done) and answer.line:  # taps wrote it, so the GM has no use for it
        lines.append(answer.line)
    shown = _not_in_the_log(answer.shown, played, lines)
    # The heading of a preview says this already.
    said_already = Line(_("Nothing is changed yet. This is what would happen:"), HEADING)
    return [each for each in shown if each != said_already]


def _why_refused(refused: Refused) -> list[Shown]:
    """Only a GM who typed the line is told what to type."""
    if refused.draft:
        return [Line(marking.for_taps(refused.why), BAD)]
    return [*refusal_lines(refused.why)]


def _forced_draft(refused: Refused) -> Draft | None:
    """The draft that overrules a refusal, if one can."""
    if not refused.why.forceable:
        return None
    if refused.draft:
        return refused.draft.forced()
    return Draft.of("force", line=refused.line) if refused.line else None


def _has_a_refusal(shown: list[Shown]) -> bool:
    return any(isinstance(each, Line) and each.tone == BAD for each in shown)


def _not_in_the_log(shown: list[Shown], played: set[EntryId], lines: list[str]) -> list[Shown]:
    """Keep the parts of an answer that the page's log does not show.

    The log shows each stored line, and all of a new entry's answer but its notices. A line whose
    tone is "code" is part of a QR code for a terminal, and is dropped too.
    """
    echoes = {Line(f"> {line}", HEADING) for line in lines}
    kept: list[Shown] = []
    for each in shown:
        if isinstance(each, EntryAnswer) and each.number in played:
            kept += (line for line in each.lines if line.tone == NOTICE)
        elif not (isinstance(each, Line) and (each in echoes or each.tone == "code")):
            kept.append(each)
    return kept


def asked(desk: Desk, question: Question, just_tapped: str) -> dict[str, Any]:
    """The page keeps the question itself, so that it outlasts a reload or a restart."""
    reply = {"question": WIRE.unstructure(attrs.evolve(question, shown=[], sets_aside=False))}
    draft = question.draft
    if question.kind == "field" and draft:
        drawn = card(desk, question, draft, just_tapped)
        return reply | {"asking": part("card", card=drawn, question=question)}
    if question.kind == "line" and draft and _has_a_banner(draft):
        return reply | {"asking": _banner(desk, draft), "banner": draft.data}
    markup = part("question", question=question, heading=_heading(desk, question))
    return reply | {"asking": markup}


def _has_a_banner(holder: Draft) -> bool:
    """Does the holder take line after line? One that replaces a cue's step takes only one."""
    return holder.command in ("insert", "prep") and not holder.one("step")


def _banner(desk: Desk, holder: Draft) -> str:
    """What stays on the screen while each line goes after an entry, or into a cue."""
    return part("banner", title=where_it_goes(desk.campaign, holder), holder=holder)


class _Heading(NamedTuple):
    """The heading of a question that is not drawn as a card, such as a yes or no."""

    title: str
    yes: str  # the label of the button that agrees
    icon: str = "circle-question-mark"
    is_a_preview: bool = False  # it shows what a line would do, and nothing is changed yet


def _heading(desk: Desk, question: Question) -> _Heading:
    """A line that is to be confirmed is named after its effect, such as Fix or Drop."""
    voice = desk.campaign.voice
    if question.kind == "yes_or_no":
        with suppress(Refusal):
            draft = read_draft(voice, question.line)
            command = command_of(draft, voice.state)
            yes = effect_of(command.name, command.title)
            title = _line_to_confirm(desk.campaign, draft, command.title)
            return _Heading(title, yes, ICONS.get(command.name, ""), is_a_preview=True)
    text = _FOR_THE_KEYBOARD.sub("", question.text).replace("`", "")
    return _Heading(text, _("Yes"))


def _line_to_confirm(campaign: Campaign, draft: Draft, action: str) -> str:
    """Name a line by its action and, if it is about one entry, by that entry's words."""
    if draft.command == "fix":  # the banner names the place of an insertion
        return where_it_goes(campaign, draft)
    if draft.command != "insert" and draft.one("entry").lstrip("#").isdecimal():
        return words.labelled(action, entry_in_words(campaign, draft))
    return action

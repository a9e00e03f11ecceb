"""An answer or a question, as the page shows it above the Line box."""

import re
from typing import Any

import attrs

from events.ids import EntryId
from tracker import words
from tracker.door.answers import Answer, Question, Refused
from tracker.door.holding import outermost
from tracker.gm_screen.card import card, where_it_goes
from tracker.gm_screen.desk import Desk
from tracker.gm_screen.drawing import part
from tracker.gm_screen.wire import WIRE
from tracker.language.drafts.writing import prefixed
from tracker.views.lines import BAD, HEADING, NOTICE, EntryAnswer, Line, Shown
from tracker.views.screen import refusal_lines

_FOR_THE_KEYBOARD = re.compile(r"\s*\((?:y|o)/n\)$")  # the "(y/n)" that ends a question


def answered(desk: Desk, answer: Answer, before: int, just_tapped: str = "") -> dict[str, Any]:
    """`before` is the latest operation when the line came. What the log now shows is left out."""
    campaign, reply, forced = desk.campaign, dict[str, Any](), ""
    stored = [each for each in campaign.lines_after(before) if each.author is None]
    if isinstance(answer, Refused):
        shown: list[Shown] = [*refusal_lines(answer.why)]
        reply = {"refused": True, "line": answer.line}
        if answer.why.forceable and answer.line:
            forced = prefixed(campaign.voice, "force", answer.line)
    else:
        played = {each.entry for each in stored if each.kind == "play" and each.entry}
        shown = _not_in_the_log(answer.shown, played, [each.line for each in stored])
    if isinstance(answer, Question):
        reply = asked(desk, answer, just_tapped)
    return reply | {
        "shown": part(
            "answer", shown=shown, forced=forced, is_refusal=_has_a_refusal(shown)
        ).strip(),
        "stored": [each.line for each in stored],
        "is_played": any(each.kind == "play" for each in stored),
        "is_written": any(each.kind in ("play", "fix", "insert") for each in stored),
    }


def _has_a_refusal(shown: list[Shown]) -> bool:
    return any(isinstance(each, Line) and each.tone == BAD for each in shown)


def _not_in_the_log(shown: list[Shown], played: set[EntryId], lines: list[str]) -> list[Shown]:
    """Of a new entry's answer, the log leaves out only the notices. A QR code is for a terminal."""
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
    draft = question.draft
    if question.kind == "field" and draft:
        drawn = card(desk.dialogue.voice_for(draft), question, draft, just_tapped)
        markup = part("card", card=drawn, question=question)
    else:
        text = _FOR_THE_KEYBOARD.sub("", question.text).replace("`", "")
        if question.kind == "line" and draft and outermost(draft).command == "insert":
            text = words.labelled(where_it_goes(outermost(draft)), text)
        markup = part("question", question=question, text=text)
    return {"question": WIRE.unstructure(attrs.evolve(question, shown=[])), "asking": markup}

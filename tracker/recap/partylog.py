"""The recap in Partylog 1.0, Roberto Bisceglie's notation for group play, in its Markdown form."""

import re
from collections.abc import Iterator

from tracker import words
from tracker.i18n import _
from tracker.recap import prose
from tracker.recap.formats import escaped
from tracker.recap.model import Beat, Chapter, Recap
from tracker.views.cards import Card

# Partylog has no escape. A word joiner, which is invisible, breaks up what would read as a symbol.
_SYMBOL = re.compile(r"\[(?=#?\w+:|/?[A-Z]+\])|[-=](?=>)|@(?=\()|`(?=`)")
_DELIMITERS = str.maketrans("|[]()", "¦［］（）")


def _text(plain: str) -> str:
    return _SYMBOL.sub("\\g<0>\u2060", plain)


def _field(plain: str) -> str:
    """For a name in `@(…)`, or a part of a tag."""
    return _text(plain.translate(_DELIMITERS))


def partylog(recap: Recap) -> str:
    blocks = [f"---\ntitle: {_('The story so far')}\nruleset: {recap.game}\n---"]
    for chapter in recap.chapters:
        blocks += _chapter(recap, chapter)
    return "\n\n".join(blocks) + "\n"


def _chapter(recap: Recap, chapter: Chapter) -> Iterator[str]:
    yield f"## {escaped(chapter.title)}\n*{escaped(prose.subtitle(recap, chapter))}*"
    for number, scene in enumerate(chapter.scenes, start=1):
        context = ", ".join(filter(None, (scene.title, words.when(scene.clock))))
        yield f"### S{number} *{escaped(context)}*"
        if scene.beats:
            yield _fenced(
                [
                    line
                    for when, beat in prose.stamped(scene.beats, scene.clock)
                    for line in _beat(when, beat)
                ]
            )
    ending = list(map(_tag, chapter.party))
    if chapter.supplies:
        ending.append(f"[Party:{'|'.join(map(_field, chapter.supplies))}]")
    ending += [f"(hook: {_field(owed)})" for owed in chapter.owed]
    if ending:
        yield "### " + _("End of Session {n}", n=chapter.number)
        yield _fenced(ending)


def _beat(when: str, beat: Beat) -> Iterator[str]:
    if when:
        yield f"(note: {when})"
    if beat.secret:
        yield f"(note: {_('secret')})"
    if action := beat.action:
        yield f"@({_field(action.actor)}) {_text(words.capital(action.attempt))}"
        yield f"d: {_text(action.dice).replace('→', '=')} -> {_text(action.outcome)}"
    else:
        yield f"! {_text(beat.lead)}"
    yield from (f"=> {_text(effect)}" for effect in beat.effects)


def _tag(card: Card) -> str:
    meters = (f"{meter.label} {meter.reading.replace('−', '-')}" for meter in card.meters)
    ills = (re.sub(r" \((.*)\)$", r":\1", ill) for ill in card.ills)
    return f"[PC:{'|'.join(map(_field, (card.name, *card.states, *meters, *ills, *card.things)))}]"


def _fenced(lines: list[str]) -> str:
    return "\n".join(["```", *lines, "```"])

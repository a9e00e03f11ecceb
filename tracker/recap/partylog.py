"""The recap in Partylog 1.0, Roberto Bisceglie's notation for group play, in its Markdown form."""

import re
from collections.abc import Iterable, Iterator

import orjson

from tracker import words
from tracker.features.cast.telling import Back, Entered
from tracker.features.fight.wording import Joined
from tracker.i18n import _
from tracker.recap import prose
from tracker.recap.formats import escaped
from tracker.recap.model import Beat, Chapter, Recap
from tracker.views.cards import Card
from tracker.views.facts import Befell

# Partylog has no escape. A word joiner, which is invisible, breaks up what would read as a symbol.
_SYMBOL = re.compile(r"\[(?=#?\w+:|/?[A-Z]+\])|[-=](?=>)|@(?=\()|`(?=`)")
_DELIMITERS = str.maketrans("|[]()", "¦［］（）")
_SIGN = re.compile(r"(?<![^\s（])[-+−](?=\w)|(?<=[^\W\d])[-+−](?=[0-9])")
_TAGS = {"character": "N", "place": "L", "quest": "Quest"}


def _text(plain: str) -> str:
    return _SYMBOL.sub("\\g<0>\u2060", plain)


def _field(plain: str) -> str:
    """For a name in `@(…)`, or a part of a tag."""
    return _text(plain.translate(_DELIMITERS))


def _tag(kind: str, *parts: str) -> str:
    """A sign in a tag means a change. These are values, so theirs are put in words."""

    def unsigned(sign: re.Match[str]) -> str:
        gap = " " * bool(sign.string[: sign.start()][-1:].isalpha())
        return gap + ("" if sign[0] == "+" else _("minus") + " ")

    fields = (_SIGN.sub(unsigned, _field(part)) for part in parts if part)
    return f"[{kind}:{'|'.join(fields)}]"


def partylog(recap: Recap) -> Iterator[str]:
    title = _("The story so far")
    game = orjson.dumps(recap.game).decode()  # which is YAML too
    yield f"---\ntitle: {title}\nruleset: {game}\n---\n\n# {title}\n"
    for chapter in recap.chapters:
        yield "\n" + "\n\n".join(_chapter(recap, chapter)) + "\n"


def _chapter(recap: Recap, chapter: Chapter) -> Iterator[str]:
    yield f"## {escaped(chapter.title)}\n*{escaped(prose.subtitle(recap, chapter))}*"
    if chapter.headline:
        yield escaped(chapter.headline)
    for number, scene in enumerate(chapter.scenes, start=1):
        context = ", ".join(filter(None, (scene.title, words.when(scene.clock))))
        yield f"### S{number} *{escaped(context)}*"
        if scene.beats:
            yield _fenced(line for when, beat in prose.stamped(scene) for line in _beat(when, beat))
    standing = chapter.standing
    ending = list(map(_character, standing.party))
    ending += [_tag("Party", *standing.supplies)] if standing.supplies else []
    for subject in chapter.subjects:
        if subject.kind in _TAGS and not subject.is_player:
            ending.append(_tag(_TAGS[subject.kind], subject.name, subject.state))
    ending += [f"(note: {_field(line)})" for line in chapter.reckoning]
    ending += [f"(hook: {_field(owed)})" for owed in standing.owed]
    if ending:
        end = _("End of Session {n}", n=chapter.number)
        yield "### " + (end if chapter.is_over else prose.standing_title())
        yield _fenced(ending)


def _beat(when: str, beat: Beat) -> Iterator[str]:
    """`!` is what the world does, and `=>` what follows for someone."""
    if when:
        yield f"(note: {_field(when)})"
    for index, sentence in enumerate(beat.sentences):
        fact = sentence.fact
        if fact.secret:
            yield f"(note: {_('secret')})"
        if deed := sentence.deed:
            yield f"@({'+'.join(map(_field, deed.actors))}) {_text(words.capital(deed.attempt))}"
            yield f"d: {_roll(deed.dice)} -> {_roll(deed.outcome)}"
        elif index or (isinstance(fact, Befell) and not isinstance(fact, (Entered, Joined, Back))):
            yield f"=> {_text(sentence.text)}"
        else:
            yield f"! {_text(sentence.text)}"


def _roll(plain: str) -> str:
    """On a `d:` line, square brackets would mean the roll's context."""
    return _text(plain.replace("→", "=").replace("[", "(").replace("]", ")"))


def _character(card: Card) -> str:
    meters = (meter.text for meter in card.meters)
    ills = (re.sub(r" \((.*)\)$", r":\1", ill) for ill in card.ills)
    return _tag("PC", card.name, *card.states, *meters, *ills, *card.things)


def _fenced(lines: Iterable[str]) -> str:
    return "\n".join(["```", *lines, "```"])

"""The recap in Partylog 1.0, Roberto Bisceglie's notation for group play, in its Markdown form.

A roll, and a character at the end of a session, look like this:

    @(Ana) Attacks Jaguar
    d: <the dice> -> <the outcome>
    => Jaguar is out.
    [PC:Ana|Vigueur 8/11|hunger minus 1]

In the recap, a chapter is one session and a beat one paragraph. A deed is a roll taken apart. A
chapter's `standing` is how it leaves the party, with a card for each character.
"""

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
from tracker.views.facts import Befell, Fact

# The first character of what Partylog would read as a symbol.
_SYMBOL = re.compile(
    r"\[(?=#?\w+:|/?[A-Z]+\])"  # a tag or a block: [N:Ana], [COMBAT]
    r"|[-=](?=>)"  # -> and =>
    r"|@(?=\()"  # @(
    r"|`(?=`)"  # the end of the code block that we are in
)
_WORD_JOINER = "\u2060"  # an invisible character
_DELIMITERS = str.maketrans("|[]()", "¦［］（）")  # each to one that only looks like it
# A sign that opens a word, as in "hunger −1", or that stands between a letter and a digit: "HP+2".
_SIGN = re.compile(r"(?<![^\s（])[-+−](?=\w)|(?<=[^\W\d])[-+−](?=[0-9])")
_NOTE_IN_BRACKETS = re.compile(r" \((.*)\)$")  # the end of "light wound (bite)"
_TAGS = {"character": "N", "place": "L", "quest": "Quest"}  # by the kind of subject


def _safe_text(plain: str) -> str:
    """Make text safe. Partylog has no escape, so an invisible character breaks up each symbol."""
    return _SYMBOL.sub(r"\g<0>" + _WORD_JOINER, plain)


def _safe_field(plain: str) -> str:
    """Make text safe between delimiters: a name in `@(…)`, or a part of a tag."""
    return _safe_text(plain.translate(_DELIMITERS))


def _tag(kind: str, *parts: str) -> str:
    """Write a tag, such as `[N:Jaguar|dead]`.

    A sign in a tag means a change. Ours are values, so `+` is dropped and `−` is put in words.
    """
    fields = [_SIGN.sub(_sign_in_words, _safe_field(part)) for part in parts if part]
    return f"[{kind}:{'|'.join(fields)}]"


def _sign_in_words(sign: re.Match[str]) -> str:
    """What replaces a sign: "hunger −1" becomes "hunger minus 1", and "HP+2" becomes "HP 2"."""
    word = "" if sign.group() == "+" else _("minus") + " "
    follows_a_letter = sign.start() > 0 and sign.string[sign.start() - 1].isalpha()
    return " " + word if follows_a_letter else word


def partylog(recap: Recap) -> Iterator[str]:
    """Yield the whole document: its front matter, and then a session at a time."""
    title = _("The story so far")
    game = orjson.dumps(recap.game).decode()  # a JSON string is a YAML string too
    yield f"---\ntitle: {title}\nruleset: {game}\n---\n\n# {title}\n"
    for chapter in recap.chapters:
        yield "\n" + "\n\n".join(_chapter(recap, chapter)) + "\n"


def _chapter(recap: Recap, chapter: Chapter) -> Iterator[str]:
    """Yield one session's Markdown blocks."""
    yield f"## {escaped(chapter.title)}\n*{escaped(prose.subtitle(recap, chapter))}*"
    if chapter.headline:
        yield escaped(chapter.headline)

    for number, scene in enumerate(chapter.scenes, start=1):
        began = words.when(scene.clock)
        context = f"{scene.title}, {began}" if scene.title else began
        yield f"### S{number} *{escaped(context)}*"
        if scene.beats:
            yield _fenced(line for when, beat in prose.stamped(scene) for line in _beat(when, beat))

    ending = list(_ending(chapter))
    if ending:
        end = _("End of Session {n}", n=chapter.number)
        yield "### " + (end if chapter.is_over else prose.standing_title())
        yield _fenced(ending)


def _ending(chapter: Chapter) -> Iterator[str]:
    """Yield the tags and notes that say how a session leaves everyone and everything."""
    standing = chapter.standing
    yield from map(_character, standing.party)
    if standing.supplies:
        yield _tag("Party", *standing.supplies)
    for subject in chapter.subjects:
        if subject.kind in _TAGS and not subject.is_player:
            yield _tag(_TAGS[subject.kind], subject.name, subject.state)
    for line in chapter.reckoning:  # who was met, what was gained and lost, and the quests
        yield f"(note: {_safe_field(line)})"
    for owed in standing.owed:  # what a roll has left to settle, such as a consequence
        yield f"(hook: {_safe_field(owed)})"


def _beat(when: str, beat: Beat) -> Iterator[str]:
    """Yield a paragraph's lines. `!` is what the world does, and `=>` what follows from it."""
    if when:
        yield f"(note: {_safe_field(when)})"
    for index, sentence in enumerate(beat.sentences):
        fact = sentence.fact
        deed = sentence.deed
        if fact.secret:
            yield "(note: " + _("secret") + ")"
        if deed:
            actors = "+".join(map(_safe_field, deed.actors))
            yield f"@({actors}) {_safe_text(words.capital(deed.attempt))}"
            yield f"d: {_safe_roll(deed.dice)} -> {_safe_roll(deed.outcome)}"
        elif index > 0 or _is_a_consequence(fact):
            yield f"=> {_safe_text(sentence.text)}"
        else:
            yield f"! {_safe_text(sentence.text)}"


def _is_a_consequence(fact: Fact) -> bool:
    """Did it happen to one character, and is it more than their arriving or joining a fight?"""
    return isinstance(fact, Befell) and not isinstance(fact, (Entered, Joined, Back))


def _safe_roll(plain: str) -> str:
    """Make text safe on a `d:` line, where square brackets would mean the roll's context."""
    return _safe_text(plain.replace("→", "=").replace("[", "(").replace("]", ")"))


def _character(card: Card) -> str:
    """Write a player character's tag. "light wound (bite)" becomes "light wound:bite"."""
    meters = [meter.text for meter in card.meters]
    ills = [_NOTE_IN_BRACKETS.sub(r":\1", ill) for ill in card.ills]
    fields = [card.name, *card.states, *meters, *ills, *card.things]
    return _tag("PC", *fields)


def _fenced(lines: Iterable[str]) -> str:
    """Put lines in a Markdown code block."""
    return "\n".join(["```", *lines, "```"])

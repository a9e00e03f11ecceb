"""Turning the facts of one paragraph into sentences.

A fact is one thing that happened, and words itself with `told`. The same fact about several
characters is said once: "Ana and Bo fall". A crowd is those names together, and `ANYONE` stands in
for them, to see whether two facts read alike.

`Befell` is any fact about one character, `Attempt` a roll, and `Said` a note by the GM. A fact may
have a caption (the GM's words on it), a frame (a message that wraps it, such as "at first, …"), and
a band (the part of a split party that it is about).
"""

from collections.abc import Iterable, Set
from typing import NamedTuple

import attrs

from events.ids import Id
from events.rolls import Rolled
from tracker import words
from tracker.features.frame.wording import Said
from tracker.features.rolls.telling import Attempt
from tracker.features.rolls.wording import dice_details, verdict_text, verdicts_text
from tracker.i18n import N_, _
from tracker.recap.model import Deed, Sentence
from tracker.views.crowds import ANYONE, crowd_of
from tracker.views.facts import Befell, Fact
from tracker.voice import Voice


class _Verbs(NamedTuple):
    """The messages for what someone does in one kind of roll."""

    alone: str = ""  # for a roll with no opponent
    against: str = ""  # for a roll against another character


_ATTEMPTS = {
    "roll": _Verbs(alone=N_("rolls"), against=N_("takes on {other}")),
    "attack": _Verbs(against=N_("attacks {other}")),
    "save": _Verbs(alone=N_("makes a Sauvegarde")),  # the game's word for a saving throw
    "endure": _Verbs(alone=N_("fights to hold on")),
    "delicate": _Verbs(alone=N_("tries something delicate")),
}


def sentences(voice: Voice, facts: list[Fact], party: Set[Id], in_parts: bool) -> list[Sentence]:
    """Word one or more facts. `party` is the living player characters.

    With `in_parts`, each roll also comes as a `Deed`: who, what, the dice and the outcome.
    """
    has_several_facts = len(facts) > 1
    groups = _grouped(voice, facts) if has_several_facts else [facts]
    told = []
    for alike in groups:
        fact = alike[0]
        text = _worded(voice, alike, party)
        if text is None:
            continue
        # The GM's own note stays as it was typed, but needs a full stop among other sentences.
        if not isinstance(fact, Said):
            text = words.stop(words.capital(text))
        elif has_several_facts:
            text = words.stop(text)
        deed = _deed(voice, fact) if in_parts and isinstance(fact, Attempt) else None
        told.append(Sentence(text, tuple(alike), deed))
    return told


def _worded(voice: Voice, alike: list[Fact], party: Set[Id]) -> str | None:
    """Word the facts that share a sentence, with their caption and frame, if they say anything."""
    fact = alike[0]
    if fact.band:
        voice = attrs.evolve(voice, band=fact.band)
    characters = [each.who for each in alike if isinstance(each, Befell)]
    crowd = crowd_of(voice, characters, party) if characters else ANYONE
    text = fact.told(voice, crowd)
    if not text:
        return None
    if fact.caption:
        text = fact.captioned(text)
    if fact.frame:
        text = _(fact.frame, sentence=text)
    return text


def _grouped(voice: Voice, facts: list[Fact]) -> list[list[Fact]]:
    """Group the facts that can share a sentence.

    A fact joins an earlier one that reads the same, unless that would change the order of its
    character's story. No fact moves back across one that is not about a single character.
    """
    groups: list[list[Fact]] = []
    group_by_wording: dict[tuple[object, ...], int] = {}  # each value is an index in `groups`
    latest_group_of: dict[Id, int] = {}  # by character: the index of the last group that has them
    for fact in facts:
        if not isinstance(fact, Befell):
            groups.append([fact])
            group_by_wording.clear()
            continue
        text = fact.told(voice, ANYONE)
        if not text:
            continue
        wording = (text, fact.secret, fact.caption, fact.frame, fact.band)
        index = group_by_wording.get(wording)
        own_latest = latest_group_of.get(fact.who, -1)  # -1 comes before every group
        # "Ana falls, Bo is hurt, Bo falls": Bo's fall can't join Ana's, or it would come first.
        if index is None or index <= own_latest:
            index = len(groups)
            groups.append([])
            group_by_wording[wording] = index
        groups[index].append(fact)
        latest_group_of[fact.who] = index
    return groups


def details(voice: Voice, facts: Iterable[Fact]) -> tuple[str, ...]:
    """Return lines that give the dice of each roll among those facts."""
    lines = []
    for fact in facts:
        if isinstance(fact, Attempt):
            for rolled in fact.rolls:
                lines += _dice_lines(voice, rolled)
    return tuple(lines)


def _dice_lines(voice: Voice, rolled: Rolled) -> list[str]:
    """Give a line for each side's dice. The last ends with the game's own name for the result."""
    lines = list(dice_details(voice, rolled))
    if not lines:
        names = words.listing(map(voice.name, rolled.about))
        lines = [words.labelled(names, _("behind the screen"))]
    lines[-1] += f" · {verdict_text(voice, rolled)}"
    return lines


def _deed(voice: Voice, attempt: Attempt) -> Deed:
    """Take a roll apart. Several characters may have made it, each with their own dice."""
    rolled = attempt.rolled
    rolls = attempt.rolls
    # An Effort is one character's second try: `effort` is who makes it.
    actors = [rolled.effort] if rolled.effort else [each.about[0] for each in rolls]
    opponents = [voice.name(who) for who in attempt.about if who not in actors]
    dice = words.clauses(detail for each in rolls for detail in dice_details(voice, each))
    return Deed(
        actors=tuple(map(voice.name, actors)),
        attempt=_what_is_tried(attempt, opponent=opponents[0] if opponents else ""),
        dice=dice or _("behind the screen"),
        outcome=verdicts_text(voice, rolls) if len(rolls) > 1 else verdict_text(voice, rolled),
    )


def _what_is_tried(attempt: Attempt, opponent: str) -> str:
    """Word what a roll is for, with the GM's caption: "attacks Jaguar: from behind"."""
    if attempt.rolled.effort:
        return _("makes an Effort")
    kind = attempt.rolled.stakes.kind
    verbs = _ATTEMPTS[kind]
    what = _(verbs.against, other=opponent) if opponent else _(verbs.alone)
    if not attempt.caption:
        return what
    if kind == "roll" and not opponent:  # "rolls" would add nothing
        return attempt.caption
    return words.labelled(what, attempt.caption)

"""Facts into sentences. Each words itself; the same one for several characters is said once."""

from collections.abc import Iterable, Set

import attrs

from events.ids import Id
from tracker import words
from tracker.features.frame.wording import Said
from tracker.features.rolls.telling import Attempt
from tracker.features.rolls.wording import dice_details, verdict_text, verdicts_text
from tracker.i18n import N_, _
from tracker.recap.model import Deed, Sentence
from tracker.views.crowds import ANYONE, crowd_of
from tracker.views.facts import Befell, Fact
from tracker.voice import Voice

_ATTEMPTS = {
    "roll": (N_("rolls"), N_("takes on {other}")),
    "attack": ("", N_("attacks {other}")),
    "save": (N_("makes a Sauvegarde"), ""),
    "endure": (N_("fights to hold on"), ""),
    "delicate": (N_("tries something delicate"), ""),
}


def sentences(voice: Voice, facts: list[Fact], party: Set[Id], in_parts: bool) -> list[Sentence]:
    """`in_parts` adds each roll's deed."""
    told = []
    for alike in _grouped(voice, facts) if facts[1:] else [facts]:
        fact = alike[0]
        ids = [each.who for each in alike if isinstance(each, Befell)]
        own = attrs.evolve(voice, band=fact.band) if fact.band else voice
        if text := fact.told(own, crowd_of(own, ids, party) if ids else ANYONE):
            text = fact.captioned(text) if fact.caption else text
            text = _(fact.frame, sentence=text) if fact.frame else text
            if not isinstance(fact, Said):
                text = words.stop(words.capital(text))
            elif facts[1:]:
                text = words.stop(text)
            deed = _deed(voice, fact) if in_parts and isinstance(fact, Attempt) else None
            told.append(Sentence(text, tuple(alike), deed))
    return told


def _grouped(voice: Voice, facts: list[Fact]) -> list[list[Fact]]:
    """A fact joins an earlier sentence unless that would change the order of anyone's story."""
    groups: list[list[Fact]] = []
    joinable: dict[tuple[object, ...], int] = {}
    latest: dict[int, int] = {}  # each character's last sentence
    for fact in facts:
        if not isinstance(fact, Befell):
            groups.append([fact])
            joinable.clear()
        elif text := fact.told(voice, ANYONE):
            key = text, fact.secret, fact.caption, fact.frame, fact.band
            if joinable.get(key, -1) <= latest.get(fact.who, -1):
                joinable[key] = len(groups)
                groups.append([])
            groups[joinable[key]].append(fact)
            latest[fact.who] = joinable[key]
    return groups


def details(voice: Voice, facts: Iterable[Fact]) -> tuple[str, ...]:
    """The dice of each roll, with the game's own name for its result."""
    lines = []
    for rolled in (each for fact in facts if isinstance(fact, Attempt) for each in fact.rolls):
        names = words.listing(map(voice.name, rolled.about))
        unseen = words.labelled(names, _("behind the screen"))
        *sides, last = dice_details(voice, rolled) or [unseen]
        lines += [*sides, f"{last} · {verdict_text(voice, rolled)}"]
    return tuple(lines)


def _deed(voice: Voice, attempt: Attempt) -> Deed:
    rolled, rolls = attempt.rolled, attempt.rolls
    actors = (rolled.effort,) if rolled.effort else tuple(r.about[0] for r in rolls)
    other = next((voice.name(who) for who in rolled.about if who not in actors), "")
    alone, against = _ATTEMPTS[rolled.stakes.kind]
    what = _(against, other=other) if other else _(alone)
    if rolled.effort:
        what = _("makes an Effort")
    elif attempt.caption:
        is_plain = rolled.stakes.kind == "roll" and not other
        what = attempt.caption if is_plain else words.labelled(what, attempt.caption)
    dice = words.clauses(detail for each in rolls for detail in dice_details(voice, each))
    outcome = verdicts_text(voice, rolls) if rolls[1:] else verdict_text(voice, rolled)
    return Deed(tuple(map(voice.name, actors)), what, dice or _("behind the screen"), outcome)

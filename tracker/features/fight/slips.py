"""Refusing a `fight` line that sounds right but can't be played, with the line that was meant.

That line is built as a draft: a command with values for its fields, here `way` ("order" or "add")
and `who`. `read_draft` makes one from the start of the typed line, and `write` gives it back. A
wave is several NPCs made by one line, such as 3 bandits.

A `Reader` is a cursor on the line: `at` is its position, `sees` looks ahead, and `roster` knows the
characters' names. `bare` drops case and accents.
"""

import re

import attrs

from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.features.fight.drafts import party_names
from tracker.i18n import _
from tracker.language import amounts
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import fields
from tracker.language.drafts.reading import read_draft, read_reply
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader, did_you_mean
from tracker.plurals import plural, singular
from tracker.refusal import Refusal, SeveralLines, Suggestion

_COUNTS_IN_WORDS = [word for word, count in amounts.IN_WORDS.items() if count > 1]
_COUNT = "|".join(["[0-9]{1,3}", *_COUNTS_IN_WORDS])
# Some foes and their number: `3 bandits`, `vs two wolves`, `and 4x rats and`.
_NEW_WAVE = re.compile(
    r"(?:\b(?:vs|against|contre|and|et)\s+)?"
    rf"(?<![\w#])(?P<count>{_COUNT})\s?[x×]?\s+"
    r"(?P<name>[^\W\d][\w'-]*)"
    r"(?:\s+(?:and|et)\b)?",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|«[^»]*»')
# The `against the ` of `fight against the wolves`.
_AGAINST = re.compile(r"(?:vs|against|contre)\s+(?:(?:the|les?|la)\s+)?(?=\S)", re.IGNORECASE)


def check_not_only_foes(reader: Reader) -> None:
    """Refuse `fight vs wolves`, which leaves out the party, and suggest the whole line."""
    against = reader.sees(_AGAINST)
    if not against:
        return
    draft = read_draft(reader.voice, reader.text[: against.start()])
    if reader.state.fight:
        draft = draft.filled("way", ("add",))
    else:
        draft = draft.filled("who", party_names(reader.state))
    draft = _with_names_from(reader, draft, reader.text[against.end() :])
    line = write(reader.voice, draft)
    question = did_you_mean([f"`{line}`"])
    message = _("`fight` takes everyone who acts, in order.")
    # "Did you mean…?" is asked if someone is there to reply, and otherwise serves as the hint.
    suggestion = Suggestion(label=line, line=line)
    raise Refusal(message, hint=question, question=question, suggestions=[suggestion])


def check_no_new_wave(reader: Reader) -> None:
    """Refuse `fight 3 bandits` if there are none yet, and offer the two lines that it takes.

    The first creates the bandits, and the second gives the order.
    """
    wave = _new_wave(reader)
    if not wave:
        return
    state = reader.state
    voice = reader.voice
    name = words.capital(singular(wave["name"], state.language))
    group = plural(name, state.language)
    count = amounts.IN_WORDS.get(bare(wave["count"]), wave["count"])

    # `fight yao 3 bandits itz` gives the order `fight yao Bandits itz`.
    begun = read_draft(voice, reader.text[: wave.start()])
    order = begun.filled("who", (*begun.every("who"), group))
    order = _with_names_from(reader, order, reader.text[wave.end() :])
    fights_alone = order.every("who") == (group,) and order.one("way") != "add"
    if fights_alone:
        order = _with_someone_to_fight(state, order, group)
    # Any `secret` or `force` goes on the line that creates them, and not on the order.
    npc = Draft.of("npc", name=name, count=count)
    creating = write(voice, attrs.evolve(npc, secret=begun.secret, force=begun.force))
    raise SeveralLines(
        _("There are no {group} yet.", group=group),
        _("Add them first, as in `{line} …`.", line=creating),
        first=creating,
        then=write(voice, attrs.evolve(order, secret=False, force=False)),
    )


def _new_wave(reader: Reader) -> re.Match[str] | None:
    """Find a number and an unknown name, such as `3 bandits`, among the names still to be read."""
    start = reader.at
    names_typed = reader.up_to_colon()
    reader.at = start
    # A quoted name is never a wave, so `fight "3 Kings"` is searched as `fight #########`. The mask
    # is as long as the name, so that the positions of a match are those of the typed line.
    masked = _QUOTED.sub(lambda quoted: "#" * len(quoted[0]), reader.plain)
    wave = _NEW_WAVE.search(masked, start, start + len(names_typed))
    if not wave:
        return None
    word_before = reader.text[: wave.start("count")].split()[-1]
    if reader.roster.knows(word_before + wave["count"]):
        return None  # the number ends a name: `wolf 2` is Wolf2, in `fight wolf 2 itz`
    if reader.roster.knows(wave["name"]):
        return None  # those foes exist already
    if reader.is_in_the_past:
        return None  # a correction, such as `fix 3 fight 3 bandits`, holds one line and not two
    return wave


def _with_someone_to_fight(state: State, order: Draft, group: str) -> Draft:
    """For an order that names only that group: it joins the fight, or starts one with the party."""
    if state.fight:
        return order.filled("way", ("add",))
    return order.filled("who", (*party_names(state), group))


def _with_names_from(reader: Reader, draft: Draft, rest: str) -> Draft:
    """Add the names in `rest` to the draft's own: `fight yao` and "itz" make `fight yao itz`."""
    if not rest.strip():
        return draft
    # Read `rest` as if the GM had been asked who fights, in a copy of the draft that names nobody.
    emptied = draft.filled("who", ())
    [who_field] = (field for field in fields(reader.voice, emptied) if field.name == "who")
    answered = read_reply(reader.voice, emptied, who_field, rest.strip())
    earlier_names = draft.every("who")
    new_names = answered.every("who")
    return answered.filled("who", (*earlier_names, *new_names))

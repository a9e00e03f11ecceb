"""Putting an objection into words.

An objection is a rule's reason against a line, stored as a code and a few values. Each feature
gives its own codes a message, and a way out: what the GM can do about it.

A `Voice` knows the characters' names and the ruleset's words. In the table below, a message whose
way out is empty has none to offer. Most of those are about an entry that a correction has changed.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from events.entry import Objection
from events.registry import Registry
from replay.state import State
from tracker import words
from tracker.engine.outcome import AgainstAnyLine, Code, Impossible
from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.voice import Voice

# A message and its way out, marked for translation; or a function that gives them in words.
Wording = tuple[str, str] | Callable[[Voice, Objection], tuple[str, str]]
AnyCode = TypeVar("AnyCode", bound=Code)

WORDINGS = Registry[str, Wording]()


def objections(wordings: Mapping[AnyCode, Wording]) -> None:
    """Register the wording of each code.

    A message may hold {name} for the objection's character, {modifiers}, and any of its values.
    """
    WORDINGS.add({code.value: wording for code, wording in wordings.items()})


def worded(voice: Voice, objection: Objection) -> tuple[str, str]:
    """The objection as a sentence, and its way out as another, which may be empty."""
    wording = WORDINGS[objection.rule]
    if callable(wording):
        return wording(voice, objection)
    message, way_out = wording
    fields = _fields(voice, objection)
    if not way_out:
        return _(message, **fields), ""
    return _(message, **fields), _(way_out, **fields)


def _fields(voice: Voice, objection: Objection) -> dict[str, object]:
    """What fills a message's braces. Stored keys and minutes are put into the reader's words."""
    fields: dict[str, object] = dict(objection.values)
    fields["modifiers"] = voice.modifiers(objection.modifiers)
    if objection.who is not None:
        fields["name"] = voice.name(objection.who)
    if "term" in fields:
        fields["term"] = voice.term(str(fields["term"]))
    if "supply" in fields:
        fields["supply"] = voice.supply(str(fields["supply"]))
    if "minutes" in fields:
        fields["minutes"] = words.duration(int(str(fields["minutes"])))
    return fields


@contextmanager
def refusing(state: State) -> Iterator[None]:
    """Turn what the rules find impossible into a Refusal."""
    try:
        yield
    except Impossible as error:
        message, way_out = worded(Voice.plain(state), error.objection)
        raise Refusal(message, way_out, forceable=error.forceable) from None


objections(
    {
        AgainstAnyLine.GONE: (N_("Its character would no longer be there."), ""),
        AgainstAnyLine.NOT_CONCEALABLE: (
            N_("That line can't be secret: the players see time, scenes and their own sheets."),
            N_("A note, a roll, an NPC, a wound or a condition can be."),
        ),
        AgainstAnyLine.CAUSE_WAS_SEEN: (
            N_("That can't be secret: the players have seen what it follows from."),
            N_("Type the line without `secret`."),
        ),
        AgainstAnyLine.RULE_GONE: (N_("The campaign would no longer have “{text}”."), ""),
        AgainstAnyLine.NOT_THEIRS: (N_("Only the GM can do that."), N_("Ask the GM.")),
        AgainstAnyLine.CAST_DIFFERS: (N_("It would now reach other characters."), ""),
        AgainstAnyLine.NO_EFFECT: (N_("It would now do nothing for {name}."), ""),
        AgainstAnyLine.SECRET_LOST: (
            N_("The players would now see it, but it is kept secret."),
            "",
        ),
        AgainstAnyLine.STAYS_HIDDEN: (
            N_("The players would now see {name} here, who is kept hidden."),
            "",
        ),
        AgainstAnyLine.MUST_BE_MET: (
            N_("The players have not met {name}, and that can't be kept from them."),
            N_("Name {name} in the line, and they meet."),
        ),
        AgainstAnyLine.NAME_KEPT: (
            N_("{name} had another name then, and the players are not told it."),
            "",
        ),
    }
)

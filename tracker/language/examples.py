"""Examples for hints: lines that would run in this very campaign, with its own characters' names.

A hint gives one of those, and never an abstract grammar.

A draft is a command with values for some of its fields, which `write` turns into a line. `typeable`
puts quotes round a name that needs them.
"""

import re
from collections.abc import Iterator
from itertools import islice

import attrs

from events.ids import EntryId
from replay.state import State
from tracker.engine.decide import decide
from tracker.engine.request import Request
from tracker.i18n import _
from tracker.language.dispatch import read_line
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, fields, is_missing, with_defaults
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader, did_you_mean, lowest_faces, typeable
from tracker.language.registry import Command, profile_of
from tracker.refusal import NoCommand, Refusal, SeveralLines
from tracker.voice import Voice

# The names that the usual examples are written with: three player characters, a group of bandits
# ("pillards" in French) and one of its members.
_STAND_IN = re.compile(r"\b(?:itz|yao|ana|pillards|pillard1)\b")
MOST_OPTIONS = 3  # that are tried for one field
MOST_DRAFTS = 12  # that are tried for one command


def example_of(command: Command, state: State) -> str:
    """Return the command's usual example, with this campaign's names.

    If that would be refused, try lines that are made of the options of the command's fields.
    """
    usual = command.example_in(profile_of(state))
    if not state.party:
        return usual
    adapted = _with_our_names(usual, command, state)
    if _would_run(adapted, state):
        return adapted
    voice = Voice.of(state)
    for draft in islice(_ways_to_fill(voice, Draft(command.name)), MOST_DRAFTS):
        line = write(voice, draft)
        if _would_run(line, state):
            return line
    return adapted


def with_a_live_example(refusal: Refusal, reader: Reader) -> None:
    """Change a refusal's hint, so that it gives examples which fit this campaign.

    They are of the commands that were probably meant, or else of the one that was being read.
    """
    if isinstance(refusal, NoCommand) and refusal.likely:
        meant = (reader.vocabulary.by_spelling[name] for name in refusal.likely)
        refusal.hint = did_you_mean(f"`{example_of(each, reader.state)}`" for each in meant)
    if reader.command and reader.form in refusal.hint:  # `form` gives the usual example
        example = _("For example: {example}", example=example_of(reader.command, reader.state))
        refusal.hint = refusal.hint.replace(reader.form, example)


def _with_our_names(example: str, command: Command, state: State) -> str:
    """Put this campaign's names in place of those that an example is written with.

    With a party of one, the second character's name, `yao`, is left out of the line.
    """
    party = [typeable(character.name) for character in state.party]
    npcs = [
        typeable(character.name)
        for character in state.characters.values()
        if not character.player and character.state == "ok"
    ]
    foe = npcs[0] if npcs else party[-1]
    if state.groups:
        foes = typeable(next(iter(state.groups)))
    elif command.name == "fight" and not npcs:
        foes = _("3 bandits")  # `fight` can create them
    else:
        foes = foe
    our_names = {
        "itz": party[0],
        "ana": party[0],
        "yao": party[-1] if len(party) > 1 else "",
        "pillard1": foe,
        "pillards": foes,
    }
    adapted = _STAND_IN.sub(lambda found: our_names[found[0]], example)
    return " ".join(adapted.split())


def _would_run(line: str, state: State) -> bool:
    """Would the line be understood, and allowed by the rules? Nothing is stored."""
    try:
        understood = read_line(Reader(line, state))
        if isinstance(understood, Request):
            # Any entry number will do, since the outcome is thrown away.
            decide(state, attrs.evolve(understood, entry=EntryId(1)), lowest_faces)
    except Refusal as refusal:
        return isinstance(refusal, SeveralLines)  # the GM would be taken through each
    return True


def _ways_to_fill(voice: Voice, draft: Draft) -> Iterator[Draft]:
    """Yield ways to fill all the fields that a draft needs, with the dice's faces if it has any."""
    draft = with_defaults(voice, draft)
    for field in fields(voice, draft):
        wants_faces = field.kind.control == "faces" and field.name not in draft.values
        if is_missing(field, draft) or wants_faces:
            for value in _samples(voice, field):
                yield from _ways_to_fill(voice, draft.filled(field.name, value))
            return
    yield draft


def _samples(voice: Voice, field: Field) -> list[Value]:
    """Return a few values to try for a field, the likeliest first."""
    kind = field.kind
    if kind.control == "faces":
        dice = getattr(kind, "dice", ())  # the sides of each die
        # Faces that look like a real throw: 5 4 3, for three six-sided dice.
        faces = [str(max(1, sides - place)) for place, sides in enumerate(dice, start=1)]
        # The empty value gives no faces, and so leaves the roll to Veillée.
        return [(" ".join(faces),), ()] if faces else [()]
    options: list[Value] = [(option.value,) for option in kind.options(voice)[:MOST_OPTIONS]]
    if kind.control == "pairs":  # a name and a number
        return [(*option, "2") for option in options]
    if field.suggested:
        return [field.suggested, *options]
    if options:
        return options
    return [("…",)] if kind.takes_any_words else [("1",)]

"""Characters who come, go or are renamed, in words.

An `@answers` function words an event for the GM, just after the line that caused it.

`@answers_together` words all of a line's events at once. `voice.told` is the entry (the line of
play) being answered. For the GM's screen, `for_taps` gives a line other words, and `for_typists`
leaves a line out.
"""

from collections.abc import Iterator, Sequence

from events.base import Event
from events.cast import (
    Appeared,
    CameBack,
    CharacterCreated,
    Dismissed,
    Grouped,
    LeftOutOfGroup,
    Renamed,
    Returned,
    WentAway,
)
from events.fight import Fled
from tracker import words
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.cast.rules import AgainstCast
from tracker.features.dice.notation import notation_of
from tracker.features.game import game_of
from tracker.features.sheets.fields import trait_reading
from tracker.features.sheets.panels import traits_line
from tracker.i18n import N_, _
from tracker.language import marks
from tracker.text import search_words
from tracker.views.lines import ALERT, NOTICE, QUIET, Line
from tracker.views.parts import offer_to_undo
from tracker.views.wording import answered_with_others, answers, answers_together
from tracker.voice import Voice

# These events get no line of their own in the answer to the GM.
answered_with_others(CharacterCreated)
# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstCast.NAME_OF_A_TOPIC: (
            N_("{text} is already a place or a topic."),
            N_("Choose another name, or `rename` that one."),
        ),
        AgainstCast.NO_ROOM: (
            N_("A campaign holds at most {n} characters at once."),
            N_("`dismiss` those who have left the story."),
        ),
        AgainstCast.NAME_TAKEN: (
            N_("“{text}” would be typed like {taken}, who is already here."),
            N_("Choose another name."),
        ),
        AgainstCast.SECRET_NUMBERS: (
            N_("These would number on from the secret {text}, and give them away."),
            N_("Choose another name."),
        ),
        AgainstCast.NUMBERS_DIFFER: (N_("This wave would now be numbered differently."), ""),
    }
)


MOST_LISTED = 5  # NPCs made by one line; any more are given by their first and last


@answers_together.only_for(CharacterCreated)
def new_sheets(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """One line for all the characters that an entry made, since they have the same sheet."""
    # Not `isinstance`: a return is a kind of creation, and has an answer of its own.
    created = [event for event in events if type(event) is CharacterCreated]
    if not created:
        return
    sheet = created[0]
    names = [event.name for event in created]
    called = f"{names[0]} … {names[-1]}" if len(names) > MOST_LISTED else words.listing(names)
    numbers = traits_line(voice, sheet.traits, sheet.numbers, whole=True)
    line = Line(words.labelled(called, numbers or _("no numbers yet")))
    if not numbers:
        line = line.for_taps(words.annotated(called, _("no numbers yet")))
    elif game_of(voice.state).starting_value is not None:
        line = line.for_taps(words.labelled(called, _what_stands_out(voice, sheet)))
    yield line
    if sheet.player:
        remarks = notation_of(voice.state).remarks(voice.state, sheet.traits)
        if remarks:
            kept = N_("Kept as typed. A new character by the book has {remarks}.")
            yield Line(_(kept, remarks=words.clauses(remarks)), NOTICE)


def _what_stands_out(voice: Voice, sheet: CharacterCreated) -> str:
    """Word a new sheet without the traits that are at the value which everyone starts with."""
    usual = game_of(voice.state).starting_value
    parts = []
    for trait, value in sheet.traits.items():
        if value != usual or trait not in voice.state.ruleset.traits:
            reading, _level = trait_reading(voice.state, value)
            parts.append(f"{trait} {reading}")
    if numbers := traits_line(voice, {}, sheet.numbers, whole=True):
        parts.append(numbers)
    return ", ".join(parts) or _("the usual traits")


@answers
def appeared(voice: Voice, event: Appeared) -> Line:
    # If their true name is still secret, give the one under which the players have met them.
    name = event.name if event.who in voice.state.known_as else voice.name(event.who)
    return Line(_("The players now know of {name}.", name=name), ALERT)


@answers
def renamed(voice: Voice, event: Renamed) -> Iterator[Line]:
    yield Line(f"{event.before} → {event.after}")
    character = voice.state.characters.get(event.who)
    if character and character.secret:
        yield Line(_("The players will meet them as {name}.", name=character.name), QUIET)
    elif event.secret:
        told = _("The players and their recaps keep the old name, until you `reveal` this entry.")
        yield Line(told, QUIET).for_taps(_("The players and their recaps keep the old name."))


@answers_together
def hidden_names(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Warn the GM if a public line's text names a hidden NPC: the players will read it as it is."""
    hidden = [character.name for character in voice.state.characters.values() if character.secret]
    entry = voice.told
    if not hidden or not entry or entry.secret:
        return
    if marks.is_for_the_gm_alone(voice.state, entry.request, voice.state):
        return
    text = getattr(entry.request, "text", "")
    typed = _spaced_words(f"{text} {entry.request.caption}")
    named = [name for name in hidden if _spaced_words(name) in typed]
    if named:
        told = N_("The players will read that, and have not met {names}. `undo` takes it back.")
        names = words.listing(named)
        yield Line(_(told, names=names), ALERT).for_taps(
            _("The players will read that, and have not met {names}.", names=names), offer_to_undo()
        )


def _spaced_words(text: str) -> str:
    """Its words with a space round each, so that `in` finds only whole words."""
    return " " + " ".join(search_words(text)) + " "


@answers
def dismissed(voice: Voice, event: Dismissed) -> Iterator[Line]:
    """Say that they leave, unless the entry already says that someone fled."""
    if not (voice.told and any(isinstance(each, Fled) for each in voice.told.events)):
        yield Line(_("{name} leaves the story.", name=voice.name(event.who)))


@answers
def returned(voice: Voice, event: Returned) -> Line:
    return Line(_("{name} is back, as they were.", name=voice.name(event.who)))


@answers
def grouped(voice: Voice, event: Grouped) -> Line:
    """List a group's members. On a public line, the hidden ones are marked as secret."""
    hidden = {c.id for c in voice.state.characters.values() if c.secret and not event.secret}
    members = (words.marked(voice.name(who), who in hidden) for who in event.members)
    line = Line(words.labelled(_("Group {name}", name=event.name), words.listing(members)))
    is_a_new_wave = voice.told and first(CharacterCreated, voice.told.events)
    # The screen leaves this line out for new NPCs, since the line of their sheet names them all.
    return line.for_typists() if is_a_new_wave else line


@answers
def left_out_of_group(voice: Voice, event: LeftOutOfGroup) -> Line:
    names = words.listing(map(voice.name, event.members))
    return Line(words.labelled(_("No longer in it"), names))


@answers
def presence(voice: Voice, event: WentAway | CameBack) -> Line:
    away = isinstance(event, WentAway)
    message = N_("{name} is away: gauges stand still.") if away else N_("{name} is back.")
    return Line(_(message, name=voice.name(event.who)))

"""Characters who come, go or are renamed, in words.

An `@answers` function words an event for the GM, just after the line that caused it. A `@panel`
describes a part of the state, for `status`, the screens and the JSON.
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
from replay.state import Character
from tracker import words
from tracker.engine.objections import objections
from tracker.features.cast.rules import AgainstCast
from tracker.features.dice.notation import notation_of
from tracker.features.sheets.wording import traits_line
from tracker.i18n import N_, _
from tracker.language import marks
from tracker.language.drafts.draft import Act, Draft
from tracker.text import search_words
from tracker.views import cards
from tracker.views.lines import ALERT, NOTICE, QUIET, Line
from tracker.views.panels import Item, panel
from tracker.views.wording import answered_with_others, answers, answers_together
from tracker.voice import Voice

FALLEN_SHOWN = 2  # any more are only counted

answered_with_others(CharacterCreated)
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


@answers_together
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
    yield Line(words.labelled(called, numbers or _("no numbers yet")))
    if sheet.player:
        remarks = notation_of(voice.state).remarks(voice.state, sheet.traits)
        if remarks:
            kept = N_("Kept as typed. A new character by the book has {remarks}.")
            yield Line(_(kept, remarks=words.clauses(remarks)), NOTICE)


@answers
def appeared(voice: Voice, event: Appeared) -> Line:
    name = event.name if event.who in voice.state.known_as else voice.name(event.who)
    return Line(_("The players now know of {name}.", name=name), ALERT)


@answers
def renamed(voice: Voice, event: Renamed) -> Iterator[Line]:
    yield Line(f"{event.before} → {event.after}")
    character = voice.state.characters.get(event.who)
    if character and character.secret:
        yield Line(_("The players will meet them as {name}.", name=character.name), QUIET)
    elif event.secret:
        yield Line(
            _("The players and their recaps keep the old name, until you `reveal` this entry."),
            QUIET,
        )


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
        yield Line(_(told, names=words.listing(named)), ALERT)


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
    return Line(words.labelled(_("Group {name}", name=event.name), words.listing(members)))


@answers
def left_out_of_group(voice: Voice, event: LeftOutOfGroup) -> Line:
    names = words.listing(map(voice.name, event.members))
    return Line(words.labelled(_("No longer in it"), names))


@answers
def presence(voice: Voice, event: WentAway | CameBack) -> Line:
    away = isinstance(event, WentAway)
    message = N_("{name} is away: gauges stand still.") if away else N_("{name} is back.")
    return Line(_(message, name=voice.name(event.who)))


@panel(None, "row", N_("NPCs"), is_minor=True, folded_as=N_("{n} fallen"), on_screen="")
def npcs(voice: Voice) -> Iterator[Item]:
    """Each NPC who is not a follower, in a few words.

    The JSON has their values from other panels.
    """
    voice = Voice.of(voice.state)
    cast = [each for each in voice.state.characters.values() if not (each.player or each.follower)]
    fallen = {npc.id for npc in cast if npc.dead or npc.out}
    for npc in cast:
        card = cards.card(voice, npc)
        text = " ".join([card.name, *(meter.reading for meter in card.meters)])
        yield Item(
            npc.name,
            brief=words.annotated(text, *card.states, *card.ills),
            secret=npc.secret,
            is_folded=npc.id in fallen and len(fallen) > FALLEN_SHOWN,
            acts=(Act(Draft.of("hit", who=npc.name)), Act(Draft.of("dismiss", who=npc.name))),
        )


@panel("map")
def groups(voice: Voice) -> Iterator[Item]:
    for name, group in voice.state.groups.items():
        if members := [voice.state.characters[who].name for who in group.members]:
            listed = words.listing(map(voice.name, group.members))
            yield Item(name, members, label=_("Group {name}", name=name), text=listed)


@panel("keys")
def identity(voice: Voice, character: Character) -> Iterator[Item]:
    """Who a character is, what the players know of that, and whether they are up or present."""
    known_as = voice.state.known_as.get(character.id)
    both_names = words.both_names(character.name, known_as)
    is_hidden = _("yes") if character.secret else _("no")
    states = ", ".join(cards.states(voice, character))  # such as "dying"
    yield Item("player", character.player)
    yield Item("known_as", known_as, label=_("name"), text=both_names)
    yield Item("secret", character.secret, label=_("hidden"), text=is_hidden)
    yield Item(
        "state", character.state, label=_("state"), text=states or voice.term("ok"), brief=states
    )
    yield Item("away", character.away)

"""The cast, in words."""

from collections.abc import Iterator, Sequence

from events.base import Event
from events.cast import (
    Appeared,
    CameBack,
    CharacterCreated,
    Dismissed,
    Grouped,
    Renamed,
    Returned,
    WentAway,
)
from replay.state import Character, State
from tracker import words
from tracker.engine.objections import objections
from tracker.features.cast.rules import Against
from tracker.features.rolls.notation import notation_of
from tracker.features.sheets.wording import traits_line
from tracker.i18n import N_, _
from tracker.views import cards
from tracker.views.listing import Listing
from tracker.views.screen import ALERT, QUIET, Line
from tracker.views.wording import (
    Json,
    Value,
    Values,
    answered_with_others,
    answers,
    character_json,
    in_status,
    opens_answer,
    story_json,
    story_values,
)
from tracker.voice import Voice

FALLEN_SHOWN = 2  # any more are only counted

answered_with_others(CharacterCreated)
objections({
    Against.NAME_OF_A_TOPIC: (
        N_("{text} is already a place or a topic."),
        N_("Choose another name, or `rename` that one."),
    ),
    Against.NO_ROOM: (
        N_("A campaign holds at most {n} characters at once."),
        N_("`dismiss` those who have left the story."),
    ),
    Against.NAME_TAKEN: (
        N_("“{text}” would be typed like {taken}, who is already here."), N_("Choose another name.")
    ),
    Against.SECRET_NUMBERS: (
        N_("These would number on from the secret {text}, and give them away."),
        N_("Choose another name."),
    ),
    Against.NUMBERS_DIFFER: (N_("This wave would now be numbered differently."), ""),
})  # fmt: skip


@opens_answer(20)
def new_sheets(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    created = [event for event in events if type(event) is CharacterCreated]
    for sheet in created[:1]:
        called = words.listing(event.name for event in created)
        numbers = traits_line(voice, sheet.traits, sheet.numbers, True)
        yield Line(words.labelled(called, numbers or _("no numbers yet")))
        if sheet.player and (
            remarks := notation_of(voice.state).remarks(voice.state, sheet.traits)
        ):
            kept = N_("Kept as typed. A new character by the book has {remarks}.")
            yield Line(_(kept, remarks=words.clauses(remarks)), QUIET)


@answers(Appeared)
def appeared(voice: Voice, event: Appeared) -> Line:
    name = event.name if event.who in voice.state.known_as else voice.name(event.who)
    return Line(_("The players now know of {name}.", name=name), ALERT)


@answers(Renamed)
def renamed(voice: Voice, event: Renamed) -> Iterator[Line]:
    yield Line(f"{event.before} → {event.after}")
    if (character := voice.state.characters.get(event.who)) and character.secret:
        yield Line(_("The players will meet them as {name}.", name=character.name), QUIET)


@answers(Dismissed)
def dismissed(voice: Voice, event: Dismissed) -> Line:
    return Line(_("{name} leaves the story.", name=voice.name(event.who)))


@answers(Returned)
def returned(voice: Voice, event: Returned) -> Line:
    return Line(_("{name} is back, as they were.", name=voice.name(event.who)))


@answers(Grouped)
def grouped(voice: Voice, event: Grouped) -> Line:
    hidden = {c.id for c in voice.state.characters.values() if c.secret and not event.secret}
    members = (words.marked(voice.name(who), who in hidden) for who in event.members)
    return Line(words.labelled(_("Group {name}", name=event.name), words.listing(members)))


@answers(WentAway, CameBack)
def presence(voice: Voice, event: WentAway | CameBack) -> Line:
    away = isinstance(event, WentAway)
    message = N_("{name} is away: gauges stand still.") if away else N_("{name} is back.")
    return Line(_(message, name=voice.name(event.who)))


@in_status(20)
def npcs(voice: Voice) -> Iterator[Listing]:
    cast, voice = (
        [c for c in voice.state.characters.values() if not c.player],
        Voice.of(voice.state),
    )
    fallen = [npc for npc in cast if npc.dead or npc.out]
    folded = {npc.id for npc in fallen} if len(fallen) > FALLEN_SHOWN else set()
    yield Listing(
        _("NPCs"),
        [_npc(voice, npc) for npc in cast if npc.id not in folded],
        folded=[_npc(voice, npc) for npc in cast if npc.id in folded],
        folded_as=_("{n} fallen", n=len(folded)),
    )


def _npc(voice: Voice, character: Character) -> str:
    card = cards.card(voice, character)
    text = " ".join([card.name, *(meter.reading for meter in card.meters)])
    return words.marked(words.annotated(text, *card.states, *card.ills), character.secret)


@story_values(15)
def group_values(voice: Voice) -> Values:
    return {
        f"group:{name}": Value(
            _("Group {name}", name=name), words.listing(map(voice.name, group.members)), quiet=True
        )
        for name, group in voice.state.groups.items()
    }


@story_json(10)
def groups_json(state: State) -> Json:
    groups = {name: group.members for name, group in state.groups.items() if group.members}
    return {
        "groups": {name: [state.characters[w].name for w in ids] for name, ids in groups.items()}
    }


@character_json(0)
def cast_json(state: State, character: Character) -> Json:
    return {
        "player": character.player,
        "state": character.state,
        "away": character.away,
        "secret": character.secret,
        "known_as": state.known_as.get(character.id),
    }

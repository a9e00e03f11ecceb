"""The fields of `pc`, `npc`, `rename`, `dismiss`, `group`, `away` and `back`.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it.

A `Reader` is a cursor on the line: `at` is its position, and `subject` is a name typed before the
command. `crowd` gives the two fields of `all except Ana`, and `called` gives their values. `bare`
drops case and accents, and `same` finds the name that differs only by case or accents.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve

from events.ids import Id
from replay.spelling import bare
from replay.state import State
from tracker.features.cast.grammar import npc_before_add
from tracker.features.cast.known_kinds import known_kinds
from tracker.features.cast.returning import BringBack
from tracker.features.cast.rules import CreateNpc, CreatePc, Dismiss, MakeGroup, Rename, SetPresence
from tracker.features.sheets.blanks import (
    NewName,
    Sheet,
    description,
    npc_sheet,
    numbers_on_a_sheet,
    sheet_values,
)
from tracker.features.sheets.rules import FillSheet
from tracker.features.world import subjects
from tracker.features.world.rules import RenameTopic
from tracker.i18n import _
from tracker.language import one_name
from tracker.language.drafts.before_words import how_many
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, Need, called, crowd, declares, opens
from tracker.language.drafts.kinds import Characters, Name, OneCharacter, Option, Switch
from tracker.language.reader import Reader
from tracker.text import same
from tracker.voice import Voice


class _NpcName(NewName):
    """The name of a new NPC or, before the word `add`, of one who is already here."""

    def read(self, reader: Reader) -> Value:
        known = npc_before_add(reader)
        return (known.name,) if known else super().read(reader)


class _Renamed(OneCharacter):
    """A character, or else a place, a quest or anything that has facts."""

    def options(self, voice: Voice) -> Sequence[Option]:
        topics = dict.fromkeys(_topic_names(voice.state).values())
        return [*super().options(voice), *(Option(name, name) for name in topics)]

    def read(self, reader: Reader) -> Value:
        found: Value
        if topic := subjects.topic_or_quest(reader):
            found = (_topic_names(reader.state)[topic],)
        else:
            found = super().read(reader)
        # A line may stop at its linking word, as in `rename Ana to`.
        if bare(reader.text[reader.at :]) in ("to", "en", "as"):
            reader.word("")  # pass over that word
        return found


def _topic_names(state: State) -> dict[Id, str]:
    """The name of every place, topic and quest, by its id."""
    names: dict[Id, str] = {id: topic.name for id, topic in state.topics.items()}
    return names | {id: quest.name for id, quest in state.quests.items()}


class _Returning(Characters):
    """Those whose players are away, and those who have left the story."""

    def options(self, voice: Voice) -> Sequence[Option]:
        options = list(super().options(voice))
        for departure in voice.state.dismissed.values():
            is_secret = departure.belief == "never_met"  # by the players
            options.append(Option(departure.name, departure.name, is_secret))
        return options

    def read(self, reader: Reader) -> Value:
        names = {left.who: left.name for left in reader.state.dismissed.values()}
        found = []
        while not reader.subject and (who := one_name.dismissed(reader)):
            found.append(names[who])
        return tuple(found) or super().read(reader)


@declares("pc")
def pc(voice: Voice, draft: Draft) -> Iterator[Field]:
    sheet = Sheet(voice, draft)
    yield Field("name", _("Name"), NewName())
    yield from sheet.traits(are_needed=True)
    yield from sheet.others("offered")  # any further traits: asked for, but they may be skipped
    yield from sheet.numbers(numbers_on_a_sheet(voice.state, player=True, draft=draft))
    yield evolve(description(), is_in_usage=False)  # `help` leaves it out of the usage line


@declares("npc")
def npc(voice: Voice, draft: Draft) -> Iterator[Field]:
    """A name, a count and a sheet. With `add`, the sheet is for an NPC who is already here."""
    state = voice.state
    yield Field("name", _("Name"), _NpcName(known_kinds(state)))
    if not draft.one("add"):
        yield how_many()
    if draft.one("add") or _may_be_here_already(state, draft):
        label = _("Add these numbers to an NPC who is already here")
        yield Field("add", label, Switch("add"), need="optional", is_drawn=bool(draft.one("name")))

    sheet = Sheet(voice, draft)
    keys = numbers_on_a_sheet(state, player=False, draft=draft)
    # With no traits, the short way is offered: one pool of dice for every roll, and hit points.
    offered = []
    if not sheet.has_traits:
        offered.append("pool")
        if state.tracks:
            offered.append(state.tracks[0].key)  # the game's main kind of hit points
    # Traits beyond the game's own are asked for only if the game has no such pool.
    others: Need = "optional" if "pool" in keys else "offered"
    yield from npc_sheet(sheet, keys, offered, others)
    yield description()


def _may_be_here_already(state: State, draft: Draft) -> bool:
    """Is the draft for a single NPC, whose name is that of a present one or is not yet given?"""
    if draft.one("count"):
        return False
    name = draft.one("name")
    npcs = [each.name for each in state.characters.values() if not each.player]
    return not name or bool(same(name, npcs))


@declares("rename")
def rename(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("who", _("Rename whom, or what?"), _Renamed())
    yield Field("name", _("New name"), Name(), placeholder=_("NEW"))


@declares("dismiss")
def dismiss(voice: Voice, draft: Draft) -> Iterator[Field]:
    return crowd(draft)


@declares("group")
def group(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("name", _("Name"), Name())
    yield from crowd(draft)


@declares("away")
def away(voice: Voice, draft: Draft) -> Iterator[Field]:
    return crowd(draft, kind=Characters(lambda each: each.player and not each.away))


@declares("back")
def back(voice: Voice, draft: Draft) -> Iterator[Field]:
    return crowd(draft, kind=_Returning(lambda each: each.away))


def written_wave(wave: int | None) -> str:
    """Write how many NPCs a line makes, for the count field. None, for a lone NPC, gives "".

    A wave of one is written `x1`, which makes a group, because a plain 1 would not.
    """
    return "x1" if wave == 1 else str(wave or "")


@opens
def open_pc(voice: Voice, request: CreatePc) -> Draft:
    sheet = sheet_values(voice.state, request.traits, request.numbers)
    return Draft.of("pc", name=request.name, **sheet)


@opens
def open_npc(voice: Voice, request: CreateNpc) -> Draft:
    sheet = sheet_values(voice.state, request.traits, request.numbers)
    return Draft.of("npc", name=request.name, count=written_wave(request.wave), **sheet)


@opens
def open_filled_sheet(voice: Voice, request: FillSheet) -> Draft:
    sheet = sheet_values(voice.state, request.traits, request.numbers)
    return Draft.of("npc", name=voice.state.characters[request.who].name, add="add", **sheet)


@opens
def open_renaming(voice: Voice, request: Rename) -> Draft:
    return Draft.of("rename", who=voice.state.characters[request.who].name, name=request.name)


@opens
def open_renamed_topic(voice: Voice, request: RenameTopic) -> Draft:
    return Draft.of("rename", who=_topic_names(voice.state).get(request.subject), name=request.name)


@opens
def open_dismissal(voice: Voice, request: Dismiss) -> Draft:
    return Draft.of("dismiss", **called(voice, request.who))


@opens
def open_group(voice: Voice, request: MakeGroup) -> Draft:
    return Draft.of("group", name=request.name, **called(voice, request.who))


@opens
def open_presence(voice: Voice, request: SetPresence) -> Draft:
    return Draft.of("away" if request.away else "back", **called(voice, request.who))


@opens
def open_return(voice: Voice, request: BringBack) -> Draft:
    """Reopen a `back` line. Each name is from the dismissed, or else from the request's sheets."""
    names = {sheet.who: sheet.name for sheet in request.sheets}
    names |= {left.who: left.name for left in voice.state.dismissed.values()}
    return Draft.of("back", who=[names[who] for who in request.ids if who in names])

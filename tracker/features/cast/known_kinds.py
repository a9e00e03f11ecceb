"""More NPCs of a kind that is already in the story, with the same numbers.

A wave is several NPCs made by one line: Wolf1 to Wolf3. Its stem, Wolf, is the name of their kind.
A draft is a line in the making, and a card is the screen's form for one. These numbers are only
ever filled in on a card, where the GM sees them: a typed line means just what it says.
"""

from attrs import evolve

from replay.cast import stem_and_number
from replay.spelling import bare
from replay.state import Character, State
from tracker.engine.secrecy.hidden import wave_of_stem
from tracker.features.sheets.blanks import numbers_on_a_sheet, sheet_values
from tracker.language.drafts.draft import Draft, Value

_ONE_MORE = ("x1",)  # the count for a wave of one, which joins the others and takes the next number


def known_kinds(state: State) -> list[str]:
    """The stem of each wave of NPCs that still has someone, the newest first."""
    stems = []
    for group in reversed(state.groups.values()):
        if group.numbered and group.members:
            latest = state.characters[group.members[-1]]
            stem, number = stem_and_number(latest.name)
            if number and not state.is_ours(latest.id):
                stems.append(stem)
    return list(dict.fromkeys(stems))


def more_like(state: State, npc: Character) -> Draft:
    """The draft that adds one more like that NPC. It is secret if they are."""
    stem, number = stem_and_number(npc.name)
    name = stem if number and wave_of_stem(state, stem) else npc.name
    values = {"name": (name,), "count": _ONE_MORE} | _sheet_of(state, npc)
    return Draft("npc", values, secret=npc.secret)


def with_known_numbers(state: State, before: Draft, draft: Draft) -> Draft:
    """Fill in the numbers of a kind, if the card that held `before` has just come to name one.

    Numbers that were filled in for another kind go. Any that the GM gave stay, and get no others.
    """
    if draft.command != "npc" or draft.holder or draft.one("add"):
        return draft
    former = _usual_sheet(state, before)
    usual = _usual_sheet(state, draft)
    given = _given_sheet(draft)
    if usual == former or (given and given != former):
        return draft
    values = {name: value for name, value in draft.values.items() if name not in given}
    if usual and not draft.one("count"):
        values["count"] = _ONE_MORE
    return evolve(draft, values=values | usual)


def _given_sheet(draft: Draft) -> dict[str, Value]:
    """The traits and numbers that a draft holds, by the names of their fields."""
    given = {}
    for name in draft.values:
        if name.startswith(("number-", "trait-", "others")) and draft.every(name):
            given[name] = draft.every(name)
    return given


def _usual_sheet(state: State, draft: Draft) -> dict[str, Value]:
    """The sheet of the latest NPC who has one, of the kind that the draft names.

    With a count, a lone NPC's name is a kind too: two more ogres are like Ogre.
    """
    name = draft.one("name")
    if not name:
        return {}
    alike = []
    if draft.one("count"):
        alike += [each for each in state.characters.values() if bare(each.name) == bare(name)]
    if (wave := wave_of_stem(state, name)) and wave.numbered:
        alike += [state.characters[who] for who in wave.members if who in state.characters]
    for npc in reversed(alike):
        if not npc.player and (sheet := _sheet_of(state, npc)):
            return sheet
    return {}


def _sheet_of(state: State, npc: Character) -> dict[str, Value]:
    """Their traits and numbers, as the values of a draft's fields. Hit points are at their most."""
    numbers = {}
    for key in numbers_on_a_sheet(state, player=False, draft=Draft("npc")):
        if key in npc.numbers:
            numbers[key] = npc.numbers.get(f"{key}_max", npc.numbers[key])
    return {
        name: value for name, value in sheet_values(state, npc.traits, numbers).items() if value
    }

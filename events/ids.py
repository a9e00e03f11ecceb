"""The kinds of id. Each is stored as a number, and mypy keeps one from being taken for another.

An entry is a numbered line of play. A band is the party or, if that has split, one part of it.
"""

from typing import NewType

# An entry's number, which no correction changes. It also names what that entry made, if there can
# be only one: a roll, a wound, a condition, a debt or a reminder.
EntryId = NewType("EntryId", int)

# Anything else that an entry brings into the story: a character, a band, a place, a topic or a
# quest. No two have the same. A holder, which has things, is a character, a place or `STOCK`.
Id = NewType("Id", int)
CharacterId = NewType("CharacterId", Id)
BandId = NewType("BandId", Id)

NO_ENTRY = EntryId(0)  # stands for "no entry". It is also the number of the campaign's creation
FIRST_BAND = BandId(Id(0))  # the band that every campaign starts with
STOCK = Id(0)  # as a holder: the shared supplies of the band that is being played
_IDS_PER_ENTRY = 1_000  # part of the file format


def character_id(entry: int, rank: int) -> CharacterId:
    """The id of a character, from the entry that makes them and their rank in it, from 0.

    The third character that entry 7 makes is 7002. So the id is the same after `fix 7`.
    """
    return CharacterId(Id(entry * _IDS_PER_ENTRY + rank))


def creating_entry(id: Id) -> EntryId:
    """The entry that made whatever has this id: 7, for 7002."""
    return EntryId(id // _IDS_PER_ENTRY)


def characters_among(*holders: Id | None) -> tuple[CharacterId, ...]:
    """Those of these holders that are neither None nor the stock. Do not give it a place."""
    return tuple(CharacterId(holder) for holder in holders if holder)

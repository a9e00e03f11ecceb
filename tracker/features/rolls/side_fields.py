"""The fields of one side in a roll's form: its traits, its modifier and its weapon.

A side rolls with a characteristic, such as Physique, and perhaps one other trait (a Talent), such
as Lance. An NPC may have a flat pool instead: a number of dice that needs no trait.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from events.rolls import RollKind
from replay.rolls import ROLES, usual_weapon
from replay.state import Character, State
from tracker.features.game import game_of
from tracker.features.gear.packs import Packs
from tracker.features.rolls.kinds import (
    GmModifier,
    LateCharacteristic,
    OneTrait,
    RollTraits,
    SideSwitch,
    Weapon,
)
from tracker.features.rolls.sides import usual_stance
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import NONE, Draft
from tracker.language.drafts.fields import Field
from tracker.language.reader import Reader
from tracker.voice import Voice


class Role(NamedTuple):
    """Which side it is."""

    name: str  # in an attack: "attacker" or "defender"
    prefix: str  # what the names of its fields begin with, as in `their_weapon`


ROLLER = Role(name=ROLES[0], prefix="")
OPPONENT = Role(name=ROLES[1], prefix="their_")


def character_called(state: State, name: str) -> Character | None:
    """The character who has exactly that name, if any."""
    return next((each for each in state.characters.values() if each.name == name), None)


@frozen
class DraftedSide:
    """What a draft says so far of who is on one side."""

    role: Role
    members: Sequence[Character]  # several, if they roll together; none, while it is not known
    against: Character | None  # who is on the other side

    @property
    def only(self) -> Character | None:
        """The side's member, if it has exactly one."""
        return self.members[0] if len(self.members) == 1 else None

    @property
    def trait_values(self) -> Mapping[str, int]:
        """The traits of its only member, with their values. It is empty for several members."""
        return self.only.traits if self.only else {}

    def label(self, label: str) -> str:
        """That label, with whose it is if there is another side: "Weapon (Itzili)"."""
        return f"{label} ({self.only.name})" if self.only and self.against else label


def side_fields(voice: Voice, draft: Draft, kind: RollKind, side: DraftedSide) -> Iterator[Field]:
    """That side's fields. The screen draws them only once it is known who is on it."""
    for field in _all_fields(voice, draft, kind, side):
        yield evolve(field, is_drawn=bool(side.members), side=side.only.name if side.only else "")


def _all_fields(voice: Voice, draft: Draft, kind: RollKind, side: DraftedSide) -> Iterator[Field]:
    prefix = side.role.prefix
    yield from _traits(voice, draft, kind, side)
    yield Field(
        f"{prefix}modifier",
        side.label(_("Modifier")),
        GmModifier(),
        need="optional",
        comes_next=None if side.against else _anywhere,  # as in `vs 2 +1`
        short_label=_("Modifier"),
        is_in_usage=side.role == ROLLER,
    )
    yield Field(
        f"{prefix}raw",
        side.label(_("No penalties")),
        SideSwitch(["raw"]),
        need="optional",
        short_label=_("No penalties"),
        is_in_usage=side.role == ROLLER,
    )
    if kind == "attack":
        yield _weapon(voice.state, draft, side)


def _anywhere(reader: Reader) -> bool:
    """Let a field be read anywhere in the line, where no other side could be meant."""
    return True


def _traits(voice: Voice, draft: Draft, kind: RollKind, side: DraftedSide) -> Iterator[Field]:
    """The field of the side's traits; and one for a characteristic, if only a Talent is chosen."""
    state = voice.state
    traits_field = f"{side.role.prefix}traits"
    base_field = f"{side.role.prefix}base"
    characteristics = game_of(state).characteristics(state.ruleset)
    chosen = draft.every(traits_field)
    offered = _on_offer(state, kind, side.members, chosen)
    needs_a_trait = not _needs_no_trait(state, side.members)
    has_nothing_to_choose = not offered and not needs_a_trait  # as for an NPC with only a pool
    if side.members and has_nothing_to_choose:
        return

    usual = _usual_traits(kind, side)
    owner = ", ".join(member.name for member in side.members)
    lacks_a_base = needs_a_trait and _is_talent_alone(chosen, characteristics)
    # The base is the characteristic. It is `late` if the second field gave it, after the Talent.
    late_base = draft.every(base_field) if lacks_a_base else ()
    kind_of_field = _kind_of_field(kind, characteristics)
    yield Field(
        traits_field,
        _question(side),
        kind_of_field(offered, owner, late_base, values=side.trait_values),
        need="needed" if usual or needs_a_trait else "optional",
        default=usual,
        short_label=_("Traits"),
        comes_next=_anywhere if _owns_every_trait_typed(side) else None,
    )

    if lacks_a_base:
        bases = [trait for trait in offered if trait in characteristics]
        yield Field(base_field, _("With which characteristic?"), LateCharacteristic(bases, owner))


def _kind_of_field(kind: RollKind, characteristics: Sequence[str]) -> type[RollTraits]:
    """Choose the field's class. A `save`, or a game with no characteristics, takes one trait."""
    return RollTraits if characteristics and kind != "save" else OneTrait


def _question(side: DraftedSide) -> str:
    if side.only:
        return _("{name} rolls with what?", name=side.only.name)
    return _("With which traits?")


def _usual_traits(kind: RollKind, side: DraftedSide) -> tuple[str, ...]:
    """In an attack, the traits that this side last fought with."""
    if kind != "attack" or not side.only:
        return ()
    stance = usual_stance(side.only, side.role.name)
    return stance.traits if stance else ()


def _is_talent_alone(chosen: Sequence[str], characteristics: Sequence[str]) -> bool:
    """Whether traits are chosen, and none is a characteristic, in a game that has some."""
    return bool(chosen and characteristics) and set(chosen).isdisjoint(characteristics)


def _owns_every_trait_typed(side: DraftedSide) -> bool:
    """Whether a trait anywhere in the line must be this side's, since no opponent has any."""
    return side.role == ROLLER and not (side.against and side.against.traits)


def _on_offer(
    state: State, kind: RollKind, members: Sequence[Character], chosen: Sequence[str]
) -> list[str]:
    """List the traits to choose from: the members' own, or for a `save` their characteristics.

    If the game lets a character roll a trait that they lack, at a penalty, the rest of the party's
    traits come next. Any others that are `chosen` already come last.
    """
    game = game_of(state)
    traits = [trait for member in members for trait in member.traits]
    may_be_untrained = state.settings.get("untrained", "off") != "off"
    if traits and may_be_untrained and game.untrained(state, kind):
        traits += (trait for member in state.party for trait in member.traits)
    if kind == "save":
        characteristics = game.characteristics(state.ruleset)
        traits = [trait for trait in traits if trait in characteristics]
    offered = list(dict.fromkeys(traits))
    return offered + [trait for trait in chosen if trait not in offered]


def _needs_no_trait(state: State, members: Sequence[Character]) -> bool:
    """Whether they can roll with no trait named.

    A flat pool can, and so can a ruleset's own dice if it has no characteristics.
    """
    if not game_of(state).characteristics(state.ruleset):
        return state.ruleset.dice is not None
    return bool(members) and all("pool" in member.numbers for member in members)


def _weapon(state: State, draft: Draft, side: DraftedSide) -> Field:
    """Return the field of that side's weapon.

    A line that names no weapon takes the one that they last used. So if the field is emptied, the
    line must say `with none`.
    """
    usual = weapon_in_hand(state, side.only, side.role) if side.only else ""
    must_say_none = bool(usual) or (
        side.role == ROLLER and _would_take_the_defenders_weapon(state, draft, side)
    )
    return Field(
        f"{side.role.prefix}weapon",
        side.label(_("Weapon")),
        Weapon(side.only, side.against),
        need="optional",
        lead=spelled("with"),
        default=(usual,) if usual else (),
        short_label=_("Weapon"),
        if_empty=spelled("none") if must_say_none else "",
    )


def weapon_in_hand(state: State, character: Character, role: Role) -> str:
    """The weapon that is remembered for them, if they still hold it."""
    usual = usual_weapon(character, role.name)
    return usual if usual and Packs(state).held(character.id, usual) else ""


def _would_take_the_defenders_weapon(state: State, draft: Draft, attacker: DraftedSide) -> bool:
    """Whether the defender's `with …` would be read as the attacker's, if the attacker had none.

    A lone `with` is the attacker's, unless only the defender holds that thing.
    """
    if not (attacker.only and attacker.against):
        return False
    theirs = draft.one(f"{OPPONENT.prefix}weapon")
    # A defender who goes without their usual weapon has `with none` in the line.
    if not theirs and weapon_in_hand(state, attacker.against, OPPONENT):
        theirs = NONE
    is_theirs_alone = theirs in attacker.against.items and theirs not in attacker.only.items
    return bool(theirs) and not is_theirs_alone

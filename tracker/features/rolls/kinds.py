"""The kinds of field that only a roll's form has: rollers, traits, a modifier, a target, a weapon.

A `Kind` gives a field's `options` for the screen, `read`s its value from a typed line, and `write`s
that value back as part of a line. A value is always a tuple of strings.

A side rolls with a characteristic, such as Physique, and perhaps one other trait (a Talent), such
as Lance.

A `Voice` is the campaign's state, with the way to name its characters. A `Reader` goes through the
typed line: `sees` only looks ahead, and `takes` also moves on. `bare` strips case and accents.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from attrs import Factory, evolve, frozen

from replay.spelling import bare
from replay.state import Character
from tracker import limits, words
from tracker.features.dice.faces import EQUALS
from tracker.features.gear import naming
from tracker.features.rolls import contest, sides
from tracker.features.rolls.clauses import clause_words
from tracker.features.sheets.fields import trait_reading
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language import names, one_name, terms
from tracker.language.drafts.draft import ALL, NONE, WANTED, Value
from tracker.language.drafts.kinds import (
    Characters,
    Choice,
    Control,
    Kind,
    OneCharacter,
    Option,
    written_name,
)
from tracker.language.reader import Reader, typeable
from tracker.language.registry import profile_of
from tracker.voice import Voice


class Rollers(Characters):
    """The names of those who roll. A trait that follows them is not taken for a name cut short."""

    def read(self, reader: Reader) -> Value:
        if reader.subject:  # the line began with their names
            return super().read(reader)
        given = names.as_given(
            reader, lambda: reader.sees_keyword("except") or contest.no_other_roller(reader)
        )
        value = []
        for each in given:
            if each is None:  # the word `all`
                value.append(ALL)
            elif isinstance(each, str):  # a group
                value.append(each)
            else:
                value.append(reader.state.characters[each].name)
        return tuple(value)


@frozen
class RollTraits(Kind):
    """A side's characteristic and its other trait: `Physique+Lance`."""

    names: Sequence[str]  # of the traits to choose from
    owner: str  # the name of whoever rolls, for a refusal
    base: Value = ()  # the characteristic, if it was asked for apart
    values: Mapping[str, int] = Factory(dict)  # by trait, if only one character rolls
    control: ClassVar[Control] = "several"

    def placeholder(self, voice: Voice) -> str:
        return _("TRAITS")

    def options(self, voice: Voice) -> Sequence[Option]:
        """List each trait with its value. Tapping one replaces the chosen one of its `family`."""
        options = []
        for name in self.names:
            family = "characteristic" if name in voice.state.ruleset.traits else "talent"
            value = ""
            if name in self.values:
                value, _level = trait_reading(voice.state, self.values[name])
            options.append(Option(name, name, family=family, detail=value))
        return options

    def read(self, reader: Reader) -> Value:
        reader.takes(sides.PLUS)
        if reader.sees_keyword(*sides.CLAUSES) or sides.at_target(reader):
            raise reader.wanted(_("a trait's name"))
        traits = [self._read_one_trait(reader)]
        while reader.takes(sides.PLUS) or sides.at_trait(reader, self.names):
            traits.append(self._read_one_trait(reader))
        return tuple(traits)

    def _read_one_trait(self, reader: Reader) -> str:
        """Read the name of one trait."""
        unknown = N_("{name} has no “{typed}” to use here.")
        return terms.pick(reader, _("a trait's name"), self.names, unknown, self.owner)

    def write(self, voice: Voice, value: Value) -> str:
        return "+".join(_written_trait(voice, trait) for trait in (*value, *self.base))


def _written_trait(voice: Voice, trait: str) -> str:
    """A trait as it is typed. `Physique` is a keyword elsewhere, but needs no quotes in a roll."""
    if trait in voice.state.ruleset.traits and bare(trait) not in clause_words():
        return typeable(trait)
    return written_name(voice, trait)


class OneTrait(RollTraits):
    """For a roll that takes a single trait, as `save` does."""

    control = "one"

    def placeholder(self, voice: Voice) -> str:
        return _("TRAIT")


class LateCharacteristic(OneTrait):
    """The characteristic that is asked for afterwards, if a side has chosen only a Talent.

    It writes nothing: the side's `RollTraits` writes it with the Talent.
    """

    def write(self, voice: Voice, value: Value) -> str:
        return ""


class GmModifier(Kind):
    """The GM's own bonus or penalty. It is typed with its sign, as a target is not."""

    control = "blank"

    def placeholder(self, voice: Voice) -> str:
        return _("±N")

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(f"{n:+}", words.signed(n)) for n in (-2, -1, 1, 2)]

    def read(self, reader: Reader) -> Value:
        if not reader.at_signed:
            raise reader.wanted(_("a modifier"), hint=_("A modifier has its sign, as in -1."))
        total = 0
        while reader.at_signed:
            total += reader.number(_("a modifier"), -limits.DICE, limits.DICE)
        return (f"{total:+}",)

    def write(self, voice: Voice, value: Value) -> str:
        return value[0]


class SideSwitch(Choice):
    """A keyword that is there or not, and that belongs to the side which it follows."""

    control = "switch"


@frozen
class Target(Kind):
    """What a roll is against: a number, or an opponent's name. It reads and writes its own `vs`."""

    takes_a_number: bool
    opponents: OneCharacter | None  # who may oppose it; None if nobody may
    is_an_npcs: bool = False  # an NPC makes the roll
    control: ClassVar[Control] = "blank"

    def placeholder(self, voice: Voice) -> str:
        if not self.takes_a_number:
            return f"{spelled('vs')} {_('NAME')}"
        target = _("TARGET") if self.opponents else _("N")
        return f"{spelled('vs')} {target}"

    def options(self, voice: Voice) -> Sequence[Option]:
        """The game's usual targets, then the opponents, the likeliest first."""
        profile = profile_of(voice.state)
        options = []
        if self.takes_a_number and profile.difficulties:
            for name, target in profile.difficulties.items():
                options.append(Option(str(target), f"{words.capital(name)} {target}"))
        elif self.takes_a_number:
            options += (Option(str(target), str(target)) for target in profile.targets)
        if self.opponents:
            options += self._opponents_in_order(voice, self.opponents.options(voice))
        return options

    def _opponents_in_order(self, voice: Voice, offered: Sequence[Option]) -> list[Option]:
        """Put the likeliest first, and fold the unlikely away behind one button.

        When Ana attacks, the wolves in the fight are in view, and the rest are "Someone else".
        """
        state = voice.state
        cast = {each.name: each for each in state.characters.values()}

        def is_an_enemy(option: Option) -> bool:
            is_ours = state.is_ours(cast[option.value].id)
            return is_ours if self.is_an_npcs else not is_ours

        def is_fighting(option: Option) -> bool:
            lineup = state.fight.lineup if state.fight else ()
            return any(cast[option.value].id in turn for turn in lineup)

        def unlikelihood(option: Option) -> tuple[bool, bool, bool]:
            """Sort first the roller's enemies, then whoever is in the fight, and followers last."""
            is_a_follower = bool(cast[option.value].follower)
            return not is_an_enemy(option), not is_fighting(option), is_a_follower

        opponents = sorted(offered, key=unlikelihood)
        if self.takes_a_number:  # where numbers are offered too, every opponent is folded
            return [evolve(each, folded_as=_("An opponent")) for each in opponents]
        foes = [each for each in opponents if is_an_enemy(each) and is_fighting(each)]
        if not foes:
            return opponents
        others = opponents[len(foes) :]  # the foes were sorted first
        return foes + [evolve(each, folded_as=_("Someone else")) for each in others]

    def read(self, reader: Reader) -> Value:
        cast = reader.state.characters.values()
        if self.opponents and any(reader.text == character.name for character in cast):
            return (reader.rest(),)  # the text is just a name, typed in a form's box with no quotes
        has_vs = reader.keyword("vs")
        if has_vs and (reader.done or reader.sees(EQUALS)):
            return WANTED  # the line stops short, so the target is to be asked for
        if self.takes_a_number:
            target = contest.difficulty(reader, required=not self.opponents)
            if target is not None:
                return (str(target),)
        is_mid_line = reader.at > 0
        # In a whole line, a word with no `vs` before it is an opponent only if it is a name.
        if not has_vs and is_mid_line and not one_name.at_name(reader):
            raise reader.wanted(_("a target"))
        # `then` says that a trait may follow the name, as in `vs wolf phy`, and is no part of it.
        return (names.character(reader, then="traits").name,)

    def write(self, voice: Voice, value: Value) -> str:
        [target] = value
        is_a_number = target.removeprefix("-").isdecimal()
        if is_a_number:
            return f"{spelled('vs')} {target}"
        difficulties = profile_of(voice.state).difficulties
        # An NPC called Difficile needs quotes, or the name would be read back as that difficulty.
        if terms.adjective(Reader(target, voice.state), difficulties):
            return f"{spelled('vs')} {_in_quotes(target)}"
        return f"{spelled('vs')} {written_name(voice, target)}"


class Opponent(Target):
    """The target of an attack, which is never a number."""

    control = "one"


def _in_quotes(name: str) -> str:
    """That name in quotes, even if it is a single word."""
    typed = typeable(name)
    is_quoted_already = typed != name
    return typed if is_quoted_already else f'"{name}"'


@frozen
class Carried(Kind):
    """One of the things that someone carries. Its value is the thing's stored name."""

    owner: Character | None

    def placeholder(self, voice: Voice) -> str:
        return _("THING")

    def options(self, voice: Voice) -> Sequence[Option]:
        things = self.owner.items if self.owner else ()
        return [Option(thing, voice.supply(thing)) for thing in things]

    def read(self, reader: Reader) -> Value:
        reader.filler("a an un une")
        things = self.owner.items if self.owner else ()
        return (naming.thing(reader, things, until=clause_words()),)

    def write(self, voice: Voice, value: Value) -> str:
        [thing] = value
        if thing == NONE:
            return written_name(voice, thing)
        if thing in voice.state.things:
            return written_name(voice, voice.supply(thing))
        # With no quotes, an unknown thing might be read as the start of a known thing's name.
        return _in_quotes(thing)


@frozen
class Weapon(Carried):
    """Anything that a side carries, or `none`."""

    opponent: Character | None

    def options(self, voice: Voice) -> Sequence[Option]:
        """The things that have an Impact come first. If there are any, the rest are folded."""
        weapons = []
        others = []
        for option in super().options(voice):
            thing = voice.state.things.get(option.value)
            if thing and thing.impact is not None:
                weapons.append(option)
            else:
                others.append(option)
        no_weapon = Option(NONE, _("No weapon"))
        if not weapons:
            return [*others, no_weapon]
        folded = [evolve(each, folded_as=_("Something else")) for each in others]
        return [*weapons, no_weapon, *folded]

    def read(self, reader: Reader) -> Value:
        """Read a weapon's name, or `none`. One that only the other side holds is left for them."""
        if reader.keyword("none"):
            return (NONE,)
        reader.filler("a an un une")
        if reader.sees_keyword("dilemme"):
            raise reader.wanted(_("a thing"))
        own = list(self.owner.items) if self.owner else []
        theirs = list(self.opponent.items) if self.opponent else []
        thing = naming.thing(reader, [*own, *theirs], clause_words())
        if thing in theirs and thing not in own:
            raise reader.refuse(_("Only the other side holds “{typed}”.", typed=thing))
        return (thing,)

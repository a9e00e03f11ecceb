"""Reading a roll: who throws what, against what, and for which price."""

import re
from collections.abc import Collection, Sequence

import attrs

from events.rolls import Kind
from replay.spelling import bare
from replay.state import Character
from tracker import limits, words
from tracker.engine.request import Selection, Who
from tracker.features.game import Approach, game_of
from tracker.features.gear import naming
from tracker.features.rolls.rules import Dilemme, Roll
from tracker.features.rolls.together import RollTogether, rollers
from tracker.features.wounds.grammar import severity_of
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS, keywords
from tracker.language import amounts, names, terms
from tracker.language.reader import Reader, did_you_mean
from tracker.refusal import Refusal
from tracker.text import fitting, near, same, starts

_PLUS = re.compile(r"\+(?!\s*[0-9])")
_PLUS_AFTER_TARGET = re.compile(r"\+(?=\s*(?:$|[^\s0-9]))")
_PRICES = ("hit", "wound", "lose")
_CLAUSES = ("vs", "raw", "favour", "impact", "dilemme", "with")

keywords(
    vs="contre versus",
    favour="avantage favor",
    raw="brut",
    dilemme="dilemme dilemma",
    impact="impact",
)


def read_roll(reader: Reader, kind: Kind) -> Roll | RollTogether:
    """Everything but the dice."""
    if kind in ("endure", "delicate"):
        return Roll(kind, (Approach(names.character(reader).id),))
    who = None
    if kind == "attack":
        roller = names.character(reader, "traits")
    else:
        who, order = names.in_order(reader, lambda: _no_other_roller(reader), "traits")
        roller = reader.state.characters[who.ids[0]]
    if who and who.called != Selection((roller.id,)):
        return _together(reader, kind, who, order)
    approaches, target = [_approach(reader, kind, roller)], None
    weapon = _weapon(reader, approaches) if kind == "attack" else None
    if _target_comes(reader):
        if not (reader.keyword("vs") or kind == "attack" or _at_target(reader)):
            reader.one_of("vs")
        target = None if kind == "attack" else _difficulty(reader, required=kind == "save")
        if target is None:
            approaches.append(_opponent(reader, kind, approaches[0]))
    else:
        _check_no_target(reader)
    favoured = approaches[0].who if target is None and len(approaches) == 2 else None
    return _clauses(reader, Roll(kind, tuple(approaches), target, favoured), weapon)


def _target_comes(reader: Reader) -> bool:
    game = game_of(reader.state)
    return game.has_targets and (
        game.needs_target or bool(reader.sees_keyword("vs")) or _at_target(reader)
    )


def _check_no_target(reader: Reader) -> None:
    if reader.keyword("vs"):
        raise Refusal(
            _("In {game}, the skill itself sets the target.", game=reader.state.ruleset.title),
            _("For example: {example}", example=_(reader.profile.examples["roll"])),
        )


def _no_other_roller(reader: Reader) -> bool:
    """A trait wins over someone's name, unless that is whole or a comma comes first."""
    if reader.sees_keyword("and") or reader.bare_word == "&":
        return False
    traits = {trait for character in reader.state.characters.values() for trait in character.traits}
    is_whole = reader.bare_word in reader.roster.exact and not same(reader.peek(), traits)
    return (
        not (is_whole or (names.at_name(reader) and not _at_trait(reader, traits)))
        or bool(reader.sees_keyword(*_CLAUSES))
        or _at_target(reader)
    )


def _together(reader: Reader, kind: Kind, who: Who, order: list[int | str]) -> RollTogether:
    """The traits are read as if one sheet held all of theirs."""
    state, able = reader.state, rollers(reader.state, who)
    ids = (
        id
        for each in order
        for id in ([each] if isinstance(each, int) else state.groups[each].members)
    )
    members = [state.characters[id] for id in dict.fromkeys(ids) if id in able]
    traits = {bare(trait): trait for member in reversed(members) for trait in member.traits}
    are_flat = all("pool" in member.numbers for member in members)
    sheet = attrs.evolve(
        members[0],
        traits=dict.fromkeys(traits.values(), 0),
        numbers={"pool": 0} if are_flat else {},
    )
    way, target = _approach(reader, kind, sheet), None
    if not _target_comes(reader):
        _check_no_target(reader)
    else:
        if not _at_target(reader):
            reader.one_of("vs")
        if (target := _difficulty(reader, required=False)) is None:
            raise Refusal(
                _("Several roll together only against a fixed target."),
                _("Give a number, or type one line each."),
            )
    impact = (
        amounts.amount(reader, _("an Impact"))
        if kind == "save" and reader.keyword("impact")
        else None
    )
    if not reader.done and reader.sees_keyword("dilemme"):
        raise Refusal(
            _("A Dilemme is one character's."),
            _("Type that character's roll on a line of its own."),
        )
    ways = (
        attrs.evolve(
            way,
            who=m.id,
            base=way.base if "pool" not in m.numbers or same(way.base or "", m.traits) else None,
        )
        for m in members
    )
    return RollTogether(who, kind, tuple(ways), target, impact)


def _approach(reader: Reader, kind: Kind, character: Character) -> Approach:
    base, trait = _traits(reader, character)
    if kind == "save" and trait:
        raise Refusal(
            _("A Sauvegarde uses the characteristic alone."),
            _("Leave the Talent out; `+1` gives a bonus die."),
        )
    modifier, raw = 0, False
    while True:
        if reader.at_signed:
            modifier += reader.number(_("a modifier"), -limits.DICE, limits.DICE)
        elif reader.keyword("raw"):
            raw = True
        else:
            return Approach(character.id, base, trait, modifier, raw)


def _weapon(reader: Reader, sides: Sequence[Approach]) -> str | None:
    """What follows `with`. It is empty for `with none`."""
    if not reader.keyword("with"):
        return None
    if reader.keyword("none"):
        return ""
    reader.filler("a an un une")
    held = [name for side in sides for name in reader.state.characters[side.who].items]
    return naming.thing(reader, held, until=_clause_words())


def _clause_words() -> set[str]:
    return {word for key in _CLAUSES for word in SPELLINGS[key]}


def _armed(reader: Reader, roll: Roll, own: str | None, weapon: str) -> tuple[str | None, str]:
    """A weapon named after both sides is the attacker's, unless only the defender can mean it."""
    attacker, defender = (reader.state.characters[side.who].items for side in roll.approaches)
    if own is not None or (weapon in defender and weapon not in attacker):
        return own, weapon
    return weapon, ""


def _traits(reader: Reader, character: Character) -> tuple[str | None, str | None]:
    """A characteristic and perhaps one more trait, in either order. A flat pool needs neither."""
    characteristics = game_of(reader.state).characteristics(reader.state.ruleset)
    if not characteristics:
        if (
            reader.state.ruleset.dice
            and not _at_trait(reader, character.traits)
            and _ends_a_side(reader)
        ):
            return None, None
        return terms.trait(reader, character, character.traits, _("a skill")), None
    bases = [trait for trait in character.traits if trait in characteristics]
    others = [trait for trait in character.traits if trait not in characteristics]
    others += _borrowed(reader, character, characteristics)
    flat = "pool" in character.numbers
    if flat and not reader.takes(_PLUS):
        reader.expect(lambda: character.traits)
        if not _at_trait(reader, character.traits) and _ends_a_side(reader):
            return None, None
    elif not reader.done and not _at_trait(reader, character.traits) and _ends_a_side(reader):
        raise _needs_characteristic(character, bases)

    if not (flat or bases):
        raise _needs_characteristic(character, bases)
    base_first = bool(bases) and bool(
        fitting(reader.peek(), bases) or not fitting(reader.peek(), others)
    )
    first = terms.trait(reader, character, bases if base_first else others, _("a trait's name"))
    second = None
    if reader.takes(_PLUS) or _at_trait(reader, others if base_first else bases):
        second = terms.trait(
            reader, character, others if base_first else bases, _("a trait's name")
        )
    if not (base_first or second or flat):
        raise _needs_characteristic(character, bases)
    if reader.sees(_PLUS):
        raise Refusal(
            _("A roll takes one characteristic and at most one other trait."),
            _("Choose one; `+1` gives a bonus."),
        )
    return (first, second) if base_first else (second, first)


def _borrowed(reader: Reader, character: Character, characteristics: list[str]) -> list[str]:
    """Where the game has a rule for the untrained: others' traits that the line may mean.

    An NPC's is taken only in full, since the players will read its name.
    """
    if "untrained" not in reader.state.settings:
        return []
    ahead = re.findall(r"[^\W\d][\w'-]*", reader.plain[reader.at :])[:2]
    typed = [word for word in ahead if not fitting(word, character.traits)]
    return [
        trait
        for other in reader.state.characters.values()
        for trait in other.traits
        if trait not in characteristics
        and not same(trait, character.traits)
        and any(starts(word, trait) if other.player else same(word, [trait]) for word in typed)
    ]


def _at_trait(reader: Reader, traits: Collection[str]) -> bool:
    """The roller's own trait wins over someone's name, unless a comma comes first."""
    if reader.sees_keyword(*_CLAUSES) or _at_target(reader):
        return False
    is_name = reader.after_comma and reader.roster.knows(reader.peek())
    return bool(fitting(reader.peek(), traits)) and not is_name


def _ends_a_side(reader: Reader) -> bool:
    word, ends = reader.peek(), reader.at_number or reader.sees_keyword(*_CLAUSES)
    return bool(not word or ends or _at_target(reader) or names.at_name(reader))


def _at_target(reader: Reader) -> bool:
    """`vs` may be left out before a number with no sign, or a difficulty."""
    start, named = reader.at, terms.adjective(reader, reader.profile.difficulties)
    reader.at = start
    return bool(named) or (reader.at_number and not reader.at_signed)


def _needs_characteristic(character: Character, bases: list[str]) -> Refusal:
    if not bases:
        hint = _("`set {name} pool 3` gives some.", name=character.name)
        return Refusal(_("{name} has no dice.", name=character.name), hint)
    return Refusal(
        _("{name}'s roll needs a characteristic.", name=character.name),
        _("Put {choices} just after the name.", choices=words.choices(bases)),
    )


def _difficulty(reader: Reader, required: bool) -> int | None:
    difficulties = reader.profile.difficulties
    reader.expect(lambda: difficulties)
    if name := terms.adjective(reader, difficulties):
        return difficulties[name]
    if reader.at_number:
        target = reader.number(_("a target"), 1 if difficulties else -limits.DICE, limits.DICE)
        reader.takes(_PLUS_AFTER_TARGET)  # Catchaluk writes its targets as 12+
        return target
    close = fitting(reader.peek(), difficulties) or near(reader.peek(), difficulties, 0.75)
    cast = [character.name for character in reader.state.characters.values()]
    if close and (required or not fitting(reader.peek(), cast)):
        raise Refusal(reader.wanted(_("a target")).message, did_you_mean(close[:1]))
    if required or reader.done:
        if not required:
            reader.expect(lambda: cast)
        raise reader.wanted(_("a target"))
    return None


def _opponent(reader: Reader, kind: Kind, first: Approach) -> Approach:
    opponent = _approach(reader, kind, names.character(reader, "traits"))
    if opponent.who == first.who:
        name = reader.state.characters[first.who].name
        raise reader.refuse(_("{name} is on both sides.", name=name))
    return opponent


def _clauses(reader: Reader, roll: Roll, weapon: str | None) -> Roll:
    """`favour`, `impact`, `dilemme` and `with`, in any order. `weapon` is the attacker's."""
    game = game_of(reader.state)
    has = {"favour": game.has_favour, "dilemme": game.has_dilemmes}
    fitting_here = {
        "favour": len(roll.approaches) == 2 and has["favour"],
        "impact": roll.kind in ("attack", "save"),
        "dilemme": has["dilemme"],
    }
    open_clauses = [clause for clause, fits in fitting_here.items() if fits]
    other = ""
    while True:
        may_arm = roll.kind == "attack" and not (other and weapon is not None)
        if may_arm and (named := _weapon(reader, roll.approaches)) is not None:
            weapon, other = (named, other) if other else _armed(reader, roll, weapon, named)
            continue
        if not (clause := reader.keyword(*open_clauses)):
            break
        open_clauses.remove(clause)
        if clause == "favour":
            favoured = None if reader.keyword("none") else _one_of_the_sides(reader, roll)
            roll = attrs.evolve(roll, favoured=favoured)
        elif clause == "impact":
            roll = attrs.evolve(roll, impact=amounts.amount(reader, _("an Impact")))
        else:
            roll = attrs.evolve(roll, dilemme=_dilemme(reader, roll))
    if not reader.done and roll.kind != "attack" and reader.bare_word in SPELLINGS["with"]:
        raise Refusal(
            _("Only an `attack` takes a weapon."),
            _("Put it in a caption, after a colon."),
        )
    if not reader.done and (clause := reader.sees_keyword("favour", "dilemme")):
        if not has[clause]:
            message = _(
                "{game} has no `{word}`.", game=reader.state.ruleset.title, word=reader.peek()
            )
            raise Refusal(message, _("A modifier such as `+1` does the same job."))
        if clause == "dilemme":
            raise Refusal(_("A roll has at most one Dilemme."), _("Keep one price."))
    return attrs.evolve(roll, weapons=(weapon or "", other)) if weapon or other else roll


def _one_of_the_sides(reader: Reader, roll: Roll) -> int:
    sides = {reader.state.characters[side.who].name: side.who for side in roll.approaches}
    return sides[
        terms.pick(reader, _("a name"), sides, N_("“{typed}” is not a side of this roll."))
    ]


def _dilemme(reader: Reader, roll: Roll) -> Dilemme:
    """It is the first player character's, unless a name comes before the price."""
    sides = [reader.state.characters[side.who] for side in roll.approaches]
    who = next((side for side in sides if side.player), sides[0]).id
    is_name = fitting(reader.peek(), (side.name for side in sides))
    if is_name and not reader.sees_keyword(*_PRICES):
        start, named = reader.at, _one_of_the_sides(reader, roll)
        if reader.at_quote or reader.sees_keyword(*_PRICES):
            who = named
        else:
            reader.move_to(start)
    price = reader.keyword(*_PRICES)
    if price == "hit":
        return Dilemme(who, "hit", amount=amounts.amount(reader, _("an Impact")))
    if price == "lose":
        lot = naming.lot(reader, reader.state.characters[who].items, until=_clause_words())
        if lot.count is None:
            raise reader.wanted(_("a number of things"))
        return Dilemme(who, "lose", lot.thing, lot.count)
    if price == "wound":
        severity = severity_of(reader)
        return Dilemme(who, severity, reader.word(_("some text")) if reader.at_quote else "")
    if not reader.at_quote:
        raise reader.wanted(_("a price: text in quotes, `hit N`, `wound light` or `lose THING`"))
    return Dilemme(who, "text", reader.word(_("some text")))

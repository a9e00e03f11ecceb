"""Reading a roll: who throws what, against what, and for which price."""

import re
from collections.abc import Collection

import attrs

from events.rolls import Kind
from replay.state import Character
from tracker import limits, words
from tracker.features.game import Approach, game_of
from tracker.features.rolls.rules import Dilemme, Roll
from tracker.features.wounds.grammar import severity_of
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import amounts, names, terms
from tracker.language.reader import Reader, did_you_mean
from tracker.refusal import Refusal
from tracker.text import fitting, near

_PLUS = re.compile(r"\+(?!\s*[0-9])")
_PLUS_AFTER_TARGET = re.compile(r"\+(?=\s*(?:$|[^\s0-9]))")
_CLAUSES = ("vs", "raw", "favour", "impact", "dilemme")

keywords(
    vs="contre versus",
    favour="avantage favor",
    raw="brut",
    dilemme="dilemme dilemma",
    impact="impact",
)


def read_roll(reader: Reader, kind: Kind) -> Roll:
    """Everything but the dice."""
    if kind in ("endure", "delicate"):
        return Roll(kind, (Approach(names.character(reader).id),))
    approaches, target = [_approach(reader, kind)], None
    if game_of(reader.state).has_targets:
        if not (reader.keyword("vs") or kind == "attack" or _at_target(reader)):
            reader.one_of("vs")
        target = None if kind == "attack" else _difficulty(reader, required=kind == "save")
        if target is None:
            approaches.append(_opponent(reader, kind, approaches[0]))
    elif reader.keyword("vs"):
        raise Refusal(
            _("In {game}, the skill itself sets the target.", game=reader.state.ruleset.title),
            _("For example: {example}", example=_(reader.profile.examples["roll"])),
        )
    favoured = approaches[0].who if target is None and len(approaches) == 2 else None
    return _clauses(reader, Roll(kind, tuple(approaches), target, favoured))


def _approach(reader: Reader, kind: Kind) -> Approach:
    character = names.character(reader, "traits")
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


def _traits(reader: Reader, character: Character) -> tuple[str | None, str | None]:
    """A characteristic and perhaps one more trait, in either order. A flat pool needs neither."""
    characteristics = game_of(reader.state).characteristics(reader.state.ruleset)
    if not characteristics:
        return terms.trait(reader, character, character.traits, _("a skill")), None
    bases = [trait for trait in character.traits if trait in characteristics]
    others = [trait for trait in character.traits if trait not in characteristics]
    flat = "pool" in character.numbers
    if flat and not reader.takes(_PLUS):
        reader.expect(lambda: character.traits)
        if not _at_trait(reader, character.traits) and _ends_a_side(reader):
            return None, None
    elif not reader.done and not _at_trait(reader, character.traits) and _ends_a_side(reader):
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
    opponent = _approach(reader, kind)
    if opponent.who == first.who:
        name = reader.state.characters[first.who].name
        raise reader.refuse(_("{name} is on both sides.", name=name))
    return opponent


def _clauses(reader: Reader, roll: Roll) -> Roll:
    """`favour`, `impact` and `dilemme`, in any order, once each."""
    game = game_of(reader.state)
    has = {"favour": game.has_favour, "dilemme": game.has_dilemmes}
    fitting_here = {
        "favour": len(roll.approaches) == 2 and has["favour"],
        "impact": roll.kind in ("attack", "save"),
        "dilemme": has["dilemme"],
    }
    open_clauses = [clause for clause, fits in fitting_here.items() if fits]
    while clause := reader.keyword(*open_clauses):
        open_clauses.remove(clause)
        if clause == "favour":
            favoured = None if reader.keyword("none") else _one_of_the_sides(reader, roll)
            roll = attrs.evolve(roll, favoured=favoured)
        elif clause == "impact":
            roll = attrs.evolve(roll, impact=amounts.amount(reader, _("an Impact")))
        else:
            roll = attrs.evolve(roll, dilemme=_dilemme(reader, roll))
    if not reader.done and (clause := reader.sees_keyword("favour", "dilemme")):
        if not has[clause]:
            message = _(
                "{game} has no `{word}`.", game=reader.state.ruleset.title, word=reader.peek()
            )
            raise Refusal(message, _("A modifier such as `+1` does the same job."))
        if clause == "dilemme":
            raise Refusal(_("A roll has at most one Dilemme."), _("Keep one price."))
    return roll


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
    if is_name and not reader.sees_keyword("hit", "wound"):
        start, named = reader.at, _one_of_the_sides(reader, roll)
        if reader.at_quote or reader.sees_keyword("hit", "wound"):
            who = named
        else:
            reader.move_to(start)
    price = reader.keyword("hit", "wound")
    if price == "hit":
        return Dilemme(who, "hit", amount=amounts.amount(reader, _("an Impact")))
    if price == "wound":
        severity = severity_of(reader)
        return Dilemme(who, severity, reader.word(_("some text")) if reader.at_quote else "")
    if not reader.at_quote:
        raise reader.wanted(_("a price: text in quotes, `hit N` or `wound light`"))
    return Dilemme(who, "text", reader.word(_("some text")))

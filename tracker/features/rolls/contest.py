"""Reading a roll: who throws what, against what, and for which price."""

import re

import attrs

from events.ids import CharacterId
from events.rolls import Approach, Kind
from replay.spelling import bare
from tracker import limits
from tracker.engine.request import Selection, Who
from tracker.features.game import game_of
from tracker.features.rolls.clauses import weapon_of, with_clauses
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.sides import CLAUSES, approach_of, at_target, at_trait
from tracker.features.rolls.together import RollTogether, rollers
from tracker.i18n import _
from tracker.keywords import keywords
from tracker.language import amounts, names, one_name, terms
from tracker.language.reader import Reader, did_you_mean
from tracker.refusal import Refusal
from tracker.text import fitting, near, same

_PLUS_AFTER_TARGET = re.compile(r"\+(?=\s*(?:$|[^\s0-9]))")

keywords(
    vs="contre versus",
    favour="avantage favor",
    raw="brut",
    dilemme="dilemme dilemma",
    impact="impact",
)


def read_roll(reader: Reader, kind: Kind) -> Roll | RollTogether:
    """Everything but the dice."""
    roll = read_sides(reader, kind)
    if isinstance(roll, RollTogether) and not reader.done and reader.sees_keyword("dilemme"):
        raise Refusal(
            _("A Dilemme is one character's."),
            _("Type that character's roll on a line of its own."),
        )
    return roll


def read_sides(reader: Reader, kind: Kind) -> Roll | RollTogether:
    """The same, but it stops at a Dilemme for several."""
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
    approaches, target = [approach_of(reader, kind, roller)], None
    weapon = weapon_of(reader, approaches) if kind == "attack" else None
    if _target_comes(reader):
        if not (reader.keyword("vs") or kind == "attack" or at_target(reader)):
            reader.one_of("vs")
        target = None if kind == "attack" else _difficulty(reader, required=kind == "save")
        if target is None:
            approaches.append(_opponent(reader, kind, approaches[0]))
    else:
        _check_no_target(reader)
    favoured = approaches[0].who if target is None and len(approaches) == 2 else None
    return with_clauses(reader, Roll(kind, tuple(approaches), target, favoured), weapon)


def _target_comes(reader: Reader) -> bool:
    game = game_of(reader.state)
    return game.has_targets and (
        game.needs_target or bool(reader.sees_keyword("vs")) or at_target(reader)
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
        not (is_whole or (one_name.at_name(reader) and not at_trait(reader, traits)))
        or bool(reader.sees_keyword(*CLAUSES))
        or at_target(reader)
    )


def _together(reader: Reader, kind: Kind, who: Who, order: list[CharacterId | str]) -> RollTogether:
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
    way, target = approach_of(reader, kind, sheet), None
    if not _target_comes(reader):
        _check_no_target(reader)
    else:
        if not at_target(reader):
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
    ways = (
        attrs.evolve(
            way,
            who=m.id,
            base=way.base if "pool" not in m.numbers or same(way.base or "", m.traits) else None,
        )
        for m in members
    )
    return RollTogether(who, kind, tuple(ways), target, impact)


def _difficulty(reader: Reader, required: bool) -> int | None:
    difficulties = reader.profile.difficulties
    reader.expect("target", lambda: difficulties)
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
            reader.expect("target", lambda: cast)
        raise reader.wanted(_("a target"))
    return None


def _opponent(reader: Reader, kind: Kind, first: Approach) -> Approach:
    opponent = approach_of(reader, kind, names.character(reader, "traits"))
    if opponent.who == first.who:
        name = reader.state.characters[first.who].name
        raise reader.refuse(_("{name} is on both sides.", name=name))
    return opponent

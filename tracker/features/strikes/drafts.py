"""The fields of `attack`, and a stored strike as a draft.

A draft is a line in the making: a command, with values for some of its fields. A strike has those
of a roll, under the same names. Its `target` is its victim, and any number is its `difficulty`.

A strike is an attack in a game with no rule for damage: an ordinary roll that names its victim. A
pool is the dice that one side throws.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterable, Iterator, Sequence

from events.rolls import Pool
from replay.state import Character, State
from tracker.engine.outcome import Impossible
from tracker.features.dice.face_fields import face_fields, face_values
from tracker.features.dice.notation import notation_of
from tracker.features.game import game_of
from tracker.features.rolls.drafts import roll
from tracker.features.rolls.kinds import Opponent, Target
from tracker.features.rolls.opening import roll_values
from tracker.features.rolls.price_fields import price_fields
from tracker.features.rolls.rules import check_playable, set_up
from tracker.features.rolls.side_fields import (
    OPPONENT,
    ROLLER,
    DraftedSide,
    character_called,
    side_fields,
)
from tracker.features.strikes.grammar import is_opposed_by_default, read_strike
from tracker.features.strikes.rules import Strike
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, declares, is_missing, opens
from tracker.language.drafts.kinds import Known, OneCharacter
from tracker.language.drafts.writing import written_fields
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.voice import Voice


class Difficulty(Target):
    """The number that a strike must reach. It is written `difficulty 3`: `vs` is for the victim."""

    def placeholder(self, voice: Voice) -> str:
        return _("difficulty") + " " + _("N")

    def write(self, voice: Voice, value: Value) -> str:
        return _("difficulty") + " " + value[0]


@declares("attack")
def attack(voice: Voice, draft: Draft) -> Iterable[Field]:
    """Return the fields of `attack`: a roll's if the game has a rule for it, or else a strike's."""
    if game_of(voice.state).has_attacks:
        return roll(voice, draft)
    terms = list(_fields_before_the_dice(voice, draft))
    pools: Sequence[Pool | None] = _pools(voice, draft, terms)
    if not pools:
        # The dice are not known yet, so each side gets a field with no pool.
        pools = [None, None] if _is_opposed(voice.state, draft) else [None]
    return [*terms, *face_fields(voice, draft, pools)]


def _is_opposed(state: State, draft: Draft) -> bool:
    """Whether the victim rolls too. They don't if the line has `difficulty 3`, or with no dice."""
    victim = character_called(state, draft.one("target"))
    victim_has_no_dice = victim is not None and not _has_dice(state, victim)
    if draft.one("difficulty") or victim_has_no_dice:
        return False
    return is_opposed_by_default(state)


def _has_dice(state: State, character: Character) -> bool:
    """Whether their sheet has anything to roll: a flat pool, or one of the characteristics."""
    characteristics = game_of(state).characteristics(state.ruleset)
    if not characteristics or "pool" in character.numbers:
        return True
    return any(trait in character.traits for trait in characteristics)


def _fields_before_the_dice(voice: Voice, draft: Draft) -> Iterator[Field]:
    """All the fields of a strike but its dice."""
    state = voice.state
    game = game_of(state)
    attacker = character_called(state, draft.one("who"))
    victim = character_called(state, draft.one("target"))
    attackers = [attacker] if attacker else []
    is_opposed = _is_opposed(state, draft)
    defenders = [victim] if victim and is_opposed else []

    yield Field("who", _("Who?"), OneCharacter(lambda each: each.state == "ok"))
    yield from _side(voice, draft, DraftedSide(ROLLER, attackers, against=victim))
    others = OneCharacter(lambda each: each.state == "ok" and each is not attacker)
    is_by_an_npc = attacker is not None and not state.is_ours(attacker.id)
    victims = Opponent(takes_a_number=False, opponents=others, is_an_npcs=is_by_an_npc)
    yield Field("target", _("Against whom?"), victims, short_label=_("Against"))
    if game.has_targets:
        yield _difficulty(state, victim)
    if is_opposed:
        yield from _side(voice, draft, DraftedSide(OPPONENT, defenders, against=attacker))
    if is_opposed and game.has_favour:
        sides = Known([each.name for each in attackers + defenders], ["none"])
        yield Field("favour", _("Who wins a tie?"), sides, need="optional", lead=spelled("favour"))
    if game.has_dilemmes:
        yield from price_fields(voice, draft, attackers + defenders, is_opposed=bool(defenders))


def _side(voice: Voice, draft: Draft, side: DraftedSide) -> list[Field]:
    """That side's fields in an attack, less the weapon, which changes nothing in a strike."""
    weapon = f"{side.role.prefix}weapon"
    return [field for field in side_fields(voice, draft, "attack", side) if field.name != weapon]


def _difficulty(state: State, victim: Character | None) -> Field:
    """The field for a number to reach. It is needed if the victim should roll, and has no dice."""
    should_roll = victim is not None and is_opposed_by_default(state)
    has_dice = victim is not None and _has_dice(state, victim)
    return Field(
        "difficulty",
        _("Or a number to reach") if should_roll and has_dice else _("Number to reach"),
        Difficulty(takes_a_number=True, opponents=None),
        need="needed" if should_roll and not has_dice else "optional",
        is_drawn=victim is not None,
    )


def _pools(voice: Voice, draft: Draft, terms: Sequence[Field]) -> Sequence[Pool]:
    """What each side throws, found by reading the line so far. Empty if that makes no roll yet."""
    if any(is_missing(field, draft) for field in terms):
        return ()
    try:
        strike = read_strike(Reader(written_fields(voice, draft, terms), voice.state))
        stakes, pools = set_up(voice.state, strike.roll)
        check_playable(stakes, pools)
    except (Refusal, Impossible):
        return ()
    return pools


@opens
def open_strike(voice: Voice, request: Strike) -> Draft:
    values = roll_values(voice, request.roll)
    values["target"] = (voice.state.characters[request.victim].name,)
    if request.target is not None:
        values["difficulty"] = (str(request.target),)
    return Draft("attack", values | face_values(notation_of(voice.state), request.dice))


def harm_to(victim: Character, state: State, secret: bool) -> Draft:
    """The line that says what a strike did: a hit if the victim has hit points, or else a wound."""
    has_hit_points = any(track.key in victim.numbers for track in state.tracks)
    return Draft("hit" if has_hit_points else "wound", {"who": (victim.name,)}, secret=secret)

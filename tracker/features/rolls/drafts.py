"""The fields of the commands that roll, in every game.

A draft is a line in the making: a command, with values for some of its fields. The screen draws the
fields as a form, and the prompt asks for them in turn. Which fields there are depends on the values
so far: an opponent, say, brings fields of their own. `opening.py` fills them from a request.

A pool is the dice that one side throws.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from attrs import evolve

from events.rolls import Pool, RollKind
from replay.state import Character, State
from tracker import words
from tracker.engine.outcome import Impossible
from tracker.features.dice.face_fields import face_fields
from tracker.features.game import game_of
from tracker.features.rolls.contest import read_roll
from tracker.features.rolls.kinds import Opponent, Rollers, Target
from tracker.features.rolls.price_fields import price_fields
from tracker.features.rolls.rules import Roll, check_playable, set_up
from tracker.features.rolls.side_fields import (
    OPPONENT,
    ROLLER,
    DraftedSide,
    character_called,
    side_fields,
)
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import ALL, Draft, Value
from tracker.language.drafts.fields import Field, crowd, declares, is_missing
from tracker.language.drafts.kinds import AMOUNT, Known, OneCharacter
from tracker.language.drafts.writing import written_fields
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.voice import Voice

ALONE = ("endure", "delicate")  # the kinds of roll that take a name and nothing else


@declares("roll", "save", *ALONE)
def roll(voice: Voice, draft: Draft) -> Iterator[Field]:
    """The fields of any roll: its terms, then the faces that each side threw."""
    kind = cast(RollKind, draft.command)
    terms = list(terms_of_a_roll(voice, draft, kind))
    yield from terms
    pools: Sequence[Pool | None] = _pools(voice, draft, kind, terms)
    if not pools:
        # The dice are not known yet, so each side gets a field with no pool.
        pools = [None for _side in range(_count_sides(voice.state, draft, kind))]
    yield from face_fields(voice, draft, pools)


def _count_sides(state: State, draft: Draft, kind: RollKind) -> int:
    """How many will throw dice, as far as the draft says."""
    if kind == "attack" or _opponent(state, draft):
        return 2
    return max(1, len(_rollers(state, draft)))


def terms_of_a_roll(
    voice: Voice, draft: Draft, kind: RollKind, is_asked: bool = False
) -> Iterator[Field]:
    """All the fields of a roll but its dice. It `is_asked` if players make it from their phones."""
    state = voice.state
    yield from _who(state, draft, kind, is_asked)
    if kind in ALONE:
        return
    rollers = _rollers(state, draft)
    opponent = _opponent(state, draft)
    yield from side_fields(voice, draft, kind, DraftedSide(ROLLER, rollers, against=opponent))
    if game_of(state).has_targets:
        yield _target(state, kind, rollers)
    if opponent or kind == "attack":
        defenders = [opponent] if opponent else []
        roller = rollers[0] if rollers else None
        yield from side_fields(voice, draft, kind, DraftedSide(OPPONENT, defenders, against=roller))
    yield from _clauses(voice, draft, kind, rollers, opponent, is_asked=is_asked)


def _clauses(
    voice: Voice,
    draft: Draft,
    kind: RollKind,
    rollers: list[Character],
    opponent: Character | None,
    is_asked: bool,
) -> Iterator[Field]:
    """The optional fields: who wins a tie, the Impact (damage), and a Dilemme (a die for a price).

    When several characters roll, a Dilemme is offered only if the roll `is_asked` of their phones.
    """
    game = game_of(voice.state)
    sides = [*rollers, opponent] if opponent else rollers
    # With no roller named yet, an opponent may still come. A `save` never has one.
    may_be_opposed = opponent or (kind != "save" and not rollers)
    if game.has_favour and may_be_opposed:
        yield Field(
            "favour",
            _("Who wins a tie?"),
            Known([side.name for side in sides], ["none"]),
            need="optional",
            lead=spelled("favour"),
            placeholder="|".join([_("NAME"), spelled("none")]),
        )
    if kind in ("attack", "save"):
        label = words.capital(voice.term("impact"))
        yield Field("impact", label, AMOUNT, need="optional", lead=spelled("impact"))
    is_offered = is_asked or len(rollers) < 2
    is_already_chosen = bool(draft.one("dilemme"))
    if game.has_dilemmes and (is_offered or is_already_chosen):
        yield from price_fields(voice, draft, sides, is_opposed=opponent is not None)


def _is_able(character: Character) -> bool:
    return character.state == "ok"


def _is_an_able_player(character: Character) -> bool:
    return character.player and _is_able(character)


def _who(state: State, draft: Draft, kind: RollKind, is_asked: bool) -> Iterator[Field]:
    """The fields that say who rolls. For `endure`, only those who owe that test are offered.

    Only a player character has a phone to be asked on. An NPC may still attack one, who defends.
    """
    needs_a_phone = is_asked and kind != "attack"
    among = _is_an_able_player if needs_a_phone else _is_able
    if kind == "endure":
        owing = {debt.who for debt in state.debts if debt.what == "endure"}
        if is_asked:
            owing &= {player.id for player in state.players}
        yield Field("who", _("Who?"), OneCharacter(lambda character: character.id in owing))
    elif kind in ("attack", "delicate"):
        yield Field("who", _("Who?"), OneCharacter(among))
    else:
        who, but = crowd(draft, kind=Rollers(among))  # the two fields of `all except Ana`
        is_blank = not any(any(value) for value in draft.values.values())
        if draft.command == "save" and is_blank:
            # A line that is only `save` asks where the campaign is saved, so this one is `save:`.
            who = evolve(who, if_empty=":")
        yield from (who, but)


def _target(state: State, kind: RollKind, rollers: Sequence[Character]) -> Field:
    """The field for what the roll is against: a number or, for a single roller, an opponent."""
    own = {roller.id for roller in rollers}
    others = OneCharacter(lambda character: _is_able(character) and character.id not in own)
    may_be_opposed = kind != "save" and len(rollers) < 2
    target_kind = Opponent if kind == "attack" else Target
    return Field(
        "target",
        _("Against whom?") if kind == "attack" else _("Against what?"),
        target_kind(
            takes_a_number=kind != "attack",
            opponents=others if may_be_opposed else None,
            is_an_npcs=bool(rollers) and not state.is_ours(rollers[0].id),
        ),
        short_label=_("Against"),
        need="needed" if game_of(state).needs_target else "optional",
    )


def _rollers(state: State, draft: Draft) -> list[Character]:
    """Those whom the draft names as rolling, less its exceptions."""
    left_out = {character.id for character in _characters_named(state, draft.every("but"))}
    return [
        each for each in _characters_named(state, draft.every("who")) if each.id not in left_out
    ]


def _characters_named(state: State, names: Value) -> list[Character]:
    """The characters meant by those names, once each. A name may be a group's, or `all`."""
    found: list[Character] = []
    for name in names:
        if name == ALL:
            found += state.party
        elif character := character_called(state, name):
            found.append(character)
        else:
            found += (state.characters[who] for who in state.members_of(name))
    return list({character.id: character for character in found}.values())


def _opponent(state: State, draft: Draft) -> Character | None:
    """The character whom the draft has as its target, if that is no number."""
    return character_called(state, draft.one("target"))


def _pools(voice: Voice, draft: Draft, kind: RollKind, terms: Sequence[Field]) -> list[Pool]:
    """What each side throws, found by reading the line so far. Empty if that makes no roll yet."""
    missing = [field.name for field in terms if is_missing(field, draft)]
    if any(name.startswith("price_") for name in missing):
        # A Dilemme gives the same die whatever its price, so any words will do for one.
        draft = evolve(draft, values=draft.values | {"price": ("text",), "price_text": ("…",)})
        return _pools(voice, draft, kind, list(terms_of_a_roll(voice, draft, kind)))
    if missing == ["target"] and kind != "attack":
        draft = draft.filled("target", ("1",))  # any target gives the same dice
    elif missing:
        return []
    state = voice.state
    try:
        line = written_fields(voice, draft, terms)
        request = read_roll(Reader(line, state), kind)
        rolls = [request] if isinstance(request, Roll) else request.rolls(state)
        pools: list[Pool] = []
        for each in rolls:
            stakes, its_pools = set_up(state, each)
            check_playable(stakes, its_pools)
            pools += its_pools
    except (Refusal, Impossible):
        return []
    return pools

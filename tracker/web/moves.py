"""Turning what a player taps on their phone into an ordinary line of play.

Each tap is checked against `known`, the state as the players know it, so that no reason for
declining it holds a secret.

A request is a line as the engine understands it, and `Declined` is a refusal that a player may
read. The token is the secret part of the player's link. A call is a roll that their page offers,
and its stamp is a hash that changes when that roll does. The stock is the supplies that a band
shares, and a band is the party, or a part of it that has split off.
"""

from typing import Literal

import attrs
from attrs import field, frozen
from attrs.validators import matches_re

from events.entry import NothingChanged
from events.ids import CharacterId
from events.rolls import Pool
from replay.state import Character, State
from tracker import limits
from tracker.door.door import LineAndRequest, not_now
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.decide import decide
from tracker.engine.outcome import Impossible
from tracker.engine.registry import first, no_dice
from tracker.engine.request import Request, Who
from tracker.features.asks.rules import roll_for
from tracker.features.dice.notation import notation_of
from tracker.features.effort.rules import Effort
from tracker.features.frame.rules import PlayerNote
from tracker.features.game import Faces, game_of
from tracker.features.gear.rules import Give, GiveToTheirStock, Lose, Lot
from tracker.features.rolls.rules import Roll
from tracker.features.survival.rules import Consume
from tracker.i18n import _
from tracker.language.drafts.fields import opened
from tracker.language.drafts.writing import write
from tracker.refusal import Declined, Refusal
from tracker.text import clean
from tracker.voice import Voice
from tracker.web import fitness
from tracker.web.lately import lately
from tracker.web.links import TABLE
from tracker.web.seat import what_restores
from tracker.web.throws import Throwing, effort_of, request_to


@frozen
class Tap:
    """What a phone sends. Each act uses a few of the fields."""

    # Random, and the same when a tap is sent again, so that it is played only once.
    key: str = field(validator=matches_re("[0-9A-Za-z-]{8,64}"))
    act: Literal["roll", "effort", "consume", "give", "lose", "note"]
    stamp: str  # of the roll that the page offered; if it has changed since, the tap is stale
    dilemme: bool  # they accept the Dilemme on offer: one more die, for a price
    faces: tuple[int, ...]  # none, for the tool to roll
    again: tuple[int, ...]  # the further throws of a first die that goes again
    gauge: str  # the need that a meal is for, such as hunger
    thing: str
    count: int
    to: str  # a name; or nothing, for the stock
    text: str  # of a note


def move_for(campaign: Campaign, who: CharacterId, token: str, tap: Tap) -> LineAndRequest:
    """The request that a tap means, and the line that a GM would type for it. Raises `Declined`."""
    known = campaign.known
    if not known.is_player(who):
        raise _stale()
    request: Request
    if tap.act == "roll":
        request = _roll(campaign, who, token, tap)
    elif tap.act == "effort":
        request = _effort(campaign, who, token, tap)
    elif tap.act == "note":
        request = _note(known.characters[who], tap.text)
    else:
        request = _with_things(known, known.characters[who], tap)
        _check_as_they_know_it(known, request)
    voice = Voice.of(campaign.state)
    draft = opened(voice, request)  # the request as a command and its fields
    return write(voice, draft), request


def _stale() -> Declined:
    return Declined(_("Things have changed since, so that was not done. Look again."))


def _not_offered(known: State, who: CharacterId) -> Declined:
    """The reason for declining what their page no longer offers."""
    why = fitness.why_they_cannot_act(known, who)
    return Declined(why) if why else _stale()


def _roll(campaign: Campaign, who: CharacterId, token: str, tap: Tap) -> Roll:
    """The roll that the GM asked of them, with their faces. The tool throws any opponent's."""
    call = request_to(campaign, who, token)
    if not call:
        raise _not_offered(campaign.known, who)
    if call.stamp != tap.stamp:
        raise _stale()
    if who not in campaign.state.asks:  # the players still see the call, but a secret ended it
        raise not_now()  # which gives no reason
    # The dice to throw: with the extra die if they accept the Dilemme, or else without it.
    throwing = call.accepted if tap.dilemme else call.plain
    if not throwing:
        raise _stale()
    asked = campaign.state.asks[who]
    faces = _faces(campaign.known, throwing, tap)
    # Each side has its faces, or None for the tool to throw them.
    dice = tuple(faces if side == who else None for side in asked.about)
    roll = roll_for(asked.terms, accepts=tap.dilemme, force=asked.forced)
    return attrs.evolve(roll, dice=dice)


def _effort(campaign: Campaign, who: CharacterId, token: str, tap: Tap) -> Effort:
    """An Effort: a reroll of the latest roll that their page shows."""
    own_rolls = lately(campaign).own_rolls
    if who not in own_rolls:
        raise _not_offered(campaign.known, who)
    rolled, _told = own_rolls[who]
    call = effort_of(campaign, who, token, rolled)
    if not call:
        raise _not_offered(campaign.known, who)
    if call.stamp != tap.stamp:
        raise _stale()
    return Effort(who, rolled.roll, dice=(_faces(campaign.known, call.plain, tap),))


def _faces(known: State, throwing: Throwing, tap: Tap) -> Faces | None:
    """The faces that they tapped, if those dice can show them. None has the tool roll."""
    if not tap.faces:
        return None
    faces = Faces(tap.faces, tap.again)
    # Only some games throw a die again when it shows a certain face.
    most_again = limits.DICE if notation_of(known).goes_again_on else 0
    if throwing.dice and len(tap.again) <= most_again and _can_show(known, throwing.dice, faces):
        return faces
    raise Declined(_("Those are not the faces of these dice."))


def _can_show(known: State, dice: tuple[int, ...], faces: Faces) -> bool:
    """Does the campaign's game accept those faces for those dice? A d6 can't show a 7."""
    # Only the dice matter for this check, so `TABLE` stands in for their thrower.
    nobodys_pool = Pool(TABLE, dice, sizing=(), bonuses=())
    try:
        game_of(known).read(nobodys_pool, faces)
    except Impossible:
        return False
    return True


def _note(character: Character, typed: str) -> PlayerNote:
    text = clean(typed)
    if len(text) > limits.NOTE_LENGTH:
        raise Declined(_("A note has at most {n} characters. Split it.", n=limits.NOTE_LENGTH))
    if not text:
        raise Declined(_("The note is empty."))
    return PlayerNote(character.id, text)


def _with_things(known: State, character: Character, tap: Tap) -> Request:
    """The request for a tap that consumes, gives or loses some of what they carry."""
    if tap.act == "give":  # someone who has fled a fight can still eat, but hand nothing over
        why_not = fitness.why_they_take_no_part(known, character.id)
    else:
        why_not = fitness.why_they_cannot_act(known, character.id)
    if why_not:
        raise Declined(why_not)
    _check_count(character, tap)
    if tap.act == "lose":
        return Lose(Who.only(character.id), (Lot(tap.thing, tap.count),))
    if tap.act == "consume":
        return _meal(known, character, tap)
    return _gift(known, character, tap)


def _check_count(character: Character, tap: Tap) -> None:
    """Decline more than they hold. A meal that names no thing is their usual one, and counts 1."""
    is_their_meal = tap.act == "consume" and not tap.thing
    held = 1 if is_their_meal else character.items.get(tap.thing, 0)
    if not held:
        raise _stale()
    if not 1 <= tap.count <= held:
        raise Declined(_("Give a number from 1 to {n}.", n=held))


def _meal(known: State, character: Character, tap: Tap) -> Consume:
    gauge = next((gauge for gauge in known.ruleset.meals.values() if gauge.key == tap.gauge), None)
    if not gauge or (tap.thing and tap.thing not in what_restores(known, gauge)):
        raise _stale()
    return Consume(Who.only(character.id), tap.gauge, tap.count, tap.thing)


def _gift(known: State, giver: Character, tap: Tap) -> Request:
    """A gift to someone at hand or, with no name, to the stock of the giver's band."""
    lots = (Lot(tap.thing, tap.count),)
    if tap.to:
        taker = fitness.takers(known, giver.id).get(tap.to)
        if taker is None:
            raise _stale()
        return Give(Who.only(taker), lots, giver=giver.id)
    # A `Give` to nobody goes to the stock of the band that the GM is following.
    is_with_the_band_followed = known.band_of(giver.id) is known.band
    if is_with_the_band_followed:
        return Give(who=None, lots=lots, giver=giver.id)
    return GiveToTheirStock(who=None, lots=lots, giver=giver.id)


def _check_as_they_know_it(known: State, request: Request) -> None:
    """Try that request on the players' state, and decline it if it fails or changes nothing.

    A refusal's hint is left out, since it names the GM's commands.
    """
    try:
        _request, events = decide(known, request, no_dice)
    except Refusal as refusal:
        raise Declined(refusal.message) from None
    if first(NothingChanged, events):
        raise Declined(_("You need no more for now."))

"""What a character who is down, away or out of the fight can't do from a phone, and why.

`known` is the state as the players know it. So someone who fell in secret is still offered all that
they were before, and the page gives nothing away.
"""

from events.asks import Asked
from events.ids import CharacterId
from replay.state import State
from tracker.i18n import _


def why_they_cannot_act(known: State, who: CharacterId) -> str:
    """Why they can't eat, drink or touch their things; or "" if they can."""
    character = known.characters[who]
    if character.dead:
        return _("Your character is dead.")
    if character.dying:
        return _("Your character is dying, and can't act.")
    if character.out:
        return _("Your character is down, and can't act.")
    if character.away:
        return _("Your character is away, until the GM brings them back.")
    return ""


def why_they_take_no_part(known: State, who: CharacterId) -> str:
    """Why they have no turn, and can hand nothing over; or "" if they take part."""
    if why := why_they_cannot_act(known, who):
        return why
    if has_left_the_fight(known, who):
        return _("Your character has left the fight, and can hand nothing over until it ends.")
    return ""


def has_left_the_fight(known: State, who: CharacterId) -> bool:
    """Whether they have fled or surrendered. Between sessions, a fight waits out of sight."""
    return known.fight is not None and who in known.fight.withdrawn and not known.session.ended


def takers(known: State, who: CharacterId) -> dict[str, CharacterId]:
    """Those whom they can hand something to, by name."""
    if why_they_take_no_part(known, who):
        return {}
    band = known.seen_from(known.band_of(who).id).fed  # all who travel and eat with them
    at_hand = (other for other in band if not (other.away or has_left_the_fight(known, other.id)))
    return {other.name: other.id for other in at_hand if other.id != who}


def may_answer(known: State, asked: Asked) -> bool:
    """Whether they may make the roll that the GM has asked of them.

    Someone who is down rolls only to survive, or if the GM has forced the request.
    """
    character = known.characters[asked.who]
    if character.state == "ok" or asked.forced:
        return True
    is_to_survive = asked.terms.kind == "endure"
    return is_to_survive and not character.dead


def may_make_an_effort(known: State, who: CharacterId) -> bool:
    """Whether they are fit to make an Effort, which is a reroll.

    Someone who is down may still make one, since it can take back the roll that felled them.
    """
    character = known.characters[who]
    return not (character.dead or character.away or has_left_the_fight(known, who))

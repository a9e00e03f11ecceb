"""One entry's sentences. Each feature says how its own events are told."""

from collections.abc import Iterator

import attrs

from events.base import Event
from events.rolls import DilemmePricePaid, Rolled
from events.vigueur import ImpactTaken, VigueurRegained, WentOut
from events.wounds import Wounded
from tracker import words
from tracker.engine.registry import first
from tracker.features.rolls.wording import (
    armed,
    pool_text,
    target_text,
    throw_text,
    traits_text,
    verdict_text,
    verdicts_text,
)
from tracker.i18n import N_, _
from tracker.recap.model import Action, Beat
from tracker.views.wording import tells, tells_together
from tracker.voice import Voice
from tracker.words import labelled, stop

# What a roll is called: alone, and against another side.
_ATTEMPTS = {
    "roll": (N_("rolls"), N_("takes on {other}")),
    "effort": (N_("makes an Effort"), N_("makes an Effort against {other}")),
    "attack": ("", N_("attacks {other}")),
    "save": (N_("makes a Sauvegarde"), ""),
    "endure": (N_("fights to hold on"), ""),
    "delicate": (N_("tries something delicate"), ""),
}


def sentences(voice: Voice, events: list[Event]) -> list[tuple[str, bool]]:
    """Each with whether it is secret."""
    said = [(tells[type(event)](voice, event), event.secret) for event in _worth_telling(events)]
    for secret in (False, True):
        alike = [event for event in events if event.secret == secret]
        said += [(text, secret) for source in tells_together for text in source(voice, alike)]
    return [(text, secret) for text, secret in said if text]


def _worth_telling(events: list[Event]) -> Iterator[Event]:
    """A Dilemme's harm is told as its price, and a blow of no known size as the fall it causes."""
    paying = any(isinstance(event, DilemmePricePaid) for event in events)
    fallen = {event.who for event in events if isinstance(event, WentOut)}
    for event in events if first(Rolled, events) else _net_of_an_effort(events):
        match event:
            case Wounded() | ImpactTaken(roll=None) if paying:
                pass
            case ImpactTaken(impact=0, cause="") if event.who in fallen:
                pass
            case _:
                yield event


def _net_of_an_effort(events: list[Event]) -> list[Event]:
    """Points given back and then lost again would show an Effort that this reader can't see."""
    back = next((e for e in events if isinstance(e, VigueurRegained) and e.by_effort), None)
    blows = (e for e in events if back and isinstance(e, ImpactTaken) and e.who == back.who)
    if not back or not (blow := next(blows, None)):
        return events
    net: list[Event] = []
    if blow.after < back.before:
        net = [attrs.evolve(blow, before=back.before)]
    elif blow.after > back.before:
        net = [attrs.evolve(back, after=blow.after)]
    return net + [event for event in events if event is not back and event is not blow]


def with_caption(beat: Beat, caption: str) -> Beat:
    """A roll's caption goes with the attempt; any other, at the end of the first sentence."""
    if action := beat.action:
        action = attrs.evolve(action, attempt=f"{action.attempt} — {caption.removesuffix('.')}")
        lead = labelled(f"{action.actor} {action.attempt}", action.outcome)
        return attrs.evolve(beat, lead=stop(lead), action=action)
    return attrs.evolve(beat, lead=stop(f"{beat.lead.removesuffix('.')} — {caption}"))


def roll_sentence(voice: Voice, rolled: Rolled) -> tuple[str, Action]:
    """The roll as a sentence, and in parts."""
    actor = next((side for side in rolled.sides if side.pool.who == rolled.effort), rolled.sides[0])
    other = next((voice.name(side.pool.who) for side in rolled.sides if side is not actor), "")
    alone, against = _ATTEMPTS[rolled.stakes.kind if rolled.effort is None else "effort"]
    attempt = _(against, other=other) if other else _(alone)
    traits = traits_text(actor.pool)
    if traits and alone == _ATTEMPTS["roll"][0] and not other:
        attempt = _("rolls {traits}", traits=traits)
    else:
        attempt = words.annotated(attempt, traits)
    attempt = armed(voice, rolled, actor, attempt)
    name, outcome = voice.name(actor.pool.who), verdict_text(voice, rolled)
    dice = words.clauses(dice_details(voice, rolled)) or _("behind the screen")
    return stop(labelled(f"{name} {attempt}", outcome)), Action(name, attempt, dice, outcome)


def together_sentence(voice: Voice, rolls: list[Rolled]) -> tuple[str, Action]:
    """The same, for several against one target."""
    crowd = words.listing(voice.name(rolled.about[0]) for rolled in rolls)
    attempt = _("make a Sauvegarde") if rolls[0].stakes.kind == "save" else _("each roll")
    attempt = words.annotated(attempt, max(traits_text(rolled.sides[0].pool) for rolled in rolls))
    dice = words.clauses(detail for rolled in rolls for detail in dice_details(voice, rolled))
    action = Action(crowd, attempt, dice or _("behind the screen"), verdicts_text(voice, rolls))
    return stop(labelled(f"{crowd} {attempt}", action.outcome)), action


def dice_details(voice: Voice, rolled: Rolled) -> tuple[str, ...]:
    """Each side's modifiers and faces, except a side whose numbers the reader may not see."""
    return tuple(
        f"{armed(voice, rolled, side, pool_text(voice, side.pool))}, "
        + target_text(rolled, throw_text(voice, side))
        for side in rolled.sides
        if side.pool.dice
    )

"""The game Catchaluk's rolls, and its *connaissances* (lore: points by domain), in words.

A roll keeps the best two of several d8, and each serious wound turns one of them into a d4. If the
wound is secret, the player still throws a d8, which `as_counted` reads as a d4.

A pool is the dice that one side throws, and its `sizing` holds the modifiers that decided them. A
`Notation` is how one game's dice are typed and shown.

`@answers` words an event for the GM just after its line, and `@answers_together` words several of a
line's events at once. Salience is how much a fact matters in a recap.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence

import attrs

from events.base import Event
from events.lore import LoreChanged
from events.rolls import Pool, Rolled, Side
from tracker import words
from tracker.engine.objections import objections
from tracker.features.dice.notation import NOTATIONS, Notation, keeping_the_best, notation_of
from tracker.features.game import Verdict
from tracker.features.wounds.panels import wound_count
from tracker.games.catchaluk.dice import KEPT, as_counted, best_of
from tracker.games.catchaluk.rules import AgainstLore
from tracker.i18n import N_, _
from tracker.views.facts import Salience, told_as_answered
from tracker.views.lines import ALERT, Line
from tracker.views.parts import Change, Die
from tracker.views.wording import answers, answers_together, changed
from tracker.voice import Voice

# A recap tells this event in the words of its answer.
told_as_answered(Salience.MINOR, LoreChanged)
# The message and the hint for each objection that the rules may raise.
objections({AgainstLore.NOT_ENOUGH: (N_("{name} has only {held} in {domain}."), "")})


def _lost_to_a_secret(side: Side) -> int:
    """Return the points that a throw lost because a secret wound made a d8 count as a d4."""
    if not side.throw.faces:
        return 0
    return best_of(side.throw.faces) - side.throw.result


class BestTwo(Notation):
    """How a Catchaluk roll is shown."""

    def pool(self, voice: Voice, pool: Pool) -> str:
        """Say what is thrown, and why: “Corps 3 = 2d8 + 1d4 (1 serious wound)”."""
        others = tuple(term for term in pool.sizing if term.kind != "d4")
        wounds = [term for term in pool.sizing if term.kind == "d4"]
        notes = [words.marked(wound_count("serious", term.value), term.secret) for term in wounds]
        return words.annotated(super().pool(voice, attrs.evolve(pool, sizing=others)), *notes)

    def fallen(self, side: Side) -> tuple[Die, ...]:
        """Return the dice, each with the face that counted, and the best two marked as kept."""
        faces = as_counted(side.pool, side.throw.faces)
        dice = tuple(Die(sides, face) for sides, face in zip(side.pool.dice, faces, strict=False))
        return keeping_the_best(dice, KEPT)

    def score(self, side: Side) -> str:
        """Show the sum: “15 + 2 = 17”. What a secret wound took is one more term, with no cause."""
        lost = _lost_to_a_secret(side)
        if not lost:
            return super().score(side)
        # As in "15 − 4 + 2 = 13": the faces that the player saw, the loss, then any bonus.
        terms = f"{side.throw.result + lost} − {lost}"
        bonus = side.score - side.throw.result
        if bonus > 0:
            terms += f" + {bonus}"
        elif bonus < 0:
            terms += f" − {-bonus}"
        return f"{terms} = {words.number(side.score)}"

    def what_counts(self) -> str:
        return _("The two highest are added up.")

    def degree(self, verdict: Verdict) -> str:
        if verdict.degree == 0:
            return super().degree(verdict)
        name = _("great success") if verdict.success else _("great failure")
        if verdict.degree > 1:
            return _("{result} by {n} degrees", result=name, n=verdict.degree)
        return name


NOTATIONS["catchaluk"] = BestTwo()


@answers_together.only_for(Rolled)
def d8s_for_secret_d4s(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Tell the GM what a player may notice of a secret serious wound."""
    if not isinstance(notation_of(voice.state), BestTwo):
        return
    message = N_(
        "{name} threw a d8 for the d4 of a secret wound: 5 to 8 count as 1 to 4. "
        "The players may notice the −{n}, and are told no cause."
    )
    for event in events:
        if not isinstance(event, Rolled) or event.secret:
            continue
        for side in event.sides:
            is_newly_thrown = side.throw in event.throws  # in a reroll, only one side's is
            lost = _lost_to_a_secret(side)
            if is_newly_thrown and lost:
                text = _(message, name=voice.name(side.pool.who), n=lost)
                yield Line(text, ALERT, secret=True)


@answers
def lore_changed(voice: Voice, event: LoreChanged) -> Line:
    held = event.before or 0
    new = _("new domain") if event.before is None else ""
    gained = event.after - held
    capped = _("stopped at the cap") if gained < event.asked else ""  # less than the GM typed
    return changed(voice, event.who, Change(event.domain, held, event.after), new, capped)

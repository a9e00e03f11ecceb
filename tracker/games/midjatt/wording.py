"""The game Midjatt's rolls and narrated actions, in words.

A `Notation` is how one game's dice are typed and shown. A tier is the total that a skill needs.

`@answers` words an event for the GM just after its line. Salience is how much a fact matters in a
recap. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it other words, and
`drawn_as` gives what is drawn instead.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from events.narration import Narrated
from events.rolls import Pool, Rolled, RollKind
from tracker import words
from tracker.features.dice.notation import NOTATIONS, Notation
from tracker.features.game import Verdict
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.views.facts import Salience, told_as_answered
from tracker.views.lines import BAD, GOOD, QUIET, Line
from tracker.views.parts import Offer, Prose
from tracker.views.wording import answers
from tracker.voice import Voice


class Tiers(Notation):
    """How a roll is shown: 3d6 against a skill's tier. A verdict with a degree is a critical."""

    def pool(self, voice: Voice, pool: Pool) -> str:
        """Say what is thrown, and for what total: “Réactivité 9+, 3d6”."""
        skill = voice.modifiers(pool.sizing).removeprefix("+ ")  # such as "Réactivité 9"
        return f"{skill}+, {self.dice(pool)}" if skill else self.dice(pool)

    def what_is_needed(self, kind: RollKind, target: int) -> str:
        if kind == "delicate":  # which fails on the target or above
            return _("You need {n} or less.", n=target - 1)
        criticals = _("On the dice alone, 16 or more always succeeds, and 5 or less always fails.")
        return f"{super().what_is_needed(kind, target)} {criticals}"

    def degree(self, verdict: Verdict) -> str:
        if not verdict.degree:
            return super().degree(verdict)
        return _("critical success") if verdict.success else _("critical failure")

    def aside(self, rolled: Rolled, verdict: Verdict, name: str) -> Line | None:
        """Return the hint that follows a critical, if this is one."""
        if not verdict.degree or rolled.stakes.kind != "roll":
            return None
        if verdict.success:
            line = Line(_("The player may add something good: `consequence` records it."), QUIET)
            told = _("The player may add something good.")
        else:
            line = Line(_("The GM may add something bad: `consequence` records it."), QUIET)
            told = _("The GM may add something bad.")
        if len(rolled.sides) > 1:
            told = words.labelled(words.annotated(name, self.degree(verdict)), told)
        return line.for_taps(told, Offer(_("Add a consequence"), Draft("consequence")))


NOTATIONS["midjatt"] = Tiers()


# A recap tells this event in the words of its answer.
told_as_answered(Salience.WORDS, Narrated)


@answers
def narrated(voice: Voice, event: Narrated) -> Line:
    message = N_("{name} succeeds") if event.success else N_("{name} fails")
    lead = _(message, name=voice.name(event.who))
    drawn = Prose(event.text, lead, GOOD if event.success else BAD)
    return Line(words.labelled(lead, event.text)).drawn_as(drawn)

"""Catchaluk's rolls and connaissances, in words."""

from collections.abc import Iterator

import attrs

from events.lore import LoreChanged
from events.rolls import Pool
from replay.state import Character, State
from tracker import words
from tracker.engine.objections import objections
from tracker.features.game import Verdict
from tracker.features.rolls.notation import NOTATIONS, Notation
from tracker.features.wounds.wording import wound_count
from tracker.games.catchaluk.rules import Against
from tracker.i18n import N_, _
from tracker.views.facts import Salience, told_as_answered
from tracker.views.screen import Line
from tracker.views.wording import (
    Json,
    Value,
    Values,
    answers,
    change,
    character_json,
    character_values,
    on_sheet,
)
from tracker.voice import Voice, add_terms

add_terms(lore=N_("connaissances"))
told_as_answered(Salience.MINOR, LoreChanged)
objections({Against.NOT_ENOUGH: (N_("{name} has only {held} in {domain}."), "")})


class BestTwo(Notation):
    def pool(self, voice: Voice, pool: Pool) -> str:
        """Corps 3 = 2d8 + 1d4 (1 serious wound)"""
        plain = attrs.evolve(pool, sizing=tuple(t for t in pool.sizing if t.kind != "d4"))
        wounds = (term for term in pool.sizing if term.kind == "d4")
        counts = (words.marked(wound_count("serious", term.value), term.secret) for term in wounds)
        return words.annotated(super().pool(voice, plain), *counts)

    def degree(self, verdict: Verdict) -> str:
        if verdict.degree == 0:
            return super().degree(verdict)
        name = _("great success") if verdict.success else _("great failure")
        return (
            _("{result} by {n} degrees", result=name, n=verdict.degree)
            if verdict.degree > 1
            else name
        )


NOTATIONS["catchaluk"] = BestTwo()


@answers(LoreChanged)
def lore_changed(voice: Voice, event: LoreChanged) -> Line:
    held, new = event.before or 0, _("new domain") if event.before is None else ""
    capped = _("stopped at the cap") if event.after - held < event.asked else ""
    return Line(
        words.annotated(change(voice, event.who, event.domain, held, event.after), new, capped)
    )


@on_sheet(60)
def lore_on_sheet(voice: Voice, character: Character) -> Iterator[str]:
    if character.lore or "lore" in character.numbers:
        label = f"{words.capital(voice.term('lore'))} {sum(character.lore.values())}"
        label += f"/{character.numbers['lore']}" if "lore" in character.numbers else ""
        domains = ", ".join(f"{domain} {points}" for domain, points in character.lore.items())
        yield words.labelled(label, domains) if domains else label


@character_values(60)
def lore_values(voice: Voice, character: Character) -> Values:
    return {f"lore:{name}": Value(name, str(n), quiet=True) for name, n in character.lore.items()}


@character_json(60)
def lore_json(state: State, character: Character) -> Json:
    return {"lore": character.lore, "lore_max": character.numbers.get("lore")}

"""The latest roll, the consequences that are owed, and advantages, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
"""

from collections import Counter
from collections.abc import Iterator

from events.rolls import (
    DilemmePricePaid,
)
from replay.rolls import Debt
from replay.state import Character
from tracker import words
from tracker.features.gear.panels import lot_text
from tracker.features.wounds.panels import wound_text
from tracker.i18n import N_, _, ngettext
from tracker.language.drafts.draft import Act, Draft
from tracker.views.lines import ALERT
from tracker.views.panels import Item, panel
from tracker.voice import Voice


def price_text(voice: Voice, event: DilemmePricePaid) -> str:
    """What was paid for a Dilemme's extra die: things, hit points, a wound, or the GM's words."""
    if event.price == "lose":
        return lot_text(voice, event.text, event.amount)
    if event.price == "hit":
        return f"{voice.term('impact')} {event.amount}"
    return event.text if event.price == "text" else wound_text(voice, event.price, event.text)


@panel("list", "row", N_("Owed"), tone=ALERT, joined_by=", ", as_one=True, on_screen="waiting")
def owed(voice: Voice) -> Iterator[Item]:
    """An item for each test or consequence that is owed, with a button that settles it.

    Of debts that are alike, only the first has a text, which counts them all.
    """
    not_yet_worded = Counter((debt.who, debt.what, debt.secret) for debt in voice.state.debts)
    for debt in voice.state.debts:
        name = voice.state.characters[debt.who].name
        count = not_yet_worded.pop((debt.who, debt.what, debt.secret), 0)
        text = _debts_text(voice, debt, count) if count else ""
        yield Item(
            name,
            value={"who": name, "what": debt.what},
            label=_("owed"),
            text=text,
            brief=text,
            secret=debt.secret,
            acts=(Act(Draft.of(debt.what, who=name)),),
        )


def _debts_text(voice: Voice, debt: Debt, count: int) -> str:
    """That many debts like this one: "2 consequences for Itzili"."""
    if debt.what == "endure":
        text = ngettext("{n} serious-wound test", "{n} serious-wound tests", count)
    else:
        text = ngettext("{n} consequence", "{n} consequences", count)
    text = _("{debt} for {name}", debt=text, name=voice.name(debt.who))
    return words.instead(text, _("not owed")) if debt.secret else text


@panel("keys", "scene")
def advantages(voice: Voice, character: Character) -> Iterator[Item]:
    """How many advantages they hold in this scene. A Maître Geste, the best success, gives one."""
    held = voice.state.advantages.get(character.id, 0)
    holder = voice.name(character.id) if held else ""
    if held > 1:
        holder += f" ×{held}"
    yield Item("advantages", held, label=_("Maître Geste advantage"), text=str(held), brief=holder)

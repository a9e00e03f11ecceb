"""The panels of what rolls leave behind: debts and advantages. Also a Dilemme's price in words.

A debt is something still to be played: a consequence that the GM must tell, or the test (`endure`)
that a serious wound calls for. A Dilemme is one more die, for a price.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. In JSON, "map" and "list" go under the function's name, and "keys" gives each item its own
key. An item's `brief` is its short form, shown at the panel's `place`, and its `acts` are its
buttons. A correction reports the items that it changed: those of an `as_one` panel all together.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections import Counter
from collections.abc import Iterator

from events.rolls import DilemmePricePaid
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


@panel(
    json="list",
    place="row",
    title=N_("Owed"),
    tone=ALERT,
    joined_by=", ",
    as_one=True,
    on_screen="waiting",
)
def owed(voice: Voice) -> Iterator[Item]:
    """An item for each debt, with a button that settles it.

    If a character has several debts of one kind, only the first item has a text, which counts them
    all: "2 consequences for Itzili".
    """
    not_yet_worded = Counter((debt.who, debt.what, debt.secret) for debt in voice.state.debts)
    for debt in voice.state.debts:
        name = voice.state.characters[debt.who].name
        # Since the count is popped, each later debt of the same kind gets 0, and so no text.
        count = not_yet_worded.pop((debt.who, debt.what, debt.secret), 0)
        text = _debts_text(voice, debt, count) if count else ""
        yield Item(
            key=name,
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
    # For a secret debt, add what the players believe.
    return words.instead(text, _("not owed")) if debt.secret else text


@panel(json="keys", place="scene")
def advantages(voice: Voice, character: Character) -> Iterator[Item]:
    """How many advantages they hold in this scene. A Maître Geste, the best success, gives one."""
    held = voice.state.advantages.get(character.id, 0)
    name_and_count = voice.name(character.id) if held else ""
    if held > 1:
        name_and_count += f" ×{held}"
    yield Item(
        key="advantages",
        value=held,
        label=_("Maître Geste advantage"),
        text=str(held),
        brief=name_and_count,
    )


def price_text(voice: Voice, event: DilemmePricePaid) -> str:
    """What was paid for a Dilemme's extra die: things, hit points, a wound, or the GM's words."""
    if event.price == "lose":  # `text` is then the thing's name
        return lot_text(voice, event.text, event.amount)
    if event.price == "hit":
        return f"{voice.term('impact')} {event.amount}"
    if event.price == "text":
        return event.text
    return wound_text(voice, event.price, event.text)  # the price is a wound's severity

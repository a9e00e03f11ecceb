"""The panels of a Catchaluk character's *connaissances* (lore): points of knowledge, by domain.

A sheet may have a cap, which is on the sum of all its domains.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. In JSON, "map" and "list" go under the function's name, and "keys" gives each item its own
key. An item's `detail` is its line on a sheet, and its `acts` are its buttons.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from replay.state import Character
from tracker import words
from tracker.i18n import _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="map")
def lore(voice: Voice, character: Character) -> Iterator[Item]:
    """List a sheet's domains, each with its points and a button to change them."""
    for domain, points in character.lore.items():
        spend = Act(Draft.of("lore", who=character.name, domain=domain))
        yield Item(key=domain, value=points, label=domain, text=str(points), acts=(spend,))


@panel(json="keys")
def lore_cap(voice: Voice, character: Character) -> Iterator[Item]:
    """Give the cap, and the sheet's line for all domains: “Connaissances 3/6: Nature 2, Sea 1”."""
    cap = character.numbers.get("lore")
    line = ""
    if character.lore or cap is not None:
        line = f"{words.capital(voice.term('lore'))} {sum(character.lore.values())}"
    if cap is not None:
        line += f"/{cap}"
    if character.lore:
        domains = ", ".join(f"{domain} {points}" for domain, points in character.lore.items())
        line = words.labelled(line, domains)
    yield Item(
        key="lore_max",
        value=cap,
        detail=line,
        acts=(Act(Draft.of("lore", who=character.name), _("Gain or spend")),),
    )

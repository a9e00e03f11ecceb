"""Showing who each character is, the NPCs and the groups.

A character's card is their summary: name, meters such as hit points, states and ills.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen ("" if it has a view of its own). A correction mentions an `is_minor`
panel only if nothing else changed, and reports each item whose `text` differs. An item's `brief` is
its short form. An `Act` is a button, which holds a command with some fields filled in (a `Draft`).
"""

from collections.abc import Iterator

from replay.state import Character
from tracker import words
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.panels import Item, panel
from tracker.voice import Voice

FALLEN_SHOWN = 2  # if more NPCs than this have fallen, they are counted and not named


@panel(json="keys")
def identity(voice: Voice, character: Character) -> Iterator[Item]:
    """Who a character is, what the players know of that, and whether they are up or present."""
    known_as = voice.state.known_as.get(character.id)
    both_names = words.both_names(character.name, known_as)
    is_hidden = _("yes") if character.secret else _("no")
    states = ", ".join(cards.states(voice, character))  # such as "dying"
    yield Item("player", value=character.player)
    yield Item("known_as", value=known_as, label=_("name"), text=both_names)
    news = _("now hidden from the players") if character.secret else _("now known to the players")
    yield Item("secret", value=character.secret, label=_("hidden"), text=is_hidden, news=news)
    yield Item(
        "state",
        value=character.state,
        label=_("state"),
        text=states or voice.term("ok"),
        brief=states,
        news=_("now {state}", state=states or voice.term("ok")),
    )
    yield Item("away", value=character.away)


@panel(
    json=None,
    place="row",
    title=N_("NPCs"),
    is_minor=True,
    folded_as=N_("{n} fallen"),
    on_screen="",
)
def npcs(voice: Voice) -> Iterator[Item]:
    """Each NPC who is not a follower, in a few words.

    The JSON has their values from other panels.
    """
    voice = Voice.of(voice.state)  # the GM's: a true name, with any other that the players know
    cast = [each for each in voice.state.characters.values() if not (each.player or each.follower)]
    fallen = {npc.id for npc in cast if npc.dead or npc.out}
    for npc in cast:
        card = cards.card(voice, npc)
        text = " ".join([card.name, *(meter.reading for meter in card.meters)])
        yield Item(
            npc.name,
            brief=words.annotated(text, *card.states, *card.ills),
            secret=npc.secret,
            is_folded=npc.id in fallen and len(fallen) > FALLEN_SHOWN,
            acts=(Act(Draft.of("hit", who=npc.name)), Act(Draft.of("dismiss", who=npc.name))),
        )


@panel(json="map")
def groups(voice: Voice) -> Iterator[Item]:
    """Each group that still has members, with their names."""
    for name, group in voice.state.groups.items():
        if members := [voice.state.characters[who].name for who in group.members]:
            listed = words.listing(map(voice.name, group.members))
            yield Item(name, value=members, label=_("Group {name}", name=name), text=listed)

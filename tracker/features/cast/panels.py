"""Who each character is, the NPCs and the groups, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
"""

from collections.abc import Iterator

from replay.state import Character
from tracker import words
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.panels import Item, panel
from tracker.voice import Voice

FALLEN_SHOWN = 2  # any more are only counted


@panel(None, "row", N_("NPCs"), is_minor=True, folded_as=N_("{n} fallen"), on_screen="")
def npcs(voice: Voice) -> Iterator[Item]:
    """Each NPC who is not a follower, in a few words.

    The JSON has their values from other panels.
    """
    voice = Voice.of(voice.state)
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


@panel("map")
def groups(voice: Voice) -> Iterator[Item]:
    for name, group in voice.state.groups.items():
        if members := [voice.state.characters[who].name for who in group.members]:
            listed = words.listing(map(voice.name, group.members))
            yield Item(name, members, label=_("Group {name}", name=name), text=listed)


@panel("keys")
def identity(voice: Voice, character: Character) -> Iterator[Item]:
    """Who a character is, what the players know of that, and whether they are up or present."""
    known_as = voice.state.known_as.get(character.id)
    both_names = words.both_names(character.name, known_as)
    is_hidden = _("yes") if character.secret else _("no")
    states = ", ".join(cards.states(voice, character))  # such as "dying"
    yield Item("player", character.player)
    yield Item("known_as", known_as, label=_("name"), text=both_names)
    yield Item("secret", character.secret, label=_("hidden"), text=is_hidden)
    yield Item(
        "state", character.state, label=_("state"), text=states or voice.term("ok"), brief=states
    )
    yield Item("away", character.away)

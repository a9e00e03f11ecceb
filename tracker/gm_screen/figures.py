"""A character at a glance: their meters, their troubles, and the actions that fit the moment."""

from typing import NamedTuple

from attrs import evolve, frozen

from events.ids import CharacterId
from replay.state import Character
from tracker import words
from tracker.features.fight.joining import fighters
from tracker.features.fight.turns import members
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button, with_their_cards
from tracker.i18n import ngettext
from tracker.views import cards
from tracker.views.panels import CHARACTER_PANELS, Meter
from tracker.voice import verb_of

MOST_ACTIONS = 4
# A meal is offered when its gauge is at this share of its range, or below. For a gauge that goes
# from −4 to +2, that is at 0.
HUNGRY = 2 / 3


class NameTag(NamedTuple):
    """A few words beside a name. A secret one is drawn in violet, with no "[secret]" in it."""

    text: str
    is_secret: bool = False
    short: str = ""  # where room is scarce: "2 light", for "2 light wounds (cut, bite)"
    icon: str = ""
    is_grave: bool = False


def mark_of(text: str) -> NameTag:
    """Make a tag from words that may hold "[secret]", which is taken out and sets `is_secret`."""
    plain = text.replace(words.marked("", secret=True), "")
    return NameTag(plain, is_secret=plain != text)


@frozen
class Figure:
    id: CharacterId
    name: str  # with the one that the players know, if that is another
    true_name: str
    known_as: str  # to the players, if they know another name
    life: Meter | None  # Vigueur, or whatever the game has in its place
    gauges: list[Meter]
    states: tuple[str, ...]  # such as dying, or away
    troubles: list[NameTag]  # wounds and conditions
    is_secret: bool
    is_dead: bool
    is_up: bool  # it is their turn
    actions: list[Button]

    @property
    def state_marks(self) -> list[NameTag]:
        return [mark_of(state)._replace(is_grave=True) for state in self.states]


def figure(board: Board, character: Character) -> Figure:
    voice = board.voice
    meters = cards.meters(voice, character)
    tracks = [meter for meter in meters if not meter.is_gauge]
    life = tracks[0] if tracks else None
    others = [meter for meter in meters if meter is not life]
    return Figure(
        id=character.id,
        name=voice.name(character.id),
        true_name=character.name,
        known_as=board.state.known_as.get(character.id, ""),
        life=life,
        gauges=others,
        states=cards.states(voice, character),
        troubles=_troubles(board, character),
        is_secret=character.secret,
        is_dead=character.dead,
        is_up=character.id in whose_turn(board),
        actions=_actions(board, character, life, others)[:MOST_ACTIONS],
    )


def whose_turn(board: Board) -> list[CharacterId]:
    """Those whose turn it is: several in a group's turn, and nobody outside a fight."""
    fight = board.state.fight
    if not (fight and fight.order):
        return []
    return [character.id for character in members(board.state, fight.order[fight.place])]


def _troubles(board: Board, character: Character) -> list[NameTag]:
    found = _wound_tags(board, character)
    for panel in CHARACTER_PANELS:
        if panel.place == "troubles" and panel.name != "wounds":
            for item in panel.describe(board.voice, character):
                if item.brief:
                    found.append(NameTag(item.brief, item.secret))
    return found


def _wound_tags(board: Board, character: Character) -> list[NameTag]:
    """One tag for the wounds of each severity and secrecy, the serious first."""
    tags = []
    for item in CHARACTER_PANELS.named["wounds"].describe(board.voice, character):
        if not item.brief:  # of several wounds that are alike, only one has the words for them all
            continue
        severity = item.value["severity"]
        count = sum(wound.secret == item.secret for wound in character.wounds_of(severity))
        is_grave = severity == "serious"
        if is_grave:
            short = ngettext("{n} serious", "{n} serious", count)
        else:
            short = ngettext("{n} light", "{n} light", count)
        tags.append(NameTag(item.brief, item.secret, short, icon="bandage", is_grave=is_grave))
    return tags


def may_be_treated(character: Character) -> bool:
    """Do they have a light wound that has not been bandaged?"""
    return any(wound.heals_at is None for wound in character.wounds_of("light"))


def _actions(
    board: Board, character: Character, life: Meter | None, gauges: list[Meter]
) -> list[Button]:
    """The likeliest first. Whatever else can be done to them is on their sheet."""
    if character.dead:
        return []
    if character.away:
        return board.buttons.of("back", who=character.name)
    buttons = board.buttons
    who = character.name
    harm = buttons.of("hit", who=who) or buttons.of("wound", who=who)  # with no hit points, Wound
    mend = _mending(board, character, life)
    roll = buttons.of("roll", who=who)
    attack = buttons.of("attack", who=who)

    if character.state == "dying":
        return buttons.of("stabilise", who=who) + mend + harm
    if character.out:
        return mend + harm
    if not (character.player or character.follower):
        return (attack or roll) + harm  # `attack` is empty in a game that has no such command
    if character.id in fighters(board.state):
        return attack + roll + harm + mend
    # A meal that most of the party wants has its one button under their cards.
    own_needs = [meter for meter in gauges if not _is_low_for_most(board, meter)]
    return roll + harm + mend + wanted_meals(board, own_needs, who)


def _mending(board: Board, character: Character, life: Meter | None) -> list[Button]:
    """Heal for lost hit points, Treat for a light wound, and Cure for a serious one."""
    buttons = []
    if life is not None and life.value < life.highest:
        buttons += board.buttons.of("heal", who=character.name)
    if may_be_treated(character):
        buttons += board.buttons.of("treat", who=character.name)
    if character.wounds_of("serious"):
        buttons += with_their_cards(board.buttons.of("cure", who=character.name))
    return buttons


def _is_low_for_most(board: Board, meter: Meter) -> bool:
    """Is that gauge low for several player characters, who are more than half of the party?"""
    party = [each for each in board.state.party if not each.dead]
    levels = [each.gauges.get(meter.key, meter.highest) for each in party]
    low = sum(evolve(meter, value=level).share <= HUNGRY for level in levels)
    return low > max(1, len(party) / 2)


def wanted_meals(board: Board, gauges: list[Meter], who: str | list[str]) -> list[Button]:
    """Eat if they are hungry, and so for each other gauge that has a meal."""
    low = {meter.key for meter in gauges if meter.share <= HUNGRY}
    buttons = []
    for gauge in board.state.ruleset.meals.values():
        if gauge.key in low:
            buttons += board.buttons.of(verb_of(gauge, "en"), who=who)
    return buttons

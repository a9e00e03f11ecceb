"""A character at a glance: their meters, their troubles, and the actions that fit the moment."""

from attrs import frozen

from events.ids import CharacterId
from replay.state import Character
from tracker.features.fight.joining import fighters
from tracker.features.fight.turns import members
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.views import cards
from tracker.views.panels import CHARACTER_PANELS, Item, Meter
from tracker.voice import verb_of

MOST_ACTIONS = 4
HUNGRY = 2 / 3  # of a gauge's range, or less: 0, where it goes from −4 to +2


@frozen
class Figure:
    id: CharacterId
    name: str
    life: Meter | None  # Vigueur, or whatever the game has in its place
    gauges: list[Meter]
    states: tuple[str, ...]  # such as dying, or away
    troubles: list[Item]  # wounds and conditions
    is_secret: bool
    is_dead: bool
    is_up: bool  # it is their turn
    actions: list[Button]


def figure(board: Board, character: Character) -> Figure:
    voice = board.voice
    meters = cards.meters(voice, character)
    tracks = [meter for meter in meters if not meter.is_gauge]
    life = tracks[0] if tracks else None
    others = [meter for meter in meters if meter is not life]
    return Figure(
        id=character.id,
        name=voice.name(character.id),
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
    """Several, if it is a wave's. Nobody, outside a fight."""
    fight = board.state.fight
    if not (fight and fight.order):
        return []
    return [character.id for character in members(board.state, fight.order[fight.place])]


def _troubles(board: Board, character: Character) -> list[Item]:
    found = []
    for panel in CHARACTER_PANELS:
        if panel.place == "troubles":
            found += [item for item in panel.items(board.voice, character) if item.brief]
    return found


def _actions(
    board: Board, character: Character, life: Meter | None, gauges: list[Meter]
) -> list[Button]:
    """The likeliest first. Whatever else can be done to them is on their sheet."""
    if character.dead:
        return []
    buttons = board.buttons
    who = character.name
    if buttons.offers("hit"):
        harm = buttons.of("hit", who=who)
        is_hurt = life is not None and life.value < life.highest
        mend = buttons.of("heal", who=who) if is_hurt else []
    else:
        harm = buttons.of("wound", who=who)
        mend = buttons.of("treat", who=who) if character.wounds else []
    roll = buttons.of("roll", who=who)
    attack = buttons.of("attack", who=who)

    if character.state == "dying":
        return buttons.of("stabilise", who=who) + mend + harm
    if not (character.player or character.follower):
        return (attack or roll) + harm
    if character.id in fighters(board.state):
        return attack + roll + harm + mend
    return roll + harm + wanted_meals(board, gauges, who) + mend


def wanted_meals(board: Board, gauges: list[Meter], who: str | list[str]) -> list[Button]:
    """Eat if they are hungry, Drink if they are thirsty, and so for any gauge that has a meal."""
    low = {meter.key for meter in gauges if meter.share <= HUNGRY}
    buttons = []
    for gauge in board.state.ruleset.meals.values():
        if gauge.key in low:
            buttons += board.buttons.of(verb_of(gauge, "en"), who=who)
    return buttons

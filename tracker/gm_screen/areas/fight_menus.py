"""The menu of a row in the Fight tab. It is drawn only as it opens, to keep the tab light."""

from functools import partial

from attrs import evolve

from events.ids import CharacterId, Id, creating_entry
from replay.state import Character
from tracker.features.cast.known_kinds import more_like
from tracker.features.fight.joining import fighters
from tracker.features.fight.turns import can_act, members, name_of
from tracker.gm_screen.areas.fight_lately import KNOCKED_OUT, has_hit_points, knock_out_of, stands
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button, with_icon, with_their_cards
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft

# The labels in a group's menu, for the commands whose own labels speak of one character.
_FOR_SEVERAL = {
    "flee": N_("They flee"),
    "surrender": N_("They surrender"),
    "kill": N_("They die"),
    "dismiss": N_("They leave the story"),
}


@pane
def fighter_menu(board: Board, asked: Query) -> str | None:
    """Draw the menu of a character, asked for as `who=3`, or of a group, as `group=Wolves`.

    If the query also has `turn`, a turn's key, the menu has the buttons that act on that turn.
    """
    state = board.state
    group = state.groups.get(asked.text("group"))
    if group and group.members:
        name = group.name
        characters = [state.characters[who] for who in group.members]
    elif character := state.characters.get(CharacterId(Id(asked.number("who")))):
        name = character.name
        characters = [character]
    else:
        return None
    sections = [
        _reveal_button(board, characters),
        _action_buttons(board, name, characters),
        _more_of_these(board, characters),
        _turn_buttons(board, asked.text("turn")),
        _exit_buttons(board, name, characters),
    ]
    return board.draw("fight_menu", sections=[section for section in sections if section])


def fight_button(board: Board, label: str, icon: str, **values: str | list[str]) -> list[Button]:
    """A button for one of the many things that `fight` does, with its own icon and tooltip."""
    buttons = board.buttons.of("fight", label, **values)
    return [evolve(button, icon=icon, title=label) for button in buttons]


def _reveal_button(board: Board, characters: list[Character]) -> list[Button]:
    """The button that shows hidden NPCs to the players, and gives them no turn.

    It reveals the entry that made them, so a group has it only if one entry made all its hidden.
    """
    entries = {creating_entry(each.id) for each in characters if each.secret}
    if len(entries) != 1:
        return []
    return board.buttons.of("reveal", entry=entries.pop())


def _action_buttons(board: Board, name: str, characters: list[Character]) -> list[Button]:
    """What they can do, and what can befall them."""
    states = {each.state for each in characters}
    if states == {"dead"}:
        return []
    commands = []
    if "dying" in states:
        commands.append("stabilise")
    if "ok" in states:
        commands += ["attack", "roll"] if len(characters) == 1 else ["roll"]
    if has_hit_points(board.state, characters[0]):  # those with none can only be wounded
        commands += ["hit", "heal"]
    commands += ["wound", "condition"]
    buttons = [button for command in commands for button in board.buttons.of(command, who=name)]
    if len(characters) == 1:
        buttons += _knocking_out(board, characters[0])
    return buttons


def _more_of_these(board: Board, characters: list[Character]) -> list[Button]:
    """The button whose card adds more of a foe or of a wave, with the same numbers."""
    state = board.state
    if any(state.is_ours(each.id) for each in characters):
        return []
    drafts = [more_like(state, each) for each in characters]
    if len({draft.one("name") for draft in drafts}) > 1:
        return []  # they are not all of one kind
    # Copy the foe whose sheet fills the most fields. Of several such, copy the last.
    fullest = max(reversed(drafts), key=lambda draft: len(draft.values))
    return with_their_cards(board.buttons.for_draft(fullest, _("More of these")))


def _knocking_out(board: Board, character: Character) -> list[Button]:
    """Knock out someone who has no hit points to lose, or bring them round. It is a condition."""
    if condition := knock_out_of(character):
        cure = Draft.of("cure", who=character.name, ill=condition.name)
        return board.buttons.for_draft(evolve(cure, secret=condition.secret), _("Comes round"))
    if character.state != "ok" or has_hit_points(board.state, character):
        return []
    draft = Draft.of("condition", who=character.name, name=_(KNOCKED_OUT), modifier=None)
    buttons = board.buttons.for_draft(evolve(draft, secret=character.secret), _("Knocked out"))
    return with_icon(buttons, "moon")


def _turn_buttons(board: Board, key: str) -> list[Button]:
    """The buttons that make that turn the present one, move it, or take it out of the order."""
    state = board.state
    fight = state.fight
    if not fight:
        return []
    playing = fight.order[fight.place]
    shown = [turn for turn in fight.order if members(state, turn) or turn is playing]
    keys = [turn.key for turn in shown]
    if key not in keys:
        return []
    place = keys.index(key)
    names = [name_of(state, turn) for turn in shown]
    button = partial(fight_button, board, turn=names[place])

    buttons = []
    if key != playing.key and can_act(state, shown[place]):
        buttons += button(_("Give the turn"), "play", way="turn")
    buttons += _move_buttons(board, names, place)
    if len(shown) > 1:
        buttons += button(_("Take out of the order"), "minus", way="remove")
    return buttons


def _move_buttons(board: Board, names: list[str], place: int) -> list[Button]:
    """The buttons that move the turn at that place one step up or down among those names.

    A line can only put a turn first, or after another. So moving up is going after the turn that is
    two places above.
    """
    move = partial(fight_button, board, way="move", turn=names[place])
    buttons = []
    if place == 1:
        buttons += move(_("Move up"), "arrow-up", first="first")
    elif place > 1:
        buttons += move(_("Move up"), "arrow-up", after=names[place - 2])
    if place + 1 < len(names):
        buttons += move(_("Move down"), "arrow-down", after=names[place + 1])
    return buttons


def _exit_buttons(board: Board, name: str, characters: list[Character]) -> list[Button]:
    """The ways out of the fight or the story, and the way back into the fight."""
    state = board.state

    def buttons_of(command: str) -> list[Button]:
        label = _(_FOR_SEVERAL[command]) if len(characters) > 1 else ""
        return board.buttons.of(command, label, who=name)

    in_the_fight = fighters(state)
    has_left = state.fight is not None and characters[0].id in state.fight.withdrawn
    buttons = []
    if has_left and len(characters) == 1 and characters[0].state == "ok":
        buttons += fight_button(board, _("Back into the fight"), "swords", way="add", who=name)
    if any(each.id in in_the_fight and stands(state, each) for each in characters):
        buttons += buttons_of("flee")
        buttons += with_icon(buttons_of("surrender"), "flag")
    if not all(each.dead for each in characters):
        buttons += buttons_of("kill")
    if not any(each.player for each in characters):
        buttons += buttons_of("dismiss")
    return buttons

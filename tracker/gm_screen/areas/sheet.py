"""A character's sheet, laid out as on paper: numbers first, then their wounds and things.

A panel is a feature's function that gives the `Item`s of one part of a sheet. A button's card is
the form that it may open. `board.buttons.of` gives a list, which is empty if this campaign lacks
that command.
"""

from collections.abc import Iterable

from attrs import Factory, evolve, frozen

from events.gear import ThingDescribed
from events.ids import CharacterId, EntryId, Id, creating_entry
from replay.state import Character
from tracker import words
from tracker.features.gear.burden import capacity_of, load_on
from tracker.features.gear.drafts import THE_STOCK
from tracker.features.gear.packs import description
from tracker.features.gear.panels import description_text, load_text
from tracker.features.wounds.rules import GiveWound
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button, with_icon, with_their_cards
from tracker.gm_screen.figures import figure
from tracker.gm_screen.panes import Query, pane
from tracker.gm_screen.sheet_numbers import SheetNumbers
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.refusal import Refusal
from tracker.views import cards
from tracker.views.panels import CHARACTER_PANELS, Item, ranked

# The panels that the sheet lays out in its own way. Any other is listed at its foot.
_LAID_OUT = {
    *("identity", "following", "traits", "numbers", "flat_pool", "hit_points", "gauges", "lore"),
    *("wounds", "wound_counts", "to_treat", "conditions", "modifiers"),
    *("items", "load", "overloaded"),
}
# The commands that have a button on the sheet itself. Any other is in its menu.
_ON_THE_SHEET = {
    *("roll", "attack", "save", "narrate", "delicate", "hit", "heal", "stabilise"),
    *("wound", "treat", "cure", "condition", "give", "lose", "learn", "xp", "raise", "effort"),
    *("set", "inventory"),
}
_MENU_ICONS = {
    "away": "user-x",
    "back": "user",
    "group": "users",
    "lore": "book-open",
    "rename": "pencil",
    "surrender": "flag",
}


@frozen
class SheetRow:
    """A wound, a condition, a thing, or an item of any other panel."""

    text: str
    buttons: list[Button]
    note: str = ""  # in small print
    is_secret: bool = False
    rare: list[Button] = Factory(list)  # in the row's own menu


@pane
def sheet(board: Board, asked: Query) -> str | None:
    character = _asked_for(board, asked)
    if character is None:
        return None
    return board.draw(
        "sheet",
        character=character,
        figure=figure(board, character),
        kind=_kind(board, character),
        reveal=_reveal_button(board, creating_entry(character.id), character.secret),
        menu=_menu(board, character),
        numbers=SheetNumbers(board, character),
        add_a_trait=_add_a_trait(board, character),
        rolls=_rolls(board, character),
        harm=_harm(board, character),
        wounds=_wounds(board, character),
        conditions=_conditions(board, character),
        things=_things(board, character),
        load=_load(board, character),
        rest=_other_panels(board, character),
    )


@pane
def printed_sheet(board: Board, asked: Query) -> str | None:
    """The sheet as its player knows it, in a frame that can be printed."""
    character = _asked_for(board, asked)
    if character is None or character.id not in board.campaign.known.characters:
        return None
    return board.draw("printed_sheet", character=character)


def _asked_for(board: Board, asked: Query) -> Character | None:
    return board.state.characters.get(CharacterId(Id(asked.number("who"))))


def _items(board: Board, character: Character, panel: str) -> list[Item]:
    """That panel's items, with no "[secret]" in their words."""
    return ranked(CHARACTER_PANELS.named[panel].describe(board.voice, character))


def _kind(board: Board, character: Character) -> str:
    """Such as "NPC" or "Follower (drinks 3)". A player character needs no word."""
    if character.follower:
        return _items(board, character, "following")[0].detail
    return "" if character.player else _("NPC")


def _reveal_button(board: Board, entry: EntryId, is_secret: bool) -> list[Button]:
    """The button that shows a secret entry to the players. A wound's id is its entry's number."""
    return board.buttons.of("reveal", entry=entry) if is_secret else []


def _menu(board: Board, character: Character) -> list[Button]:
    """The rare actions, the gravest last. A new command for a character comes here by itself."""
    buttons = board.buttons
    who = character.name
    elsewhere = set(_ON_THE_SHEET)  # the commands to leave out of the menu
    for gauge in board.state.ruleset.gauges:
        elsewhere |= {gauge.word("en"), gauge.meal or ""}  # such as `hunger` and `eat`
    if not board.state.fight:
        elsewhere |= {"flee", "surrender"}

    menu = []
    if character.player and not character.dead:
        menu += buttons.of("ask", who=who)
    menu += buttons.for_anyone(character, leaving_out=elsewhere)
    menu += buttons.of("group", who=who)
    if character.follower:
        leaving = buttons.of("follower", _("Leaves the party"), way="leave", who=who)
        menu += with_icon(leaving, "user-minus")
    elif not character.player:
        menu += buttons.of("follower", _("Travels with the party"), way="npc", who=who)
    if character.dead:
        for button in buttons.of("stabilise", who=who):
            menu += buttons.forced(button, _("Bring back to life"))

    menu.sort(key=lambda button: button.draft.command in ("dismiss", "kill"))
    return [evolve(button, icon=button.icon or _menu_icon(button)) for button in menu]


def _menu_icon(button: Button) -> str:
    return _MENU_ICONS.get(button.draft.command, "chevron-right")


def _add_a_trait(board: Board, character: Character) -> list[Button]:
    """A player character learns one. An NPC may be given several at once."""
    if character.player:
        adding = board.buttons.of("learn", who=character.name)
    else:
        adding = board.buttons.of("npc", _("Add traits"), name=character.name, add="add")
    return with_their_cards(with_icon(adding, "plus"))


def _rolls(board: Board, character: Character) -> list[Button]:
    """Buttons for the rolls that can't be made by tapping a trait's own tile on the sheet."""
    if character.state != "ok":
        return []
    commands = ["attack", "save", "narrate", "delicate"]
    if not character.traits and "pool" not in character.numbers:
        commands.insert(0, "roll")  # they have no tile to tap for a plain roll
    buttons = []
    for command in commands:
        buttons += board.buttons.of(command, who=character.name)
    return with_their_cards(buttons)


def _harm(board: Board, character: Character) -> list[Button]:
    """Hit and Heal by any amount, and Stabilise for the dying."""
    if character.dead:
        return []
    who = character.name
    buttons = board.buttons.of("stabilise", who=who) if character.dying else []
    buttons += board.buttons.of("hit", who=who)
    tracks = [meter for meter in cards.meters(board.voice, character) if not meter.is_gauge]
    if any(track.value < track.highest for track in tracks):
        buttons += board.buttons.of("heal", who=who)
    return buttons


def _wounds(board: Board, character: Character) -> list[SheetRow]:
    rows = []
    for item in _items(board, character, "wounds"):
        wound = character.wounds[item.rank]  # an item's rank is its wound's index
        severity = board.voice.term(wound.severity)
        notes = [severity if wound.text else ""]
        if wound.heals_at is not None:
            notes.append(_("gone by {when}", when=words.when(wound.heals_at)))
        row = SheetRow(
            text=words.capital(wound.text or severity),
            note=", ".join(note for note in notes if note),
            is_secret=wound.secret,
            buttons=board.buttons.acts(item),
            rare=_changing_a_wound(board, wound.id)
            + board.buttons.why_on_a_sheet(character, wound.severity)
            + _reveal_button(board, wound.id, wound.secret and not character.secret),
        )
        rows.append(row)
    return rows


def _changing_a_wound(board: Board, entry: EntryId) -> list[Button]:
    """The button that fixes the entry which gave a wound.

    If that entry is a `wound` line, fixing it is the way to change the wound's description.
    """
    try:
        is_described_there = isinstance(board.campaign.entry(entry).request, GiveWound)
    except Refusal:  # that entry has been dropped, and the wound came back with its bearer
        return []
    label = _("Change the description") if is_described_there else _("Fix what caused it")
    return board.buttons.of("fix", label, entry=entry)


def _conditions(board: Board, character: Character) -> list[SheetRow]:
    buttons = board.buttons
    items = _items(board, character, "conditions")
    rows = []
    for condition, item in zip(character.conditions, items, strict=True):
        change = buttons.of("condition", _("Change"), who=character.name, name=condition.name)
        row = SheetRow(
            text=words.capital(item.brief),
            note=item.detail.removeprefix(item.brief).strip(", "),
            is_secret=condition.secret,
            buttons=buttons.acts(item),
            rare=_as_secret(with_icon(change, "pencil"), condition.secret)
            + buttons.why_on_a_sheet(character, condition.name)
            + _reveal_button(board, condition.id, condition.secret and not character.secret),
        )
        rows.append(row)
    return rows


def _things(board: Board, character: Character) -> list[SheetRow]:
    """What they carry, then what a follower holds in secret."""
    rows = []
    for pack, is_secret in ((character.items, False), (character.stash, True)):
        for thing, count in pack.items():
            rows.append(_thing(board, character, thing, count, is_secret))
    return rows


def _thing(board: Board, character: Character, thing: str, count: int, is_secret: bool) -> SheetRow:
    buttons = board.buttons
    who = character.name
    name = board.voice.supply(thing)
    label = words.capital(name)
    less = buttons.of("lose", f"{label} −1", who=who, thing=name, count=1)
    more = buttons.of("give", f"{label} +1", who=who, thing=name, count=1)

    from_them = Draft("give", {"thing": (name,), "from": (who,)})
    loss = Draft.of("lose", who=who, thing=name)
    if count == 1:  # there is no need to ask how many
        from_them = from_them.filled("count", ("1",))
    moves = buttons.for_draft(from_them, _("Give to someone"))
    to_the_stock = from_them.filled("who", (THE_STOCK,))
    moves += with_icon(buttons.for_draft(to_the_stock, _("Put in the stock")), "package")
    if count > 1:
        moves += with_icon(buttons.for_draft(loss, _("Lose several")), "minus")
    moves += buttons.of("sell", who=who, thing=name)

    return SheetRow(
        text=f"{label} ×{count}" if count > 1 else label,
        note=described(board, thing),
        is_secret=is_secret,
        buttons=_as_secret(with_icon(less, "minus") + with_icon(more, "plus"), is_secret),
        rare=_as_secret(moves, is_secret)
        + describing(board, name)
        + buttons.why_on_a_sheet(character, name),
    )


def described(board: Board, thing: str) -> str:
    """What is known of a thing, such as "weight 2, Impact 3". It may be nothing."""
    known = description(board.state, thing)
    return "" if known == ThingDescribed(thing) else description_text(board.voice, known)


def describing(board: Board, name: str) -> list[Button]:
    """The button whose card says what that thing weighs, and what it is good for."""
    return with_their_cards(with_icon(board.buttons.of("item", thing=name), "tag"))


def _as_secret(buttons: Iterable[Button], is_secret: bool) -> list[Button]:
    """What is done to a secret thing stays secret."""
    return [evolve(button, draft=evolve(button.draft, secret=is_secret)) for button in buttons]


def _load(board: Board, character: Character) -> str:
    """Such as "load 12/10 (−1 on physical rolls)", if they have any load or capacity."""
    weight = load_on(board.state, character)
    capacity = capacity_of(character)
    return load_text(weight, capacity) if weight or capacity else ""


def _other_panels(board: Board, character: Character) -> list[SheetRow]:
    """Experience, Effort, and whatever any other feature has to say of them."""
    rows = []
    for panel in CHARACTER_PANELS:
        if panel.name in _LAID_OUT or panel.beside:  # one that is `beside` annotates another panel
            continue
        for item in _items(board, character, panel.name):
            text = item.detail.strip()
            # An item with no sentence of its own is shown as "label: text", if it has a value.
            if not text and item.value and item.label and item.text:
                text = words.labelled(item.label, item.text)
            if not text:
                continue
            is_spent = item.value is False  # as an Effort may be
            buttons = [] if is_spent else board.buttons.acts(item)
            rows.append(SheetRow(words.capital(text), buttons, is_secret=item.secret))
    return rows

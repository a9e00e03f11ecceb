"""The top of a character's sheet: traits, meters, and other numbers, each ready to be changed."""

from attrs import evolve, frozen

from events.ruleset import Gauge
from replay.state import Character
from tracker import words
from tracker.features.game import game_of
from tracker.features.sheets.drafts import new_value
from tracker.features.sheets.fields import fields_for, meaning_of, trait_reading
from tracker.features.survival.rules import has_room
from tracker.features.vigueur.rules import MAIN
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button, with_icon
from tracker.gm_screen.values import EditableValue, Stepper
from tracker.i18n import _
from tracker.language.drafts.draft import Draft, keyword_value
from tracker.language.drafts.kinds import Option
from tracker.views import cards
from tracker.views.panels import CHARACTER_PANELS, NOTHING, Meter
from tracker.voice import verb_of

MOST_OPTIONS = 14  # for one number, which makes two rows. Any other value can be typed


@frozen
class Tile:
    """A trait, or an NPC's pool (a plain number of dice): its value, and a button to roll it."""

    value: EditableValue
    roll: list[Button]


@frozen
class MeterRow:
    """Hit points or a gauge."""

    meter: Meter
    stepper: Stepper  # its value, between a −1 and a +1 button
    meals: list[Button]  # Eat or Drink, if a meal would raise this gauge


class SheetNumbers:
    """Makes the numbers of one character's sheet."""

    def __init__(self, board: Board, character: Character) -> None:
        self._voice = board.voice
        self._state = board.state
        self._buttons = board.buttons
        self._character = character
        self._who = character.name
        self._fields = fields_for(board.state, character)

    @property
    def _pool_is_a_tile(self) -> bool:
        """Is the pool shown among the traits?

        It is if the NPC has a pool. It is also if they have neither a pool nor a trait, and so
        nothing to roll yet.
        """
        character = self._character
        return "pool" in self._fields and ("pool" in character.numbers or not character.traits)

    def main_tiles(self) -> list[Tile]:
        """Any flat pool, and the traits that the game itself lists."""
        tiles = []
        if self._pool_is_a_tile:
            pool = self._number("pool")
            tiles.append(Tile(pool, self._roll(pool.label) if pool.number else []))
        listed = self._state.ruleset.traits
        return tiles + [self._tile(trait) for trait in listed if trait in self._character.traits]

    def other_tiles(self) -> list[Tile]:
        """Their Talents, or skills."""
        listed = self._state.ruleset.traits
        return [self._tile(trait) for trait in self._character.traits if trait not in listed]

    def meters(self) -> list[MeterRow]:
        """Their hit points and gauges, each with any note that a panel puts beside it."""
        notes: dict[str, str] = {}
        for panel in CHARACTER_PANELS:
            if panel.beside in cards.WITH_METERS:
                items = panel.describe(self._voice, self._character)
                notes |= {item.key: item.note or item.detail for item in items}
        rows = []
        for meter in cards.meters(self._voice, self._character):
            value = self._number(meter.key)
            value = evolve(value, reading=meter.reading, note=notes.get(meter.key, ""))
            if meter.is_gauge:
                rows.append(self._gauge_row(meter, value, self._state.ruleset.gauge(meter.key)))
            else:
                rows.append(self._track_row(meter, value))
        return rows

    def others(self) -> list[EditableValue]:
        """Every other number that they have or may be given, such as armour."""
        # Gauges and hit points are drawn as meters instead.
        left_out = {gauge.key for gauge in self._state.ruleset.gauges}
        left_out |= self._character.numbers.keys() & set(self._state.ruleset.track_keys)
        if self._pool_is_a_tile:
            left_out.add("pool")
        if self._state.settings["effort"] in ("off", "scene"):  # Efforts then cost no points
            left_out.add("effort")
        return [self._number(key) for key in self._fields if key not in left_out]

    def _tile(self, trait: str) -> Tile:
        """Make a trait's tile. Any trait but the game's characteristics has a Remove button."""
        number = self._character.traits[trait]
        reading, level = trait_reading(self._state, number)
        options = new_value(self._voice, trait).options(self._voice)
        buttons = self._buttons.why_of_a_trait(self._character, trait)
        if trait not in game_of(self._state).characteristics(self._state.ruleset):
            none = self._voice.spelled("none")
            options = [option for option in options if option.value != none]
            removal = self._buttons.of("set", _("Remove"), who=self._who, field=trait, value=none)
            buttons += with_icon(removal, "trash-2")
        value = EditableValue(
            label=trait,
            reading=reading,
            number=number,
            draft=Draft.of("set", who=self._who, field=trait),
            field="value",
            options=options,
            note=level,
            buttons=buttons,
        )
        return Tile(value, self._roll(trait, traits=trait))

    def _roll(self, label: str, **values: str) -> list[Button]:
        if self._character.dead:
            return []
        rolls = self._buttons.of("roll", label, who=self._who, **values)
        # The roll's form always opens. Otherwise a game that needs no target would roll at once.
        title = words.labelled(_("Roll"), label)
        return [evolve(roll, title=title, opens_its_card=True) for roll in rolls]

    def _number(self, key: str) -> EditableValue:
        character = self._character
        number = character.gauges.get(key, character.numbers.get(key))
        reading = self._reading_when_unset(key) if number is None else words.number(number)
        label = self._voice.term(key)
        if key in self._fields and self._fields[key].is_a_cap:
            label = _("maximum {track}", track=label)
        return EditableValue(
            label=words.capital(label),
            reading=reading,
            number=number,
            draft=Draft.of("set", who=self._who, field=keyword_value(key)),
            field="value",
            options=new_value(self._voice, keyword_value(key)).options(self._voice)[:MOST_OPTIONS],
            buttons=self._buttons.why_on_a_sheet(character, key),
            meaning=meaning_of(key),
        )

    def _reading_when_unset(self, key: str) -> str:
        """How a number reads when the sheet has none.

        The `experience` panel knows some defaults: an Impact that is not set counts as 1.
        """
        usual = CHARACTER_PANELS.named["experience"].describe(self._voice, self._character)
        for item in usual:
            if item.key == key and item.value is not None:
                return words.number(item.value)
        return self._fields[key].blank if key in self._fields else NOTHING

    def _track_row(self, meter: Meter, value: EditableValue) -> MeterRow:
        track = None if meter.key == MAIN else meter.key
        less = self._buttons.of("hit", _one_less(meter), who=self._who, amount=1, track=track)
        more = self._buttons.of("heal", _one_more(meter), who=self._who, amount=1, track=track)
        levels = range(meter.highest + 1)[-MOST_OPTIONS:]
        value = evolve(value, options=[Option(str(level), str(level)) for level in levels])
        return MeterRow(meter, self._stepper(meter, value, less, more), meals=[])

    def _gauge_row(self, meter: Meter, value: EditableValue, gauge: Gauge) -> MeterRow:
        command = gauge.word("en")  # each gauge has a command of its own, as in `hunger Ana -1`
        less = self._buttons.of(command, _one_less(meter), who=self._who, amount="-1")
        more = self._buttons.of(command, _one_more(meter), who=self._who, amount="+1")
        meals = []
        if gauge.meal and has_room(self._character, gauge) and not self._character.dead:
            meals = self._buttons.of(verb_of(gauge, "en"), who=self._who)
        return MeterRow(meter, self._stepper(meter, value, less, more), meals)

    def _stepper(
        self, meter: Meter, value: EditableValue, less: list[Button], more: list[Button]
    ) -> Stepper:
        is_dead = self._character.dead
        return Stepper(
            value,
            less,
            more,
            is_lowest=is_dead or meter.value <= meter.lowest,
            is_highest=is_dead or meter.value >= meter.highest,
        )


def _one_less(meter: Meter) -> str:
    return f"{words.capital(meter.label)} −1"


def _one_more(meter: Meter) -> str:
    return f"{words.capital(meter.label)} +1"

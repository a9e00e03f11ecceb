"""The forms of `give`, `lose`, `item` and `inventory`.

A draft is a line in the making: a command, with values for some of its fields. `@declares` lists a
command's fields, and `@opens` turns a stored request back into a draft. A kind of field says what
to offer for it, how to read it from a typed line, and how to write it back. The stock is what the
party holds in common.

A `Reader` is a cursor on the line: `filler` skips one of some little words, and `subject` is a name
typed before the command. `crowd` gives the two fields of `all except Ana`, and `called` gives their
values. A field's `lead` is what the line has before it.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from events.ids import STOCK, CharacterId, Id
from replay.state import State
from tracker import words
from tracker.features.gear import naming
from tracker.features.gear.grammar import FIGURES, MEAL_OF, at_their_stock, item_words, read_weight
from tracker.features.gear.kinds import ThingName, lot_fields, lot_values
from tracker.features.gear.panels import weight_text
from tracker.features.gear.rules import Describe, Give, GiveToTheirStock, Lose, Trade
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language import names
from tracker.language.drafts.before_words import JoinedNames
from tracker.language.drafts.draft import ALL, Draft, Value, keyword_value
from tracker.language.drafts.fields import Field, but, called, crowd, declares, opens
from tracker.language.drafts.kinds import (
    AMOUNT,
    Characters,
    Choice,
    OneCharacter,
    Option,
    Switch,
    Typed,
)
from tracker.language.reader import Reader
from tracker.voice import Voice

THE_STOCK = keyword_value("stock")
THEIR_STOCK = keyword_value("their")  # that of the giver's band, while the party is split
_NOURISHING = {"eat": N_("food"), "drink": N_("drink")}
_WEIGHT = Typed(
    shown_as=N_("N"),
    takes=lambda reader: read_weight(reader, _("a number")),
    usual=lambda: map(weight_text, (100, 500, 1_000, 2_000, 5_000, 10_000)),  # in thousandths
)


def _stock_option(voice: Voice) -> Option:
    return Option(THE_STOCK, words.capital(voice.spelled("stock")), stands_alone=True)


@frozen
class _Holders(JoinedNames):
    """The kind of field for who gets or loses things: characters, or else the stock."""

    are_takers: bool = False  # true for `give`, where the Ana of `Ana gives …` is not a taker

    def options(self, voice: Voice) -> Sequence[Option]:
        options = [*super().options(voice), _stock_option(voice)]
        if self.are_takers and len(voice.state.bands) > 1:
            options.append(Option(THEIR_STOCK, words.capital(_("their stock")), stands_alone=True))
        return options

    def read(self, reader: Reader) -> Value:
        if reader.subject:  # a name came before the command
            if self.are_takers:  # in `Ana gives Bo rope`, that name is for the `from` field
                raise reader.wanted(_("a name"))
            return super().read(reader)  # `Ana loses rope`
        reader.filler("to a au aux")
        is_theirs = at_their_stock(reader)  # takes the `their` of `give their stock rope`
        if naming.at_stock(reader):  # `give to the stock rope`
            return (THEIR_STOCK if is_theirs else THE_STOCK,)
        return super().read(reader)  # `give Ana and Bo rope`

    def write(self, voice: Voice, value: Value) -> str:
        """Write the stock, or the names.

        A value that has both is written `stock + Ana`, so that reading it back refuses it.
        """
        stocks = {THE_STOCK: voice.spelled("stock"), THEIR_STOCK: _("their stock")}
        parts = [stocks[each] for each in value if each in stocks]
        characters = tuple(each for each in value if each not in stocks)
        if characters:
            parts.append(super().write(voice, characters))
        return " + ".join(parts)


class _Giver(OneCharacter):
    """The kind of field for where things come from: one character, or the stock."""

    def placeholder(self, voice: Voice) -> str:
        return _("NAME") + "|" + voice.spelled("stock")

    def options(self, voice: Voice) -> Sequence[Option]:
        return [_stock_option(voice), *super().options(voice)]

    def read(self, reader: Reader) -> Value:
        if not reader.subject and naming.at_stock(reader):
            return (THE_STOCK,)
        # `then="traits"` keeps a following word out of the name, if it begins one of their traits.
        return (names.character(reader, then="traits").name,)


class _Nourishing(Choice):
    """Food, drink or both, by the meals that take it."""

    control = "several"

    def read(self, reader: Reader) -> Value:
        meals = []
        while MEAL_OF.get(reader.bare_word, "") in self.keys:
            meals.append(MEAL_OF[reader.bare_word])
            reader.word("")  # pass over that word
        if not meals:
            raise reader.wanted(self.placeholder(reader.voice))
        return tuple(meals)

    def write(self, voice: Voice, value: Value) -> str:
        return " ".join(_(_NOURISHING[meal]) for meal in value)


def held_by(voice: Voice, holders: Value) -> list[str]:
    """List the things that those characters, groups or the stock have, with any secret ones."""
    state = voice.state
    ids = _ids_of(state, holders)
    held = []
    for holder in ids:
        held += [thing for thing, count in state.pack(holder).items() if count]
    for character in state.characters.values():
        if character.id in ids:
            held += list(character.stash)
    return list(dict.fromkeys(held))


def _ids_of(state: State, holders: Value) -> list[Id]:
    """Return the ids of all that a field's value names."""
    ids: list[Id] = []
    if THE_STOCK in holders:
        ids.append(STOCK)
    if ALL in holders:
        ids += [character.id for character in state.party]
    for name in holders:
        is_a_keyword = name.startswith("*")  # as `THE_STOCK` and `ALL` do
        if not is_a_keyword:
            ids += state.members_of(name)  # nobody, unless it names a group or a band
    ids += [character.id for character in state.characters.values() if character.name in holders]
    return ids


def _who_and_except(draft: Draft, kind: _Holders) -> Iterator[Field]:
    """Yield the field for who, then the one for whom to leave out of a group."""
    people = tuple(name for name in draft.every("who") if name not in (THE_STOCK, THEIR_STOCK))
    yield Field("who", _("Who?"), kind, comes_next=lambda reader: True)
    yield but(people)  # the `except Ana` of `give all except Ana rope`


def _at_a_giver(reader: Reader) -> bool:
    """Does the line name a giver, as `itz gives …` and `… from itz` do? Take any `from`."""
    return bool(reader.subject) or naming.takes_from(reader)


@declares("give")
def give(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from _who_and_except(draft, _Holders(are_takers=True))
    thing = ThingName(list(voice.state.things))
    if giver := draft.every("from"):
        thing = ThingName(held_by(voice, giver), are_held=True, or_everything=True)
    yield from lot_fields(draft, _("Which thing?"), thing)
    yield Field(
        "from",
        _("Taken from"),
        _Giver(),
        need="optional",
        lead=spelled("from"),
        comes_next=_at_a_giver,
    )


@declares("lose")
def lose(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from _who_and_except(draft, _Holders())
    held = ThingName(held_by(voice, draft.every("who")), are_held=True, or_everything=True)
    yield from lot_fields(draft, _("Which thing?"), held)


@declares("item")
def item(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("thing", _("Which thing?"), ThingName(list(voice.state.things), until=item_words()))
    yield Field("afresh", _("Clear what was said of it before"), Switch("none"), need="optional")
    meals = [meal for meal in _NOURISHING if meal in voice.state.ruleset.meals]
    if meals:
        labels = {meal: words.capital(_(_NOURISHING[meal])) for meal in meals}
        yield Field("meals", _("It counts as"), _Nourishing(meals, labels), need="optional")
    for key in FIGURES:
        kind = _WEIGHT if key == "weight" else AMOUNT
        yield Field(
            key, words.capital(voice.spelled(key)), kind, need="optional", lead=voice.spelled(key)
        )


@declares("inventory")
def inventory(voice: Voice, draft: Draft) -> Iterator[Field]:
    who, left_out = crowd(draft, kind=Characters())
    yield evolve(who, need="optional")
    yield left_out


def _who_and_lots(voice: Voice, request: Give | Lose) -> dict[str, Value]:
    """Return the values that `give` and `lose` share: who, and the things with their counts."""
    stock = THEIR_STOCK if isinstance(request, GiveToTheirStock) else THE_STOCK
    who = called(voice, request.who) if request.who else {"who": (stock,)}
    return who | lot_values(voice, request.lots)


@opens
def open_gift(voice: Voice, request: Give | Trade | GiveToTheirStock) -> Draft:
    draft = Draft("give", _who_and_lots(voice, request))
    if request.giver is None:
        return draft
    if request.giver == STOCK:
        return draft.filled("from", (THE_STOCK,))
    return draft.filled("from", (voice.state.characters[CharacterId(request.giver)].name,))


@opens
def open_loss(voice: Voice, request: Lose) -> Draft:
    return Draft("lose", _who_and_lots(voice, request))


@opens
def open_description(voice: Voice, request: Describe) -> Draft:
    meals = {gauge.key: meal for meal, gauge in voice.state.ruleset.meals.items()}
    return Draft.of(
        "item",
        thing=voice.supply(request.thing),
        afresh="none" if request.afresh else None,
        meals=[meals[gauge] for gauge in request.restores if gauge in meals],
        weight=None if request.weight is None else weight_text(request.weight),
        impact=request.impact,
        armour=request.armour,
    )

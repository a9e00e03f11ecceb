"""Reading `source`, `fill`, `leave` and `take`.

A source is a supply that is free at a place, as water is at a well. A cache is what the party has
left at a place. A supply's measure is the count that `fill` brings the party's stock up to.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `also` has more spellings, `after_a_name` has the forms that may follow a
character's name, and `tried` has words that only get a hint. A `Reader` is a cursor on the line:
`at` is its position, `takes` moves past a match, `filler` skips one of some little words, `expect`
says what Tab offers, and `subject` is a name typed before the command. `bare` drops case and
accents.
"""

import re

from events.ids import STOCK
from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.features.depots.rules import Fill, Leave, SetSource, TakeBack
from tracker.features.gear import counts, naming
from tracker.features.gear.rules import Lot
from tracker.features.survival.larder import sources_here
from tracker.features.world import subjects
from tracker.features.world.rules import Mention
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import amounts, names
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.language.terms import way_out
from tracker.refusal import Incomplete, Malformed

# The `all` of `fill all`.
_ALL_ALONE = re.compile(r"(?:all|tou(?:s|t|tes))\s*$", re.IGNORECASE)
# The `everything` of `leave everything at Cairn`.
_EVERYTHING_AT = re.compile(r"(?:everything|all)(?=\s+at\s)", re.IGNORECASE)


def _typed_place(reader: Reader) -> str:
    """Take `at` and all that follows it, if that comes next."""
    if reader.done or not (reader.keyword("at") or reader.filler("au aux")):
        return ""
    reader.expect(lambda: (place.name for place in subjects.places(reader.state)))
    return reader.up_to_colon(_("a place"))


def _place(reader: Reader, typed: str) -> Mention | None:
    """That place, or None for the one where the party is."""
    if typed:
        return subjects.mention(reader, typed)
    if reader.done and not reader.state.band.is_at:
        hint = _("End the line with `at` and a name; or `place` says where the party is.")
        raise Incomplete(_("The party is at no place."), hint)
    return None


def ends(*keys: str) -> set[str]:
    """The words that end a thing's name, if one of these keywords may follow it."""
    return {"au", "aux", *(word for key in keys for word in SPELLINGS[key])}


def supplies(state: State) -> list[str]:
    """List the game's own supplies, then whatever else is in the stock."""
    return list(dict.fromkeys([*state.ruleset.staples.values(), *state.band.stock]))


def measured(state: State) -> set[str]:
    """The supplies that `fill` can take with no number.

    Those have a measure, or else have a source here and have been in the stock before.
    """
    once_stocked = (supply for supply in sources_here(state) if state.band.most.get(supply))
    return {*state.band.measures, *once_stocked}


@command(
    names="source source",
    section="survival",
    summary=N_("This place, or that one, has all that they want of it. There, meals use none."),
    example=N_("source water at Oasis"),
    tried="well spring oasis puits",
    label=N_("Mark a source"),
)
def source(reader: Reader) -> SetSource:
    """Read `source water at Oasis`. A `none`, before or after the place, removes the source."""
    supply = naming.thing(reader, supplies(reader.state), until=ends("at", "none"))
    is_gone = bool(reader.keyword("none"))  # `source water none at Oasis`
    typed = _typed_place(reader)
    before, _space, last_word = typed.rpartition(" ")
    if before and bare(last_word) in SPELLINGS["none"]:  # `source water at Oasis none`
        typed = before.strip()
        is_gone = True
    return SetSource(supply, _place(reader, typed), is_there=not is_gone)


@command(
    names="fill remplit remplis",
    section="survival",
    summary=N_(
        "Bring the stock up to N, which is then its full measure. Alone, fill each to its measure."
    ),
    example=N_("fill water 60"),
    also="remplir remplissent",
    tried="refill plein ravitaille",
    label=N_("Fill up"),
)
def fill(reader: Reader) -> Fill:
    """Read `fill water 60, rations 20`, or `fill` alone.

    `fill all` is `fill` alone, in a form that a caption can follow.
    """
    reader.expect(lambda: map(reader.voice.supply, supplies(reader.state)))
    if measured(reader.state):
        reader.takes(_ALL_ALONE)
        if reader.done:
            return Fill(())
    lots = [lot_to_fill(reader)]
    while not reader.done:
        reader.keyword("and")
        lots.append(lot_to_fill(reader))
    return Fill(tuple(lots))


def lot_to_fill(reader: Reader) -> Lot:
    """Read `water 60` or `60 water`; or `water` alone, if it has a measure."""
    what = _("how many, when it is full")
    count = amounts.amount(reader, what, 1) if amounts.at_amount(reader) else None
    thing = naming.thing(reader, supplies(reader.state), ends("at") | {"to"})
    reader.filler("to a")
    if count:  # `60 water`
        return Lot(thing, count)
    if not amounts.at_amount(reader) and thing in measured(reader.state):  # `water` alone
        return Lot(thing, count=None)
    return Lot(thing, amounts.amount(reader, what, 1))  # `water 60`


@command(
    names="leave laisse",
    section="gear",
    summary=N_(
        "Put things from the stock in a cache at this place. On the road, `at` names the spot."
    ),
    example=N_("leave rations 2 at Cairn"),
    after_a_name="leave leaves laisse",
    tried="cache stash bury enterre depose",
    label=N_("Leave a cache"),
)
def leave(reader: Reader) -> Leave:
    """Read `leave rations 2 from itz at Cairn`, or `itz leaves rope`."""
    giver = names.character(reader, then="traits").id if reader.subject else None
    pack = reader.state.pack(giver or STOCK)
    start = reader.at
    lots: tuple[Lot, ...]
    if reader.takes(_EVERYTHING_AT):
        lots = (Lot(thing="", count=None),)  # no thing and no count mean all of everything
    else:
        held = [thing for thing, count in pack.items() if count]
        lots = counts.lots(reader, held, until=ends("at"))

    # With several rations, `leave rations` could mean one or all of them.
    first_lot = lots[0]
    is_only_a_name = len(reader.text[start:].split()) == len(first_lot.thing.split())
    if is_only_a_name and first_lot.count == 1 and pack.get(first_lot.thing, 0) > 1:
        raise reader.wanted(_("a number of things"))

    # `from itz` names a giver. `from the stock` is the default, and names none.
    if not giver and naming.takes_from(reader) and not naming.at_stock(reader):
        giver = names.character(reader, then="text").id
    return Leave(lots, giver, _place(reader, _typed_place(reader)))


@command(
    names="take reprend reprends",
    section="gear",
    summary=N_("Take things back from the cache at this place."),
    example=N_("take everything"),
    also="reprendre",
    label=N_("Take back"),
)
def take(reader: Reader) -> TakeBack:
    """Read `take rations 2` or `take everything`, of what is in the cache here."""
    state = reader.state
    cache = state.pack(state.band.is_at) if state.band.is_at else {}
    if not cache:
        places = words.choices(topic.name for topic in state.topics.values() if topic.cache)
        hint = _("There is one at {places}.", places=places) if places else _("`leave` makes one.")
        raise Malformed(_("There is no cache here."), hint)
    reader.expect(lambda: [_("everything")])
    lots = counts.lots(reader, list(cache))
    for lot in lots:
        if lot.thing and lot.thing not in cache:
            message = _("The cache has no “{typed}”.", typed=reader.voice.supply(lot.thing))
            raise Malformed(message, way_out(lot.thing, list(map(reader.voice.supply, cache))))
    return TakeBack(lots)

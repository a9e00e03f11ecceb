"""Reading `split`, `switch`, `send` and `join`: the commands for a party that splits.

Each part of the party is a band, with its own place and its own stock of supplies. The table
follows one band at a time. The first band, which the others split from, has no name.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `also` has more spellings, and `tried` has words that only get a hint. A
`Reader` is a cursor on the line: `sees` looks ahead, `filler` skips one of some little words,
`expect` says what Tab offers, and `roster` knows the characters' names. `bare` drops case and
accents, and `fitting` lists the names that a shortened one may mean.
"""

from events.ids import BandId, CharacterId
from replay.bands import Band
from replay.spelling import bare
from replay.state import State
from tracker.features.bands.panels import called
from tracker.features.bands.rules import Join, Send, Split, SwitchBand
from tracker.features.gear import counts
from tracker.features.routes.grammar import aim, unless_through_a_secret
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import names, terms
from tracker.language.drafts.draft import Draft
from tracker.language.reader import Reader, short
from tracker.language.registry import command
from tracker.refusal import Incomplete, Malformed, NoCommand, Refusal
from tracker.text import fitting

# Words for the first band.
_THE_FIRST = ("main", "principal", "party", "others", "rest", "groupe", "autres", "reste")


@command(
    names="split sépare",
    section="survival",
    summary=N_("They become a band, with that much of the stock. The table follows them."),
    example=N_("split Scouts yao"),
    also="séparer",
    tried="scout scouts separate divide scinde eclaireurs",
    label=N_("Split the party"),
)
def split(reader: Reader) -> Split:
    """Read `split Scouts yao itz with rations 4`."""
    name = new_name(reader)
    reader.drop_colon()
    reader.expect(lambda: (character.name for character in reader.state.fed))
    if reader.done:
        raise reader.wanted(_("a name"))
    who = names.who(reader, until=lambda: reader.bare_word in SPELLINGS["with"])
    if not reader.keyword("with"):
        return Split(who, name, lots=())
    held = [thing for thing, count in reader.state.band.stock.items() if count]
    return Split(who, name, counts.lots(reader, held))


def new_name(reader: Reader) -> str:
    """Take the name of a new band. `split ana` is refused: it names a member, and no band."""
    if reader.done or (reader.bare_word in reader.roster.ids_by_spelling and not reader.at_quote):
        hint = _("Give the band a name first, as in `split Scouts ana`.")
        raise Incomplete(_("Expected the band's name."), hint)
    return terms.new_name(reader, _("the band's name"))


def as_named(state: State, band: BandId, member: CharacterId | None) -> str:
    """Return what to type for a band: the name of that member if one is given, or else its own."""
    if member:
        return state.characters[member].name
    for named_band in state.bands[1:]:  # the first band has no name
        if named_band.id == band:
            return named_band.name
    return _("others")


def band_ahead(reader: Reader, may_be_left_out: bool) -> tuple[BandId, CharacterId | None]:
    """Take a band's name or a member's. Return the band, and the member if one was named.

    If the name `may_be_left_out` and is, the band is the only one besides that which is followed.
    """
    state = reader.state
    others = [band for band in state.bands if band is not state.band]
    if not others:
        raise Refusal(_("The party has not split."), _("`split Scouts ana` makes a band."))
    offered = tuple(called(state, band) for band in others)
    reader.expect(lambda: offered)
    needs_no_name = may_be_left_out and len(others) == 1
    if needs_no_name and (reader.done or reader.sees_keyword("to")):  # `join`, or `send to Oasis`
        return others[0].id, None
    if reader.done:
        raise reader.wanted(_("a band"))

    # Skip the `to` of `switch to Scouts`, unless that word may be a character's name.
    if not reader.roster.knows(reader.peek()):
        reader.filler("to the sur vers les le la")
    if band := _takes_a_bands_name(reader):
        return band.id, None
    if not reader.roster.knows(reader.peek()):
        message = _("No band is called “{typed}”.", typed=short(reader.peek()))
        raise Malformed(message, terms.way_out(reader.peek(), offered))
    character = names.character(reader, then="text")
    return state.band_of(character.id).id, character.id


def _takes_a_bands_name(reader: Reader) -> Band | None:
    """Take a band's name if one comes next. It may be several words, or be cut short."""
    for phrase, end in list(reader.phrases()):
        if band := _band_called(reader, phrase):
            reader.move_to(end)
            return band
    if band := _band_called(reader, reader.peek()):
        reader.word("")  # pass over that word
    return band


def _band_called(reader: Reader, typed: str) -> Band | None:
    """Return the band that those words mean. A character's name is never a band's."""
    if bare(typed) in reader.roster.ids_by_spelling:
        return None
    first_band, *named_bands = reader.state.bands
    by_name = {band.name: band for band in named_bands}
    fits = fitting(typed, by_name)
    if len(fits) == 1:
        return by_name[fits[0]]
    if bare(typed) in _THE_FIRST:
        # A word such as `rest` means the first band, unless it also begins the names of others.
        return by_name[fits[0]] if fits else first_band
    return None


@command(
    names="switch bascule",
    section="survival",
    summary=N_("Follow that band, or that character's. `all`, `stock` and `travel` then mean it."),
    example=N_("switch itz"),
    tried="follow meanwhile suit suivre",
    label=N_("Follow"),
)
def switch(reader: Reader) -> SwitchBand:
    band, member = band_ahead(reader, may_be_left_out=True)
    return SwitchBand(band, member)


@command(
    names="send envoie",
    section="survival",
    summary=N_("Another band sets out, and moves whenever time passes."),
    example=N_("send Scouts to Oasis"),
    label=N_("Send to…"),
)
def send(reader: Reader) -> Send:
    """Read `send Scouts to Oasis`."""
    has_split = len(reader.state.bands) > 1
    # `send the recap` is about sending a recap to the players, and not about a band.
    if not has_split and reader.bare_word in ("recap", "resume", "summary", "the", "le"):
        raise NoCommand(_("`send` is for a band."), _("`recap discord` is for a recap."), ["recap"])
    band, member = band_ahead(reader, may_be_left_out=True)
    draft = Draft.of("send", band=as_named(reader.state, band, member))
    # `aim` reads where they go. The line is refused if their way would show the players a secret.
    wanted = unless_through_a_secret(reader, reader.state.seen_from(band), aim(reader), draft)
    return Send(band, member, wanted)


@command(
    names="join rejoint",
    section="survival",
    summary=N_("That band, or the only other, joins the one followed, with its stock."),
    example=N_("join"),
    also="rejoin rejoindre rejoignent",
    tried="regroup reunite merge regroupe reunit",
    label=N_("Join"),
)
def join(reader: Reader) -> Join:
    band, member = band_ahead(reader, may_be_left_out=True)
    others = [each for each in reader.state.bands if each is not reader.state.band]
    if band == reader.state.band.id and len(others) == 1:  # `join Scouts`, among the scouts
        return Join(others[0].id, member=None)
    return Join(band, member)

"""The fields of a Dilemme in a roll's form: who pays, and what.

A Dilemme is a bargain: one more die, for a price. The price is a loss of hit points (`hit 1`), a
wound (`wound light`), a thing (`lose rope`), or anything that the GM says in quotes. Each class
here is a kind of field, which reads its value from a typed line and writes it back.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen

from events.rolls import Dilemme
from replay.state import Character
from tracker import words
from tracker.features.rolls.clauses import PRICES, pass_to_a_dilemme, read_price, usual_payer
from tracker.features.rolls.kinds import Carried
from tracker.features.wounds.grammar import severity_of
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language import prose
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field
from tracker.language.drafts.kinds import AMOUNT, Choice, Kind, Known, Switch
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.voice import Voice

_WOUNDS = ("light", "serious")


class _Bargain(Switch):
    """The switch `dilemme`, which people also type as `with a Dilemme`."""

    def read(self, reader: Reader) -> Value:
        pass_to_a_dilemme(reader)
        return super().read(reader)


class _Price(Choice):
    """Which kind of price it is. A price in the GM's own words, "text", has no keyword."""

    def read(self, reader: Reader) -> Value:
        price = reader.one_of(*PRICES)
        return (severity_of(reader) if price == "wound" else price,)

    def write(self, voice: Voice, value: Value) -> str:
        [price] = value
        if price in _WOUNDS:
            return f"{spelled('wound')} {spelled(price)}"
        return "" if price == "text" else spelled(price)


class _Payer(Known):
    """The name of the side that pays.

    It counts as the payer only if the line ends there, or if a price follows, as in `dilemme Ana
    hit 1`. With anything else after it, reading fails.
    """

    def read(self, reader: Reader) -> Value:
        payer = super().read(reader)
        if not (reader.done or reader.at_quote or reader.sees_keyword(*PRICES)):
            raise reader.wanted(_("a price"))
        return payer


@frozen
class _InWords(Kind):
    """A price in the GM's own words, which the line has in quotes."""

    # Set only while no kind of price is chosen. A reply such as `hit 1` is then written with no
    # quotes, so that it is read as that price and not as the GM's words.
    payer: Character | None = None
    control = "blank"
    takes_any_words = True

    def placeholder(self, voice: Voice) -> str:
        return _("PRICE")

    def read(self, reader: Reader) -> Value:
        if not reader.at_quote:
            raise reader.wanted(_("some text"))
        return (reader.word(_("some text")),)

    def write(self, voice: Voice, value: Value) -> str:
        text = " ".join(value)
        if self._is_a_typed_price(voice, text):
            return text
        # Text that holds a quotation mark is wrapped in « », which must then not be inside it.
        if prose.holds_a_quote(text):
            return "«" + text.replace("«", "“").replace("»", "”") + "»"
        return f'"{text}"'

    def _is_a_typed_price(self, voice: Voice, text: str) -> bool:
        """Whether that text reads whole as a price with a keyword, such as `hit 1`."""
        reader = Reader(text, voice.state)
        if not (self.payer and reader.sees_keyword(*PRICES)):
            return False
        try:
            read_price(reader, self.payer.id)
            reader.end()
        except Refusal:
            return False
        return True


def price_fields(
    voice: Voice, draft: Draft, sides: Sequence[Character], is_opposed: bool
) -> Iterator[Field]:
    """The Dilemme's switch and, once that is on, who pays and the price."""
    is_blank = not sides and "dilemme" not in draft.values  # as for the usage that `help` shows
    usage = " ".join([spelled("dilemme"), _("PRICE")]) if is_blank else ""
    yield Field("dilemme", _("Dilemme"), _Bargain("dilemme"), need="optional", placeholder=usage)
    if not draft.one("dilemme"):
        return
    payer = usual_payer(sides) if sides else None
    if is_opposed:
        yield Field("payer", _("Who pays?"), _Payer([side.name for side in sides]), need="optional")
        payer = next((side for side in sides if side.name == draft.one("payer")), payer)
    yield from _price(voice, draft, payer)


def _price(voice: Voice, draft: Draft, payer: Character | None) -> Iterator[Field]:
    """The kind of price, then the fields that the chosen kind needs."""
    labels = {
        "text": _("In your words"),
        "hit": words.capital(voice.term("impact")),
        "light": _("A light wound"),
        "serious": _("A serious wound"),
        "lose": _("Loses a thing"),
    }
    yield Field("price", _("Price"), _Price(list(labels), labels), need="optional")
    price = draft.one("price")
    question = _("What is the Dilemme's price?")
    if price == "hit":
        yield Field("price_amount", _("How much?"), AMOUNT)
    elif price == "lose":
        yield Field("price_thing", _("Which thing?"), Carried(payer))
        yield Field("price_count", _("How many"), AMOUNT, need="optional")
    elif price in _WOUNDS:
        yield Field("price_text", _("Description"), _InWords(), need="optional")
    elif price == "text":
        yield Field("price_text", question, _InWords(), short_label=_("What it costs"))
    else:
        note = _("A few words; or `hit 1`, `wound light` or `lose` and a thing.")
        yield Field(
            "price_text", question, _InWords(payer), note=note, short_label=_("What it costs")
        )


def price_values(voice: Voice, dilemme: Dilemme, sides: Sequence[Character]) -> dict[str, Value]:
    """The values of the fields, for that Dilemme. The usual payer is left unnamed."""
    values: dict[str, Value] = {"dilemme": ("dilemme",), "price": (dilemme.price,)}
    if dilemme.who != usual_payer(sides).id:
        values["payer"] = (voice.state.characters[dilemme.who].name,)
    if dilemme.price == "hit":
        values["price_amount"] = (str(dilemme.amount),)
    elif dilemme.price == "lose":
        values["price_thing"] = (dilemme.text,)
        values["price_count"] = (str(dilemme.amount),)
    elif dilemme.text:
        values["price_text"] = (dilemme.text,)
    return values

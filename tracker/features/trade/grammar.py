"""Reading `buy` and `sell`, as in `buy itz rope 2 for rations 1`.

With no character's name, it is the stock that trades: what the party holds in common.

In a `@command`, `names` are its English and French words, `also` gives more spellings,
`after_a_name` gives the forms that may follow a name, and `tried` lists words that only get a hint.

`roster.exact` holds the whole names of characters and groups. `bare` strips case and accents.
"""

from events.ids import STOCK
from replay.spelling import bare
from tracker.features.gear import counts
from tracker.features.trade.rules import Barter
from tracker.i18n import N_, _
from tracker.language import amounts, names
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal

FOR = ("for", "pour", "contre")


def at_a_trader(reader: Reader) -> bool:
    """Does a character's whole name come next? It takes nothing from the line.

    In quotes, it is a thing of the same name if no other thing follows: `buy "Jaguar" 2 for…`.
    """
    # `subject` is a name that was typed before the command, as in `Itzili buys`.
    if reader.subject or reader.bare_word in reader.roster.exact:
        return True
    if not reader.at_quote or bare(reader.peek()) not in reader.roster.exact:
        return False
    start = reader.at
    reader.word("")  # step over the name, to see what follows it
    is_a_thing = amounts.at_amount(reader) or reader.after_comma or reader.bare_word in FOR
    reader.at = start
    return not is_a_thing


def _barter(reader: Reader, is_sale: bool) -> Barter:
    """Read who trades, the goods, `for`, then the price. What they give may be typed cut short."""
    state = reader.state
    who = names.character(reader, then="text").id if at_a_trader(reader) else None
    held = [thing for thing, count in state.pack(who or STOCK).items() if count]
    # A lot is a thing with its count. Only the side that they give is matched with what is held.
    goods = counts.lots(reader, held=held if is_sale else None, until=FOR)
    if reader.bare_word not in FOR:
        raise reader.wanted(_("`for` and a price"))
    reader.word("")  # the `for`
    price = counts.lots(reader, held=None if is_sale else held)
    got, paid = (price, goods) if is_sale else (goods, price)
    # A count of None stands for `all`, which means nothing for things that they don't hold yet.
    if any(lot.count is None for lot in got):
        raise Refusal(_("How many?"), reader.form)
    return Barter(who, got, paid, is_sale)


@command(
    names="buy achète",
    section="gear",
    summary=N_("That character pays and receives, or else the stock."),
    example=N_("buy rope 2 for rations 1"),
    after_a_name="buy buys achète",
    also="acheter",
    tried="trade purchase troque achat echange",
    label=N_("Buy"),
)
def buy(reader: Reader) -> Barter:
    return _barter(reader, is_sale=False)


@command(
    names="sell vend vends",
    section="gear",
    summary=N_("The same, the other way round."),
    example=N_("sell rations 1 for cacao 5"),
    after_a_name="sell sells vend",
    also="vendre vendent",
    tried="vente",
    label=N_("Sell"),
)
def sell(reader: Reader) -> Barter:
    return _barter(reader, is_sale=True)

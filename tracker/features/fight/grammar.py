"""Commands for turns and rounds."""

from attrs import frozen

from tracker.features.fight.rules import EndFight, NextTurn, OrderFight
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import names
from tracker.language.actions import Look, Understood
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal

keywords(end="fin terminé over")


@frozen
class ShowOrder(Look):
    pass


@command(
    "fight combat", "dice", N_("fight [WHO…] | fight end"),
    N_("Start a fight in that order, or change its order. A group takes one turn. Alone, show it."),
    N_("fight yao pillards itz"), tried="initiative init order ordre bataille",
)  # fmt: skip
def fight(reader: Reader) -> Understood:
    if reader.bare_word not in reader.roster.exact and reader.keyword("end"):
        return EndFight()
    reader.expect("name", lambda: reader.roster.offered(groups=True))
    if reader.done:
        return ShowOrder()
    who, order = names.in_order(reader, lambda: False, "syntax")
    left_out = set(who.but.members(reader.state)) if who.but else set()
    if any(not left_out.isdisjoint(reader.state.groups[g].members) for g in who.called.groups):
        raise Refusal(_("A group takes its turn whole."), _("Name its members one by one."))
    return OrderFight(who, tuple(each for each in order if each not in left_out))


@command(
    "next suivant suivante", "dice", N_("next"),
    N_("The next turn. Whoever is out or dead is skipped."), tried="turn tour round",
    ends_with="nothing",
)  # fmt: skip
def next_(reader: Reader) -> NextTurn:
    return NextTurn()

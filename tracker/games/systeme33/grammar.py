"""How the game Système 33's own commands are typed, and the help and examples that it shows.

*PE* are its experience points, a *Talent* is a skill, and *Impact* is damage.

In a `@command`, `names` are its English and French words, and `after_a_name` gives the forms that
may follow a name. A `Profile` is one game's own help, examples and ways of typing.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on. `bare`
strips case and accents.
"""

import re
from functools import partial

from replay.spelling import bare
from tracker import limits
from tracker.engine.request import Request
from tracker.features.gear.grammar import give
from tracker.features.gear.not_things import EXPERIENCE, MORE
from tracker.features.rolls.grammar import with_dice
from tracker.features.sheets.grammar import new_trait
from tracker.games.rulesets import blank_campaign
from tracker.games.systeme33.dice import is_systeme33
from tracker.games.systeme33.rules import BuyTalent, GrantXp, Raise
from tracker.i18n import N_, _
from tracker.language import amounts, names, one_name, terms
from tracker.language.actions import Understood
from tracker.language.reader import Reader
from tracker.language.registry import PROFILES, Profile, command
from tracker.refusal import Refusal

_COUNT = "|".join([amounts.SUM, *amounts.IN_WORDS])  # `2`, `1+1` or `two`
# `2 xp`, `2 more xp`, `deux PE de plus` or `xp 2`, where nothing else is given with them.
_SOME_XP = re.compile(
    rf"(?:(?:{MORE}) )?"
    # The number comes before the word for PE, or after it.
    rf"(?:\+?(?P<before>{_COUNT}) ?(?:(?:{MORE}) )?{EXPERIENCE}"
    rf"|{EXPERIENCE} [+x×]?(?P<after>{amounts.SUM}))"
    # Then perhaps `more` and `each`.
    rf"(?: (?:{MORE}))?(?: (?:each|(?:[aà] )?chacune?)(?=\s*$| to | except | sauf ))?"
    # Then the line ends, or says to whom.
    r"(?=\s*$| (?:to|[aà]|aux?|except|sauf) )",
    re.IGNORECASE,
)


@command(
    names="save sauvegarde",
    section="dice",
    summary=N_("A Sauvegarde: the difficulty cancels the Impact, and half of it halves it."),
    example=N_("save itz phy vs 3 impact 3 = 5 5 1"),
    after_a_name="save saves sauvegarde",
    where=is_systeme33,
    ends_with="dice",
    label=N_("Sauvegarde"),
)
def save(reader: Reader) -> Request:
    return with_dice(reader, "save")


@command(
    names="xp pe",
    section="sheets",
    summary=N_("Grant PE."),
    example=N_("xp all 2"),
    where=is_systeme33,
    label=N_("Gains PE"),
)
def xp(reader: Reader) -> GrantXp:
    """Read `xp all 2`: who gains PE, and how many. `all` is everyone, even in a split party."""
    who, amount = names.with_amount(reader, lambda: amounts.amount(reader, _("a number of PE")))
    return GrantXp(names.in_every_band(reader, who), amount)


def _at_a_recipient(reader: Reader) -> bool:
    """Does a name or `all` come next, perhaps after `to`? Nothing is taken."""
    start = reader.at
    reader.filler(one_name.TO)
    found = one_name.at_name(reader) or names.at_everyone(reader)
    reader.at = start
    return found


def give_things_or_xp(reader: Reader) -> Understood:
    """Read a `give`. `give all 2 xp` and `donne 2 PE à Tom` are the same as `xp`.

    Any other is an ordinary gift of things.
    """
    start = reader.at
    without_its_caption = reader.plain.split(": ")[0]
    # `reader.subject` is a name before the command, as in `Ana gives …`: a gift of things.
    if reader.subject or not _SOME_XP.search(without_its_caption, start):
        return give(reader)
    who = None  # who may be named before the amount, or after it
    if not reader.sees(_SOME_XP) and _at_a_recipient(reader):
        who = names.joined(reader)
    found = reader.takes(_SOME_XP)
    if not found:  # the PE come after something else, so read it all again as a gift of things
        reader.at = start
        return give(reader)
    typed = found["before"] or found["after"]
    in_figures = str(amounts.IN_WORDS.get(bare(typed), typed))
    amount = amounts.worked_out(reader, in_figures, _("a number of PE"), 0, limits.NUMBER)
    if who is None:
        reader.filler(one_name.TO)
        who = names.who(reader)
    who = names.less_those_excepted(reader, who)
    return GrantXp(names.in_every_band(reader, who), amount)


@command(
    names="raise améliore",
    section="sheets",
    summary=N_("Spend PE to raise a characteristic or a Talent by 1."),
    example=N_("raise itz lance mentor 2"),
    where=is_systeme33,
    label=N_("Raise a trait"),
)
def raise_(reader: Reader) -> Raise:
    """Read `raise itz lance`. For a Talent, `mentor 2` may follow: a teacher's price in PE."""
    character = names.character(reader, then="traits")  # a trait may follow the name
    trait = terms.trait(reader, character, character.traits, _("a trait's name"))
    is_a_talent = trait not in reader.state.ruleset.traits
    mentors_price = None
    if is_a_talent and reader.keyword("mentor"):
        mentors_price = reader.number(_("a number of PE"))
    return Raise(character.id, trait, mentors_price)


def learn_talent(reader: Reader) -> BuyTalent:
    """Read `learn itz Nage`, which in this game buys a new Talent at 1."""
    who, trait = new_trait(reader)
    if reader.at_number:
        raise Refusal(
            _("A new Talent is learned at 1, for PE."),
            _("Leave the value out, or write it for free with `force set`."),
        )
    return BuyTalent(who, trait)


PROFILES["s33"] = Profile(
    blank=partial(blank_campaign, "s33"),
    dice_help=N_("DICE: the Dé du Sort first, as in `= 6>6>3 5 2 1`; or `= 3 successes`."),
    faces_help=N_(
        "The Dé du Sort first; `6>5` is a 6, then a 5 on its next throw. Or a count: `2 successes`."
    ),
    pad_help=N_("The Dé du Sort first, then the others."),
    traits_help=N_("Talents, as in: Lance 2, Armes blanches 1"),
    examples={
        "pc": N_("pc Itzili phy 3 esp 2 pre 1 Lance 2 Survie 2 impact 2"),
        "npc": N_("npc Pillard x3 pool 3 vigueur 4"),
        "roll": N_("roll itz phy+lance vs difficile = 6>5 5 2 1 1"),
        "odds": N_("odds itz phy+lance vs difficile"),
        "learn": N_("learn itz Nage"),
    },
    summaries={
        "attack": N_("A Confrontation whose winner, attacker or defender, deals its Impact.")
    },
    parsers={"learn": learn_talent, "give": give_things_or_xp},
    difficulties={"simple": 1, "difficile": 2, "ardue": 3, "légendaire": 4},
    raising=N_("`raise` adds 1, for PE."),
)

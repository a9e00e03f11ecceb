"""How the game Catchaluk's own command is typed, and the help and examples that it shows.

That command is `lore`, for *connaissances*: points of knowledge that a character holds by domain.

A `Profile` is one game's own help, examples and ways of typing.

`reader.expect` notes what completion may offer.
"""

from functools import partial

from tracker.features.game import game_of
from tracker.features.gear.packs import whole_name
from tracker.games.catchaluk.dice import GAME
from tracker.games.catchaluk.rules import ChangeLore
from tracker.games.rulesets import blank_campaign
from tracker.i18n import N_, _
from tracker.language import amounts, names, terms
from tracker.language.reader import Reader
from tracker.language.registry import PROFILES, Profile, command


@command(
    names="lore connaissance connaissances",
    section="sheets",
    summary=N_("Gain or spend connaissances."),
    example=N_("lore itz Nature +2"),
    where=lambda state: game_of(state) is GAME,
)
def lore(reader: Reader) -> ChangeLore:
    """Read `lore itz Nature +2`. A domain may be cut short, unless the line begins with `force`."""
    character = names.character(reader, then="text")  # any words may follow the name
    reader.expect(lambda: character.lore)
    domain = terms.new_name(reader, _("a domain"))
    if "force" not in reader.prefixes:
        domain = whole_name(domain, list(character.lore))
    return ChangeLore(character.id, domain, amounts.change(reader, _("a number of points")))


PROFILES["catchaluk"] = Profile(
    blank=partial(blank_campaign, "catchaluk"),
    dice_help=N_(
        "DICE: d8s then d4s, as in `= 6 5 2` or `= (6+5)+(2)`; "
        "or `= total 11`, the two kept dice alone."
    ),
    faces_help=N_("The d8s, then any d4. Or the sum of the two kept dice: `total 11`."),
    traits_help=N_("Skills, as in: Course 3 Nage -2"),
    targets=(4, 8, 12, 16, 20),  # the usual numbers for a roll to reach
    examples={
        "pc": N_("pc Itzili cor 3 hab 2 per 3 int 2 con 2 soc 2 Course 3 lore 6"),
        "npc": N_("npc Pillard x3 pool 3 bonus 2"),
        "roll": N_("roll itz corps+course vs 12 = 6 5 2"),
        "attack": N_("attack itz corps+course vs pillard1 = 6 5 2 / ?"),
        "ask": N_("ask itz corps+course vs 8: outrun the flood"),
        "odds": N_("odds itz corps+course vs 12"),
        "learn": N_("learn itz Nage -2"),
    },
    summaries={
        "roll": N_("Roll. A target is a number or another side. With no `=`, the tool rolls."),
        "ask": N_("Ask for a roll on a player's phone."),
    },
)

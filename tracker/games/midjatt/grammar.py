"""How the game Midjatt's own commands are typed, and the help and examples that it shows.

A `Profile` is one game's own help, examples and ways of typing.
"""

from functools import partial

from tracker.engine.request import Request
from tracker.features.rolls.grammar import with_dice
from tracker.games.midjatt.dice import TIERS, is_midjatt
from tracker.games.midjatt.rules import Narrate
from tracker.games.rulesets import blank_campaign
from tracker.i18n import N_, _
from tracker.language import names, prose
from tracker.language.reader import Reader
from tracker.language.registry import PROFILES, Profile, command


@command(
    names="narrate raconte",
    section="dice",
    summary=N_("An action settled by its telling, with no dice."),
    example=N_("narrate itz success A lullaby calms the korrigan."),
    where=is_midjatt,
    infinitive="Raconter",
)
def narrate(reader: Reader) -> Narrate:
    """Read `narrate WHO success|failure TEXT`."""
    who = names.character(reader).id
    success = reader.one_of("success", "failure") == "success"
    return Narrate(who, success, prose.text(reader, _("some text")))


@command(
    names="delicate délicat délicate",
    section="dice",
    summary=N_("A delicate action: 3d6, and 15 or more fails."),
    example=N_("delicate itz = 6 4 2"),
    where=is_midjatt,
    ends_with="dice",
    label=N_("Delicate action"),
)
def delicate(reader: Reader) -> Request:
    return with_dice(reader, "delicate")


PROFILES["midjatt"] = Profile(
    blank=partial(blank_campaign, "midjatt"),
    dice_help=N_("DICE: three faces, as in `= 6 5 4`; or `= total 15`, the dice alone."),
    faces_help=N_("Three faces, or their sum: `total 15`."),
    traits_help=N_("Any other skills, as in: Nage 13+"),
    examples={
        "pc": N_('pc Itzili Réactivité 9 "Force physique" faible'),
        "npc": N_("npc Pillard x3 Agilité élevé"),
        "roll": N_("roll itz reactivite = 6 5 4"),
        "attack": N_("attack itz reactivite vs pillard1 = 6 5 4"),
        "ask": N_("ask itz reactivite: dodge the beam"),
        "odds": N_("odds itz reactivite"),
        "learn": N_("learn itz Nage faible"),
    },
    summaries={
        "roll": N_("Roll a skill, against its tier. With no `=`, the tool rolls."),
        "ask": N_("Ask for a roll on a player's phone."),
    },
    levels=TIERS,
)

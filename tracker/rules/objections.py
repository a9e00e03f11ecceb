"""What the rules can have against a line. The GM may override any of these with `force`.

The log keeps an objection as a code and its figures; here is each code's wording and way out.
"""

from events.frame import Objection
from tracker import words
from tracker.i18n import N_, _
from tracker.words import NameOf

_WORDING = {
    "incapable": (
        N_("{name} is {term}, and can't roll."),
        N_("`status {name}` shows why."),
    ),
    "dead": (N_("{name} is dead."), N_("`force stabilise {name}` brings them back.")),
    "mental_off": (N_("Vigueur Mentale is off."), N_("`rule mental on` turns it on.")),
    "effort_off": (N_("Efforts are off in this campaign."), N_("`rule effort scene` allows them.")),
    "effort_npc": (N_("{name} is an NPC, and Efforts are the players'."), ""),
    "effort_spent": (
        N_("{name} already made an Effort in this scene (#{entry})."),
        N_("`scene` starts a new one."),
    ),
    "effort_no_points": (
        N_("{name} has no effort point."),
        N_("`set {name} effort 1` grants one."),
    ),
    "effort_old_roll": (N_("{name} has not rolled in this scene."), ""),
    "no_consequence": (
        N_("No consequence is owed for {name}."),
        N_("`note` records anything else."),
    ),
    "no_test": (N_("{name} owes no test."), ""),
    "no_such_wound": (
        N_("{name}: no wound or condition called “{text}”."),
        N_("`status {name}` lists them."),
    ),
    "secret_harm": (
        N_("{name} would lose Vigueur, which the players always see."),
        N_("Use `secret roll` for the dice, then `hit` in the open."),
    ),
    "secret_numbers": (
        N_("These would number on from the secret {text}, and give them away."),
        N_("Choose another name."),
    ),
    "out_of_range": (N_("{trait} {value} is not in the book, which allows {allowed}."), ""),
    "no_such_trait": (N_("{name} has no {trait}."), N_("`learn` adds a trait.")),
    "above_maximum": (N_("{name} has at most {maximum} {term}."), ""),
    "not_enough_xp": (
        N_("That costs {cost} PE, and {name} has {held}."),
        N_("`xp` grants more."),
    ),
    "one_characteristic_at_4": (N_("Only one characteristic may reach 4."), ""),
    "no_characteristic_at_5": (N_("PE can't take a characteristic above 4."), ""),
    "needs_mentor": (
        N_("A Talent above 2 needs a mentor."),
        N_("End the line with `mentor` and the price in PE."),
    ),
    "not_enough_lore": (N_("{name} has only {held} in {domain}."), ""),
    "near_miss": (N_("There is no “{text}” yet."), N_("Did you mean {supply}?")),
    "not_enough_supply": (
        N_("Not enough {supply}: {needed} needed, {left} left."),
        N_("`stock` adds more."),
    ),
    # These arise only when a correction works an entry out again.
    "roll_differs": (N_("{name}'s roll would now differ: {modifiers}."), ""),
    "time_differs": (N_("It would now take {minutes}."), ""),
    "cast_differs": (N_("It would now reach other characters."), ""),
    "numbers_differ": (N_("This wave would now be numbered differently."), ""),
    "secret_lost": (N_("The players would now see it, but it is kept secret."), ""),
    "stays_hidden": (N_("The players would now see {name} here, who is kept hidden."), ""),
    "name_kept": (N_("The players would now hear another name for {name}."), ""),
    "which_consequence": (N_("A secret and a public consequence would both be owed."), ""),
    "no_effect": (N_("It would now do nothing for {name}."), ""),
    "already_known": (N_("{name} would already have that trait."), ""),
}


def wording(objection: Objection, name_of: NameOf) -> tuple[str, str]:
    """The objection as a sentence, and its way out (if it has one) as another."""
    fields: dict[str, object] = dict(objection.values)
    fields["name"] = "" if objection.who is None else name_of(objection.who)
    fields["modifiers"] = words.modifier_sum(objection.modifiers)
    for key, value in objection.values.items():
        if key == "term":
            fields[key] = words.term(str(value))
        elif key == "supply":
            fields[key] = words.supply(str(value))
        elif key == "minutes":
            fields[key] = words.duration(int(value))
    message, way_out = _WORDING[objection.rule]
    return _(message, **fields), _(way_out, **fields) if way_out else ""

"""What a card is called, and its main button: "Ysolde attacks Bandit2", and "Attack".

A card is the screen's form for one command, and its draft is that command with the values so far.
A draft's holder is a `fix 3`, `insert 4` or `prep ambush:` that its line is to go inside.
"""

from collections.abc import Sequence

from tracker import words
from tracker.door import holding
from tracker.engine.campaign.campaign import Campaign
from tracker.features.rolls.side_fields import character_called
from tracker.gm_screen.card_rows import CardRow
from tracker.i18n import N_, _
from tracker.language.drafts.draft import ALL, Draft
from tracker.language.drafts.fields import command_of
from tracker.language.reader import short
from tracker.views.answer import in_short
from tracker.voice import Voice

# The first of these fields that is filled says whom or what a card is about.
_SUBJECTS = ("who", "name", "table", "to", "thing", "supply", "band", "dice")
_LONGEST_SUBJECT = 60  # characters

# The label of a card's main button, for each command whose own title would not say what it does.
_EFFECTS = {
    "ask": N_("Ask"),
    "condition": N_("Afflict"),
    "consequence": N_("Add a consequence"),
    "delicate": N_("Roll"),
    "dice": N_("Roll"),
    "draw": N_("Draw"),
    "endure": N_("Roll"),
    "give": N_("Give"),
    "insert": N_("Insert"),
    "lose": N_("Take away"),
    "note": N_("Write it down"),
    "quest": N_("Write it down"),
    "remind": N_("Set the reminder"),
    "roll": N_("Roll"),
    "scene": N_("Begin the scene"),
    "session": N_("Begin the session"),
    "stock": N_("Change the stock"),
    "travel": N_("Set out"),
    "wound": N_("Give a wound"),
}


def title(voice: Voice, draft: Draft, rows: Sequence[CardRow]) -> str:
    """Say what is happening, as far as the draft tells."""
    chosen = {row.name: _chosen(row) for row in rows if row.name in (*_SUBJECTS, "target")}
    if sentence := _sentence(voice, draft, chosen.get("who", ""), chosen.get("target", "")):
        return sentence
    action = _other_way(rows) or command_of(draft, voice.state).title
    subjects = [chosen[name] for name in _SUBJECTS if chosen.get(name)]
    if not subjects:
        return action
    return words.labelled(action.removesuffix("…"), short(subjects[0], _LONGEST_SUBJECT))


def _sentence(voice: Voice, draft: Draft, who: str, target: str) -> str:
    """The title of an attack or a roll, once it is known who makes it. Otherwise nothing."""
    if draft.command == "attack" and who and target:
        return _("{name} attacks {target}", name=who, target=target)
    if draft.command == "attack" and who:
        return _("{name} attacks", name=who)
    if draft.command == "roll" and draft.every("who") == (ALL,):
        return _("Everyone rolls")
    if draft.command == "roll" and character_called(voice.state, who):
        return _("{name} rolls", name=who)
    return ""


def main_button(voice: Voice, draft: Draft, rows: Sequence[CardRow]) -> str:
    """Name the main button after its effect."""
    if holding.is_a_fix(draft):
        return _("See what changes")
    if holding.replaces_a_line(draft):
        return _("Fix")
    if draft.holder and draft.holder.command == "prep":
        return _("Add to the cue")
    return _other_way(rows) or effect_of(draft.command, command_of(draft, voice.state).title)


def effect_of(command: str, its_title: str) -> str:
    return _(_EFFECTS[command]) if command in _EFFECTS else its_title.removesuffix("…")


def where_it_goes(campaign: Campaign, holder: Draft) -> str:
    """Name the holder that a line is to go inside: "Fixing “The ford at dawn”"."""
    if holder.one("step"):
        return _("Step {n} of “{cue}”", n=holder.one("step"), cue=holder.one("name"))
    if holder.command == "fix":
        return _("Fixing “{entry}”", entry=entry_in_words(campaign, holder))
    if holder.command == "insert" and not holder.one("entry").lstrip("#0"):  # `insert 0`, or `#0`
        return _("Inserting at the very beginning")
    if holder.command == "insert":
        return _("Inserting after “{entry}”", entry=entry_in_words(campaign, holder))
    if holder.command == "prep":
        return _("Adding to the cue “{cue}”", cue=holder.one("name"))
    return _("Secret") if holder.command == "secret" else _("Forced")


def entry_in_words(campaign: Campaign, correction: Draft) -> str:
    """The first words of the entry that a correction is about."""
    entry = holding.entry_to_fix(campaign, correction)
    return in_short(campaign, entry, campaign.state).removesuffix(".") or entry.text


def _chosen(row: CardRow) -> str:
    """A row's value, in the words of its chips, which are the buttons for its options."""
    labels = {chip.value: chip.label for chip in row.chips}
    if len(row.value) > 1:  # "All and Wolves" would read oddly.
        labels[ALL] = _("the party")
    return words.listing([labels.get(part, part) for part in row.value if part], most=3)


def _other_way(rows: Sequence[CardRow]) -> str:
    """The label of the chosen variant of a command, such as "Withdraw the request".

    A command with variants has a field called `way`. For its default variant, this returns "".
    """
    for row in rows:
        if row.name == "way" and row.field.default and row.value != row.field.default:
            return _chosen(row)
    return ""

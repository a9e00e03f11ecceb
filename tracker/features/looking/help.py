"""`help`: the commonest jobs, each with a line that would run here; or one command in full."""

import re
from collections.abc import Iterator

from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import N_, _, speaking
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import fields, with_defaults
from tracker.language.drafts.writing import usage
from tracker.language.examples import example_of
from tracker.language.registry import SECTIONS, Command, profile_of
from tracker.language.vocabulary import vocabulary_of
from tracker.views.lines import HEADING, QUIET, Column, Grid, Line, Shown
from tracker.voice import Voice

# What `help` alone lists: each command, with the job that it does.
JOBS = {
    "pc": N_("Add a character"),
    "roll": N_("Roll"),
    "fight": N_("Start a fight"),
    "attack": N_("Strike a blow"),
    "hit": N_("Hurt someone"),
    "wound": N_("Wound someone"),
    "stock": N_("Stock food and water"),
    "travel": N_("Travel"),
    "sleep": N_("Pass a night"),
    "note": N_("Write what happens"),
    "status": N_("See how they are"),
    "undo": N_("Take a line back"),
    "fix": N_("Mend an old line"),
    "recap": N_("Send the story"),
}

# The words of a command's form that need explaining.
PLACEHOLDERS = {
    "WHO": N_("WHO: names, a group, `all`, or `all except` and names. A name may be cut short."),
    "ONE": N_("ONE: a single name, a group or `all`."),
    "raw": N_("`raw` leaves the penalties out of a roll."),
    "PRICE": N_('PRICE: "text in quotes", `hit N`, `wound light|serious`, or `lose THING [N]`.'),
    "TIME": N_("TIME: 8h, 90m, 1h30, 1.5h, 3d, 1w, 1d 6h, 1d4 hours."),
    "HOUR": N_("HOUR: 22:00, 22h, 10pm or noon; after `until` or `at`, also `day 12 8h`."),
}


def show_help(
    campaign: Campaign, commands: tuple[str, ...] = (), is_whole: bool = False
) -> Iterator[Shown]:
    """Explain one command in full, several in brief, or with none the commonest jobs.

    With `is_whole`, name every command instead.
    """
    state = campaign.state
    offered = {command.name: command for command in vocabulary_of(state.ruleset).offered(state)}
    if len(commands) == 1:
        yield from _on_command(state, offered[commands[0]])
        return
    rows = [_in_brief(state, offered[name]) for name in commands]
    if is_whole:
        rows += _by_section(offered)
    if not rows:
        rows += _commonest_jobs(state, offered)
    yield Grid([Column(), Column()], rows, gap=2)
    yield Line(
        _("Type only the first word, and I ask for the rest. `help all` lists them all."),
        QUIET,
    )
    yield Line(_("`help roll` explains one. Tab completes, ↑ recalls, Ctrl-D leaves."), QUIET)


def _in_brief(state: State, command: Command) -> list[Line]:
    """Return a row with an example of the command, and what it does."""
    return [Line(example_of(command, state), HEADING), Line(command.summary_in(profile_of(state)))]


def _by_section(offered: dict[str, Command]) -> Iterator[list[Line]]:
    """Yield a row for each section of the commands, with all their names."""
    for section, title in SECTIONS.items():
        names = [command.spelled for command in offered.values() if command.section == section]
        yield [Line(_(title), HEADING), Line(" ".join(names))]


def _commonest_jobs(state: State, offered: dict[str, Command]) -> Iterator[list[Line]]:
    """Yield a row for each job that this game has a command for, with an example."""
    for name, job in JOBS.items():
        if name == "wound" and "hit" in offered:  # one way to hurt someone is enough here
            continue
        if name in offered:
            yield [Line(_(job), HEADING), Line(example_of(offered[name], state))]


def _on_command(state: State, command: Command) -> Iterator[Line]:
    """Explain one command: its form, what it does, the words of its form, and an example."""
    profile = profile_of(state)  # the help that is this game's own
    voice = Voice.of(state)
    with speaking("en"):  # since `PLACEHOLDERS` goes by the English words
        parts = re.findall("[A-Za-z]+", usage(voice, command))
    yield Line(usage(voice, command), HEADING)
    yield Line(command.summary_in(profile))
    for word, meaning in PLACEHOLDERS.items():
        if word in parts:
            yield Line(_(meaning), QUIET)
    declared = fields(voice, with_defaults(voice, Draft(command.name)))
    unlisted = [field.name for field in declared if not field.is_in_usage]
    if "but" in unlisted:  # the field for the names after `except`
        yield Line(_("`except` and names, after `all` or a group, leaves them out."), QUIET)
    if "caption" in unlisted:
        yield Line(_("End the line with a colon and a few words, to say what it was for."), QUIET)
    if "TARGET" in parts and profile.difficulties:
        listed = ", ".join(f"{word} {target}" for word, target in profile.difficulties.items())
        yield Line(words.labelled(_("Difficulties"), listed), QUIET)
    # A game's help on typing its dice does not apply to `dice`, which throws any dice.
    if command.ends_with == "dice" and command.name != "dice":
        yield Line(_(profile.dice_help), QUIET)
    yield Line(_("For example: {example}", example=example_of(command, state)))

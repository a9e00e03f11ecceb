"""Answering the lines that only look."""

from collections.abc import Iterable, Iterator

import attrs
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tracker import words
from tracker.engine import restore
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import as_typed
from tracker.engine.campaign.story import Story
from tracker.features.looking import search
from tracker.features.looking.grammar import At, Help, Quit, ShowLog, ShowStatus
from tracker.i18n import N_, _
from tracker.language.registry import TOPICS, Command, Profile, profile_of
from tracker.language.vocabulary import vocabulary_of
from tracker.views.journal import entry_line
from tracker.views.screen import HEADING, QUIET
from tracker.views.status import sheet, status
from tracker.views.wording import looks
from tracker.voice import Voice

LOG_LINES = 20
FOUND_LINES = 100

# What the capitals in a command's form stand for: the word, and its meaning.
PLACEHOLDERS = {
    "WHO": N_("WHO: names, a group, `all`, or `all except` and names. A name may be cut short."),
    "ONE": N_("ONE: a single name, a group or `all`."),
    "SIDE": N_(
        "SIDE: a name, its traits, then perhaps ±N, or `raw` for no penalty. "
        "Against a fixed target, several names or `all`."
    ),
    "PRICE": N_('PRICE: "text in quotes", `hit N`, `wound light|serious`, or `lose THING [N]`.'),
    "TIME": N_("TIME: 8h, 90m, 1h30, 1.5h, 3d, 1w, 1d 6h, 1d4 hours."),
    "HOUR": N_("HOUR: 22:00, 22h, 10pm or noon; after `until` or `at`, also `day 12 8h`."),
}


@looks(ShowStatus)
def show_status(campaign: Campaign, action: ShowStatus) -> Iterable[RenderableType]:
    voice = campaign.voice
    sheets = [line for who in action.who for line in sheet(voice, voice.state.characters[who])]
    return sheets or status(voice, action.full)


@looks(Quit)
def say_nothing(campaign: Campaign, action: Quit) -> list[str]:
    return []


@looks(At)
def show_at(campaign: Campaign, action: At) -> Iterator[RenderableType]:
    number, later = action.entry, action.later
    if later:
        operation = restore.named(campaign, number, later)
        link, line = campaign.log.link(operation.tip), as_typed(operation)
    else:
        link = campaign.story.link_of(number)
        line = f"#{number} {campaign.story.entry(link).text}"
    yield Text(_("Just after {line}", line=line), QUIET)
    if not campaign.log.find(campaign.story.tip, number):
        yield Text(_("Entry #{n} was undone or dropped.", n=number), QUIET)
    yield from status(voice_at(campaign, campaign.story.up_to(link)))


@looks(ShowLog)
def show_log(campaign: Campaign, action: ShowLog) -> Iterator[Text]:
    most = FOUND_LINES if action.words else LOG_LINES
    latest = search.latest(campaign, action.words, most + 1)
    if len(latest) > most:
        yield Text(
            _("The latest {n}. `log WORDS` narrows it; `veillee log` prints all.", n=most),
            QUIET,
        )
    elif not latest:
        yield Text(_("No entry matches.") if action.words else _("Nothing has been played yet."))
    for entry, standing in reversed(latest[:most]):
        yield entry_line(entry, standing, campaign.voice)


def voice_at(campaign: Campaign, story: Story) -> Voice:
    """For an earlier story: the names of its time, and today's for anyone who had left by then."""
    then = Voice.of(story.end.state)
    return attrs.evolve(
        then,
        name=lambda who: (then.name if who in then.state.characters else campaign.name_of)(who),
    )


@looks(Help)
def show_help(campaign: Campaign, action: Help) -> Iterator[RenderableType]:
    state = campaign.state
    vocabulary = vocabulary_of(state.ruleset)
    if action.command:
        yield from _on_command(profile_of(state), vocabulary.by_spelling[action.command])
        return
    table = Table(box=None, show_header=False, pad_edge=False)
    for topic, title in TOPICS.items():
        listed = (
            command.spelled for command in vocabulary.offered(state) if command.topic == topic
        )
        table.add_row(Text(_(title), HEADING), Text(" ".join(listed)))
    yield table
    yield Text(_("`help roll` explains one. Tab completes, ↑ recalls, Ctrl-D leaves."), QUIET)


def _on_command(profile: Profile, command: Command) -> Iterator[Text]:
    usage = profile.usages.get(command.name, command.usage)
    yield Text(command.usage_in(profile), HEADING)
    yield Text(command.summary_in(profile))
    for placeholder, meaning in PLACEHOLDERS.items():
        if placeholder in usage:
            yield Text(_(meaning), QUIET)
    if "TARGET" in usage and profile.difficulties:
        listed = ", ".join(f"{word} {target}" for word, target in profile.difficulties.items())
        yield Text(words.labelled(_("Difficulties"), listed), QUIET)
    if "DICE" in usage and command.name != "dice":
        yield Text(_(profile.dice_help), QUIET)
    yield Text(_("For example: {example}", example=command.example_in(profile)))

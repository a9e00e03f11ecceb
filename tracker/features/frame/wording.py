"""Sessions, scenes, notes and settings, in words.

An `@answers` function words an event for the GM, just after the line that caused it. A `@tells`
function gives the fact for the recap.

A fact's salience is how much it matters to the story. For the GM's screen, `for_taps` gives a line
other words, `drawn_as` gives a line a drawn form, and `for_typists` leaves a line out.
"""

from collections.abc import Iterator

from attrs import frozen

from events.base import HOUR
from events.frame import (
    BetweenSessions,
    CampaignStarted,
    Noted,
    PlayerNoted,
    RuleChanged,
    SceneStarted,
    SessionEnded,
    SessionStarted,
)
from events.ids import Id
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.frame.panels import setting_text
from tracker.features.frame.settings import CHOICES, settings_of
from tracker.i18n import _
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, is_only_bookkeeping, tells, told_with_others
from tracker.views.lines import HEADING, NOTICE, QUIET, Line
from tracker.views.panels import CHARACTER_PANELS
from tracker.views.parts import Prose, Title
from tracker.views.wording import answered_with_others, answers
from tracker.voice import Voice

# The periods, in minutes, that the rulebook allows for a gauge such as hunger.
TICKS_BY_THE_BOOK = range(6 * HOUR, 8 * HOUR + 1)

# These events get no line of their own in the answer to the GM.
answered_with_others(CampaignStarted)
# These events get no sentence of their own in a recap.
_FRAMING = (
    CampaignStarted,
    RuleChanged,
    SessionStarted,
    SessionEnded,
    BetweenSessions,
    SceneStarted,
)
told_with_others(*_FRAMING)


@frozen
class Said(Fact):
    """The GM's own words, which nothing is added to."""

    text: str

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return self.text


@tells
def tell_note(voice: Voice, event: Noted) -> Fact:
    return Said(event.text, salience=Salience.WORDS)


def signed(text: str, name: str) -> str:
    return _("“{text}” — {name}", text=text, name=name)


@frozen
class Quoted(Said):
    """A player's own words."""

    by: Id

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return signed(self.text, voice.name(self.by))


@tells
def tell_a_players_note(voice: Voice, event: PlayerNoted) -> Fact:
    return Quoted(event.text, event.who, salience=Salience.WORDS)


@answers
def player_noted(voice: Voice, event: PlayerNoted) -> Line:
    name = voice.name(event.who)
    line = Line(words.labelled(_("Noted"), signed(event.text, name)))
    return line.drawn_as(Prose(event.text, lead=name))


@answers
def noted(voice: Voice, event: Noted) -> Line:
    return Line(words.labelled(_("Noted"), event.text)).drawn_as(Prose(event.text))


@answers
def session_started(voice: Voice, event: SessionStarted) -> Line | None:
    """Announce a session, whether the GM typed `session` or a line of play opened it by itself."""
    label = _("New session") if event.number is None else _("Session {n}", n=event.number)
    text = words.labelled(label, event.title) if event.title else words.stop(label)
    title = Title(event.title, "session", over=label) if event.title else Title(label, "session")
    if event.typed:
        return Line(text, HEADING).drawn_as(title)
    return _session_opened_by_play(voice, event, label, title)


def _session_opened_by_play(
    voice: Voice, event: SessionStarted, label: str, title: Title
) -> Line | None:
    """Announce a session that began with a line such as `hit Ana 2`, and no `session` line.

    Nothing is said if the campaign simply starts with play, since there is no change to point out.
    """
    session = voice.state.session
    another_has_opened_since = session.entry != event.entry
    if another_has_opened_since:
        return None
    is_the_campaigns_first = session.rank <= 1
    if not is_the_campaigns_first:
        return Line(_("Play resumes, in a new session."), HEADING).drawn_as(title)
    # `head` is the session's first entry, counting those that were typed before it opened.
    follows_preparation = session.head != event.entry
    if follows_preparation:
        told = _("Play begins: the players see what follows.")
        return Line(told, HEADING).drawn_as(Title(label, "session", over=told))
    return None


@answers
def session_ended(voice: Voice, event: SessionEnded) -> Iterator[Line]:
    ending = Title(_("End of the session"), "ending")
    yield Line(_("The session ends. `recap` tells it.")).drawn_as(ending)
    told = _("To send it to the players: `recap html`, `recap discord` or `recap markdown`.")
    yield Line(told, QUIET).for_typists()


@answers
def between_sessions(voice: Voice, event: BetweenSessions) -> Line | None:
    """Tell the GM that the line came outside any session, and who will see it."""
    session = voice.state.session
    if event.secret:
        return _preparation_notice(voice)
    is_after_a_session = session.ended and session.rank > 0  # the rank is 0 before the first
    if not is_after_a_session:
        return None
    entry = voice.told
    if entry and not entry.request.caption and is_only_bookkeeping(entry.events):
        return None
    line = Line(_("Between sessions: it is told at the head of the next."), NOTICE)
    return line.for_taps(_("The next session’s recap will begin with this."))


def _preparation_notice(voice: Voice) -> Line:
    """Say that the players don't see the line, and how to start play if no session is open."""
    session = voice.state.session
    has_play_begun = session.rank > 0
    unseen = _("Preparation: the players don't see it.")
    if not session.ended:  # the line is an old one, and a session has opened since
        return Line(unseen, NOTICE)
    if has_play_begun:
        told = _("Preparation: the players don't see it. `session` resumes play.")
    else:
        told = _("Preparation: the players don't see it. `session` begins play.")
    return Line(told, NOTICE).for_taps(unseen)


@answers
def scene_started(voice: Voice, event: SceneStarted) -> Line:
    text = words.labelled(_("New scene"), event.title) if event.title else _("New scene.")
    return Line(text, HEADING).drawn_as(Title(event.title or _("New scene"), "scene"))


@answers
def rule_changed(voice: Voice, event: RuleChanged) -> Line:
    """Show the change, with a remark if it takes a gauge's period outside the rulebook's range."""
    before = setting_text(event.before)
    after = setting_text(event.after)
    text = words.labelled(_("Rule"), f"{voice.spelled(event.rule)} {before} → {after}")
    gauges = voice.state.ruleset.gauges
    # The setting for a gauge's period has the same name as that gauge.
    periods_in_the_book = {gauge.key for gauge in gauges if gauge.every in TICKS_BY_THE_BOOK}
    is_allowed = event.after in (*TICKS_BY_THE_BOOK, "off")
    breaks_the_book = event.rule in periods_in_the_book and not is_allowed  # `rule hunger 12h`
    return Line(words.annotated(text, _("the book says 6h to 8h") if breaks_the_book else ""))


def show_rules(campaign: Campaign) -> Iterator[str]:
    """List each setting with the values that it takes, then any character's own paces.

    A pace is how often a gauge such as hunger goes down.
    """
    voice = campaign.voice
    for name in settings_of(voice.state):
        line = f"{voice.spelled(name):10} {setting_text(voice.state.settings[name]):7}"
        others = ", ".join(map(setting_text, CHOICES.get(name, ())))
        yield words.annotated(line, others).rstrip()
    for character in voice.state.players:
        paces = CHARACTER_PANELS.named["paces"].items(voice, character)
        own = ", ".join(pace.text for pace in paces)
        if own:
            yield words.labelled(character.name, own)

"""Sessions, scenes, notes and settings, in words."""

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
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.frame.grammar import ShowRules
from tracker.features.frame.rules import CHOICES, settings_of
from tracker.features.travel.wording import paces
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.views import cards
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, tells, told_with_others
from tracker.views.screen import HEADING, QUIET, Line
from tracker.views.wording import (
    Json,
    Value,
    Values,
    answered_with_others,
    answers,
    if_any,
    looks,
    story_json,
    story_values,
)
from tracker.voice import Voice

TICKS_BY_THE_BOOK = range(6 * HOUR, 8 * HOUR + 1)

answered_with_others(CampaignStarted)
told_with_others(
    CampaignStarted, RuleChanged, SessionStarted, SessionEnded, BetweenSessions, SceneStarted
)


def setting_text(value: int | str) -> str:
    if isinstance(value, str):
        return spelled(value)
    return words.duration(value) if value > 0 else words.number(value)


@frozen
class Said(Fact):
    """The GM's own words, which nothing is added to."""

    text: str

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return self.text


@tells(Noted)
def tell_note(voice: Voice, event: Noted) -> Fact:
    return Said(event.text, salience=Salience.WORDS)


def signed(text: str, name: str) -> str:
    return _("“{text}” — {name}", text=text, name=name)


@frozen
class Quoted(Said):
    """A player's own words."""

    by: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return signed(self.text, voice.name(self.by))


@tells(PlayerNoted)
def tell_a_players_note(voice: Voice, event: PlayerNoted) -> Fact:
    return Quoted(event.text, event.who, salience=Salience.WORDS)


@answers(PlayerNoted)
def player_noted(voice: Voice, event: PlayerNoted) -> Line:
    return Line(words.labelled(_("Noted"), signed(event.text, voice.name(event.who))))


@answers(Noted)
def noted(voice: Voice, event: Noted) -> Line:
    return Line(words.labelled(_("Noted"), event.text))


@answers(SessionStarted)
def session_started(voice: Voice, event: SessionStarted) -> Line | None:
    label = _("New session") if event.number is None else _("Session {n}", n=event.number)
    text = words.labelled(label, event.title) if event.title else words.stop(label)
    if event.typed:
        return Line(text, HEADING)
    resumes = voice.state.session.rank > 1 and voice.state.session.entry == event.entry
    return Line(_("Play resumes, in a new session."), HEADING) if resumes else None


@answers(SessionEnded)
def session_ended(voice: Voice, event: SessionEnded) -> Line:
    return Line(_("The session ends. `recap` tells it."))


@answers(BetweenSessions)
def between_sessions(voice: Voice, event: BetweenSessions) -> Line:
    if event.secret:
        return Line(_("Preparation: the players don't see it. `session` resumes play."), QUIET)
    return Line(_("Between sessions: it is told at the head of the next."), QUIET)


@answers(SceneStarted)
def scene_started(voice: Voice, event: SceneStarted) -> Line:
    text = words.labelled(_("New scene"), event.title) if event.title else _("New scene.")
    return Line(text, HEADING)


@answers(RuleChanged)
def rule_changed(voice: Voice, event: RuleChanged) -> Line:
    before, after = setting_text(event.before), setting_text(event.after)
    text = words.labelled(_("Rule"), f"{voice.spelled(event.rule)} {before} → {after}")
    by_the_book = {g.key for g in voice.state.ruleset.gauges if g.every in TICKS_BY_THE_BOOK}
    off_book = event.rule in by_the_book and event.after not in (*TICKS_BY_THE_BOOK, "off")
    return Line(words.annotated(text, _("the book says 6h to 8h") if off_book else ""))


@looks(ShowRules)
def show_rules(campaign: Campaign, action: ShowRules) -> Iterator[str]:
    """Each setting as it would be typed, with the other values that it takes."""
    voice = campaign.voice
    for name in settings_of(voice.state):
        line = f"{voice.spelled(name):10} {setting_text(voice.state.settings[name]):7}"
        others = ", ".join(map(setting_text, CHOICES.get(name, ())))
        yield words.annotated(line, others).rstrip()
    for character in voice.state.players:
        if own := ", ".join(paces(voice, character)):
            yield words.labelled(character.name, own)


@story_values(0)
def frame_values(voice: Voice) -> Values:
    state = voice.state
    return {
        "time": Value(_("time"), words.when(state.clock)),
        "session": if_any("", cards.session_status(state) if state.session.rank else ""),
        "scene": if_any(_("scene"), cards.scene_title(state)),
    }


@story_values(90)
def settings_values(voice: Voice) -> Values:
    return {
        f"rule:{name}": Value(voice.spelled(name), setting_text(value), quiet=True)
        for name, value in voice.state.settings.items()
    }


@story_json(0)
def frame_json(state: State) -> Json:
    return {
        "session": state.session.title or None,
        "session_number": state.session.number if state.session.rank else None,
        "scene": state.scene.title or None,
        "rules": {name: value for name, value in state.settings.items() if name != "lang"},
    }

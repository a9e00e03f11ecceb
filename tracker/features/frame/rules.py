"""Sessions, scenes, notes and settings."""

from attrs import frozen

from events.frame import (
    Noted,
    PlayerNoted,
    RuleChanged,
    SceneStarted,
    SessionEnded,
    SessionStarted,
    with_its_number_apart,
)
from replay.state import State
from tracker.engine.outcome import Against, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import (
    ForOne,
    Request,
    Secrecy,
    from_format_1,
    since_format_1,
    stored,
    upcast,
)
from tracker.features.hooks import on_new_scene, on_rule_change

CHOICES: dict[str, tuple[int | str, ...]] = {
    "survival": ("on", "off"),
    "penalties": ("sum", "worst", "off"),
    "effort": ("scene", "points", "both", "off"),
    "dilemme": ("on", "off"),
    "mental": ("on", "off"),
    "untrained": (-2, -4, "off"),
    "lang": ("en", "fr"),
}


upcast("start_session", 1)(from_format_1)
upcast("start_session", 2)(with_its_number_apart)


@stored("start_session", version=3)
@frozen
class StartSession(Request):
    title: str
    number: int | None = None

    is_play = False

    def resumes_play(self, state: State) -> bool:
        return True


@since_format_1("end_session")
@frozen
class EndSession(Request):
    pass


@since_format_1("start_scene")
@frozen
class StartScene(Request):
    title: str

    def resumes_play(self, state: State) -> bool:
        return True


@since_format_1("note")
@frozen
class Note(Request):
    text: str

    secrecy = Secrecy.WORDS


@stored("player_note")
@frozen
class PlayerNote(ForOne):
    """It is public even between sessions."""

    text: str


@since_format_1("change_rule")
@frozen
class ChangeRule(Request):
    rule: str
    value: int | str

    is_play = False


def settings_of(state: State) -> list[str]:
    """The names of the settings that mean something in this campaign."""
    has_mental = any(track.key == "mental" for track in state.ruleset.tracks)
    choices = [
        name for name in CHOICES if name in state.settings and (name != "mental" or has_mental)
    ]
    periods = [name for name in state.settings if name not in CHOICES]
    return choices + sorted(periods, key=lambda name: name == "healing")


@decides(StartSession)
def start_session(state: State, request: StartSession, dice: Dice) -> Outcomes:
    yield SessionStarted(request.entry, request.title, typed=True, number=request.number)


@decides(EndSession)
def end_session(state: State, request: EndSession, dice: Dice) -> Outcomes:
    if not state.session.ended:
        yield SessionEnded()


@decides(StartScene)
def start_scene(state: State, request: StartScene, dice: Dice) -> Outcomes:
    for ending in on_new_scene:
        yield from ending(state)
    yield SceneStarted(request.entry, request.title)


@decides(Note)
def take_note(state: State, request: Note, dice: Dice) -> Outcomes:
    yield Noted(request.text)


@decides(PlayerNote)
def take_a_players_note(state: State, request: PlayerNote, dice: Dice) -> Outcomes:
    yield PlayerNoted(request.who, request.text)


@decides(ChangeRule)
def change_rule(state: State, request: ChangeRule, dice: Dice) -> Outcomes:
    """It applies from now on, and never changes the past."""
    if request.rule not in state.settings:
        raise Impossible(Against.RULE_GONE(text=request.rule))
    if request.value != (before := state.settings[request.rule]):
        yield RuleChanged(request.rule, before, request.value)
        for follow in on_rule_change:
            yield from follow(state, request.rule, request.value)

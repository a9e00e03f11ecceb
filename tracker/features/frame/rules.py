"""Sessions, scenes, notes and settings.

A request is a typed line once it is understood. A `@decides` function yields the events that it
brings about, and any objection, which refuses the line unless the GM forces it.

`is_play = False` marks a line that only sets things up, and so opens no session. `secrecy` says
when a kind of line may be kept from the players (`WORDS`: always, as it changes no sheet).
"""

from attrs import evolve, frozen

from events.frame import Noted, PlayerNoted, RuleChanged, SceneStarted, SessionEnded, SessionStarted
from replay.state import State
from tracker.engine.outcome import AgainstAnyLine, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForOne, Request, Secrecy, stored_request
from tracker.features.hooks import reactions


@stored_request("start_session", version=3)
@frozen
class StartSession(Request):
    title: str
    number: int | None = None

    is_play = False

    def resumes_play(self, state: State) -> bool:
        return True


@stored_request("end_session", version=2)
@frozen
class EndSession(Request):
    pass


@stored_request("start_scene", version=2)
@frozen
class StartScene(Request):
    title: str

    def resumes_play(self, state: State) -> bool:
        return True


@stored_request("note", version=2)
@frozen
class Note(Request):
    text: str

    secrecy = Secrecy.WORDS

    def as_preparation(self, present: State, played_at: int) -> Request:
        """Make the note secret. This is called if it turns out to precede the first session."""
        return evolve(self, secret=True)


@stored_request("player_note")
@frozen
class PlayerNote(ForOne):
    """A note that a player sent from their phone. It is public even between sessions."""

    text: str


@stored_request("change_rule", version=2)
@frozen
class ChangeRule(Request):
    rule: str
    value: int | str

    is_play = False


@decides
def start_session(state: State, request: StartSession, dice: Dice) -> Outcomes:
    yield SessionStarted(request.entry, request.title, typed=True, number=request.number)


@decides
def end_session(state: State, request: EndSession, dice: Dice) -> Outcomes:
    if not state.session.ended:
        yield SessionEnded()


@decides
def start_scene(state: State, request: StartScene, dice: Dice) -> Outcomes:
    """End what lasts only for a scene, such as a fight, and then start the new one."""
    started = SceneStarted(request.entry, request.title)
    yield from reactions(state, started)  # the events with which other features respond to it
    yield started


@decides
def take_note(state: State, request: Note, dice: Dice) -> Outcomes:
    yield Noted(request.text)


@decides
def take_a_players_note(state: State, request: PlayerNote, dice: Dice) -> Outcomes:
    yield PlayerNoted(request.who, request.text)


@decides
def change_rule(state: State, request: ChangeRule, dice: Dice) -> Outcomes:
    """Change a setting from now on. The past is never changed."""
    if request.rule not in state.settings:
        raise Impossible(AgainstAnyLine.RULE_GONE(text=request.rule))
    before = state.settings[request.rule]
    if request.value != before:
        changed = RuleChanged(request.rule, before, request.value)
        yield changed
        yield from reactions(state, changed)  # whatever other features must change with it

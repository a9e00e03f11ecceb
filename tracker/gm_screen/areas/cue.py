"""The pane in which the GM reads and edits a cue. Nothing but its Play button plays the cue.

A cue is a named list of commands, its steps, that are prepared now to be played later in one tap.
A step is stored by a `prep ambush: …` command, which is the `holder` of the step's own draft.
"""

from urllib.parse import urlencode

from attrs import evolve, frozen

from replay.cast import stem_and_number
from replay.spelling import bare
from replay.state import State
from tracker import limits, words
from tracker.features.prep.describing import in_words, without_prefixes
from tracker.features.prep.steps import CueStep, Rehearsal
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.icons import ICONS
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import N_, _, ngettext
from tracker.language.drafts.draft import ALL, Draft
from tracker.language.drafts.fields import fields
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader
from tracker.text import closest, same
from tracker.voice import Voice

# The commands that most cues use, each with the label of the button that adds it as a step.
USUAL_STEPS = {
    "scene": N_("A scene"),
    "note": N_("A note"),
    "npc": N_("Foes"),
    "fight": N_("A fight"),
    "ask": N_("A roll to ask"),
}
_MOST_ICONS = 6  # in a cue's row


@frozen
class CueRow:
    name: str
    pane: str  # the address of the pane that opens this cue
    warning: str  # the address of the piece that says whether it could be played
    length: str  # “3 steps”
    icons: list[str]  # of its first steps
    play: list[Button]


def cue_row(board: Board, name: str) -> CueRow:
    lines = board.state.preps[name]
    return CueRow(
        name=name,
        pane="cue?" + urlencode({"name": name}),
        warning="cue_warning?" + urlencode({"name": name}),
        length=ngettext("{n} step", "{n} steps", len(lines)),
        icons=[_icon_of(board.voice, line) for line in lines[:_MOST_ICONS]],
        play=board.buttons.of("cue", _("Play"), name=name),
    )


@pane
def cue_warning(board: Board, asked: Query) -> str:
    """Mark a cue's row with its first step that could not be played, if it has one.

    Trying a cue out is slow, so the page fetches this apart from the tab.
    """
    name = asked.text("name")
    rehearsal = Rehearsal(board.campaign, board.state)
    for number, line in enumerate(board.state.preps.get(name, []), start=1):
        if rehearsal.read(line).trouble:
            return board.draw("cue_warning", step=number, pane="cue?" + urlencode({"name": name}))
        rehearsal.play(line)
    return board.draw("cue_warning", step=0, pane="")


def _icon_of(voice: Voice, line: str) -> str:
    """Return the icon of the command that this step's line begins with."""
    command = Reader(without_prefixes(line), voice.state).command_ahead
    return ICONS.get(command.name if command else "", "pen-line")


@frozen
class StepButtons:
    edit: list[Button]
    up: list[Button]
    down: list[Button]
    rare: list[Button]  # the less used ones: to make the step secret, and to delete it


def _buttons_of(board: Board, cue: str, number: int, step: CueStep) -> StepButtons:
    def change(label: str, icon: str, way: str, **more: int) -> list[Button]:
        buttons = board.buttons.of("prep", label, way=way, name=cue, step=number, **more)
        return [evolve(button, icon=icon, title="") for button in buttons]

    count = len(board.state.preps[cue])
    holder = Draft.of("prep", way="replace", name=cue, step=number)
    return StepButtons(
        edit=_edit_button(holder, step),
        up=change(_("Move up"), "arrow-up", "move", to=max(1, number - 1)),
        down=change(_("Move down"), "arrow-down", "move", to=min(count, number + 1)),
        rare=_secrecy_button(holder, step) + change(_("Delete this step"), "trash-2", "remove"),
    )


def _edit_button(holder: Draft, step: CueStep) -> list[Button]:
    """The button that opens the step's form. None is given if it has no field but a caption."""
    if step.draft is None:
        return []
    if all(field.name == "caption" for field in fields(step.voice, step.draft)):
        return []
    draft = evolve(step.draft, holder=holder)
    return [Button(_("Edit this step"), draft, opens_its_card=True, icon="pencil")]


def _secrecy_button(holder: Draft, step: CueStep) -> list[Button]:
    """The button that makes a step secret, or no longer so."""
    if step.draft is None or not (step.may_be_secret or step.draft.secret):
        return []
    line = write(step.voice, evolve(step.draft, secret=not step.draft.secret))
    draft = holder.filled("line", (line,))
    if step.draft.secret:
        return [Button(_("Let the players see it"), draft, icon="eye")]
    return [Button(_("Keep it secret"), draft, icon="eye-off")]


def _adding_to(board: Board, name: str) -> Draft:
    """Draft the `prep NAME: …` that adds a step to this cue.

    If the cue is new, and its name begins another cue's or is close to one, the draft has `force`,
    so that the name is not taken for a short form or a typing slip.
    """
    known = [bare(cue) for cue in board.state.preps]
    begins_another = any(cue.startswith(bare(name)) for cue in known)
    is_new = name not in board.state.preps
    is_doubtful = is_new and (begins_another or closest(name, known) is not None)
    return evolve(Draft.of("prep", name=name), force=is_doubtful)


def _newcomers(before: State, after: State) -> list[str]:
    """Name the foes that a cue brings: by their group, where they have one."""
    names = []
    for who, character in after.characters.items():
        if who in before.characters or character.player or character.follower:
            continue
        groups = [name for name, group in after.groups.items() if who in group.members]
        names.append(groups[0] if groups else character.name)
    return list(dict.fromkeys(names))


def _repairs(board: Board, rehearsal: Rehearsal, step: CueStep, holder: Draft) -> list[Button]:
    """Return the buttons that mend a step which names someone unknown, as after a renaming.

    Say that step 1 was changed from `npc Wolf x3` to `npc Jackal x3`, and step 2 still reads `hit
    Wolf2 1`. The button is then "Replace Wolf2 with Jackal2". There is one for each lot of foes
    that the earlier steps bring and this step leaves out, if the step would work with them.
    """
    if not step.trouble or step.draft is None:
        return []
    state = rehearsal.state
    # So that it could be read at all, the step was given a stand-in for each name that is unknown.
    cast = step.voice.state.characters
    unknown = [stand_in.name for who, stand_in in cast.items() if who not in state.characters]
    named = [part for value in step.draft.values.values() for part in value]
    buttons = []
    for foes in _newcomers(board.state, state):
        if foes in named or not unknown:
            continue
        new_names = {name: _counterpart(state, name, foes) for name in unknown}
        line = write(step.voice, _renamed(step.draft, new_names))
        if not rehearsal.read(line).trouble:
            old = words.listing(unknown)
            new = words.listing(dict.fromkeys(new_names.values()))
            label = _("Replace {old} with {new}", old=old, new=new)
            buttons.append(Button(label, holder.filled("line", (line,)), icon="check"))
    return buttons


def _renamed(draft: Draft, new_names: dict[str, str]) -> Draft:
    values = {}
    for field, value in draft.values.items():
        values[field] = tuple(new_names.get(part, part) for part in value)
    return evolve(draft, values=values)


def _counterpart(state: State, name: str, foes: str) -> str:
    """Return the one of those foes who has the same number as that name, or else all of them."""
    _stem, number = stem_and_number(name)
    for who in state.members_of(foes):
        member = state.characters[who].name
        if number and stem_and_number(member)[1] == number:
            return member
    return foes


def _usual_steps(board: Board, holder: Draft, foes: list[str]) -> list[Button]:
    """Return a button to add each of the `USUAL_STEPS`.

    The one for a fight comes filled in with the party and the `foes` that earlier steps bring.
    """
    buttons = []
    for command, label in USUAL_STEPS.items():
        draft = Draft(command, holder=holder)
        if command == "fight" and foes:
            draft = draft.filled("who", (ALL, *foes))
        buttons += board.buttons.for_draft(draft, _(label))
    return [evolve(button, opens_its_card=True) for button in buttons]


@pane
def cue(board: Board, asked: Query) -> str | None:
    """Draw `cue?name=Ambush`.

    With `new=1`, the cue need not exist yet: it is stored only once it has a step.
    """
    typed = " ".join(asked.text("name").split())[: limits.NAME_LENGTH]
    name = same(typed, board.state.preps) or typed
    lines = board.state.preps.get(name, [])
    if not name or not (lines or asked.number("new")):
        return None
    steps = []
    # Each step is tried on a copy of the state, so that a later one can name the NPCs it makes.
    rehearsal = Rehearsal(board.campaign, board.state)
    for number, line in enumerate(lines, start=1):
        step = rehearsal.read(line)
        icon = _icon_of(step.voice, line)
        replacing = Draft.of("prep", way="replace", name=name, step=number)
        repairs = _repairs(board, rehearsal, step, replacing)
        steps.append((icon, in_words(step), _buttons_of(board, name, number, step), repairs))
        rehearsal.play(line)
    holder = _adding_to(board, name)
    delete = board.buttons.of("prep", _("Delete this cue"), way="forget", name=name)
    add = board.buttons.for_draft(holder, _("Another kind of step"))
    return board.draw(
        "cue",
        name=name,
        steps=steps,
        play=board.buttons.of("cue", _("Play"), name=name),
        usual=_usual_steps(board, holder, _newcomers(board.state, rehearsal.state)),
        add=[evolve(button, icon="plus", title="") for button in add],
        delete=[evolve(button, icon="trash-2", title="") for button in delete],
        renaming="cue_name?" + urlencode({"name": name}),
    )


@pane
def cue_name(board: Board, asked: Query) -> str | None:
    """Ask for a new cue's name; or, given a cue, for its new name."""
    old = asked.text("name")
    if old and old not in board.state.preps:
        return None
    renaming = Draft.of("prep", way="rename", name=old) if old else None
    back = "cue?" + urlencode({"name": old}) if old else ""
    return board.draw("cue_name", old=old, renaming=renaming, back=back, longest=limits.NAME_LENGTH)

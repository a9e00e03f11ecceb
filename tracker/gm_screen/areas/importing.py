"""The pane that says which files can be imported, with a sample of each kind to save."""

from base64 import b64encode

from attrs import evolve, frozen

from tracker.games.importing.grammar import gauges_of_its_own
from tracker.games.importing.sample_files import sample
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import N_, _, language

# What each sample is called once it is saved, less its suffix.
_SAVED_AS = {"tables": N_("my tables"), "calendar": N_("my calendar"), "rules": N_("my rules")}


@frozen
class Sample:
    file_name: str
    text: str

    @property
    def address(self) -> str:
        """One that holds the whole file, for a link that saves it."""
        return "data:application/octet-stream;base64," + b64encode(self.text.encode()).decode()


@pane
def importing(board: Board, asked: Query) -> str:
    samples = {}
    for kind, name in _SAVED_AS.items():
        path = sample(kind, language())
        samples[kind] = Sample(_(name) + path.suffix, path.read_text(encoding="utf-8"))
    dating = []
    if board.state.calendar:
        dating = board.buttons.asking_for("date", "date", _("Change today’s date"))
    return board.draw("importing", samples=samples, dating=dating, removals=_removals(board))


def _removals(board: Board) -> list[Button]:
    """A button for each gauge that a file has added."""
    buttons = []
    for gauge in board.state.ruleset.gauges:
        if gauge.key in gauges_of_its_own(board.state):
            name = gauge.names.get(language(), gauge.key)
            buttons += board.buttons.of("unimport", _("Remove “{name}”", name=name), name=name)
    return [evolve(button, icon="trash-2") for button in buttons]

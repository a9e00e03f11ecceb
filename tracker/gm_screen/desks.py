"""The campaigns that the screen has open. Each has a `Desk`, which plays what its page sends.

A campaign's key stands for its file in the screen's addresses. The shelf is the list of campaigns
that this user has opened.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event, Lock

from tracker import notices, shelf
from tracker.door.starting import create_demo, from_backup
from tracker.engine.campaign import trail
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.play import create
from tracker.games.rulesets import beginning
from tracker.gm_screen.desk import Desk
from tracker.i18n import _, language, speaking
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.voice import voiced

PATIENCE_SECONDS = 0.5  # how long `at(waits=False)` waits for the lock


class Busy(Exception):
    """Another thread holds the lock `Desks.turn`, for some long work."""


class Desks(ExitStack):
    """Opens each campaign when it is first asked for, and closes them all at the end.

    Only the thread that holds the lock `turn` may touch a campaign's file, because closing any
    handle on a file drops every lock that the whole process has on it.
    """

    def __init__(self, path: Path | None = None, seed: int | None = None) -> None:
        super().__init__()
        self.turn = Lock()
        self._seed = seed
        self.language = language()  # of the campaign that was last looked at
        self.progress = (0, 0)  # of the work that holds the lock: steps done, and steps in all
        self._paths = {shelf.key_of(path): path} if path else {}
        self.have_quit = Event()  # set when the GM quits, to stop the server
        self._demos: set[Path] = set()
        self._open: dict[str, Desk] = {}

    @contextmanager
    def at(self, key: str, waits: bool = True) -> Iterator[Desk]:
        """Hold the lock, and yield that campaign's desk, up to date and speaking its language.

        With `waits=False`, raise `Busy` if the lock is not soon free.
        """
        if not self.turn.acquire(timeout=-1 if waits else PATIENCE_SECONDS):
            raise Busy
        try:
            with speaking(self.language):
                desk = self._open.get(key) or self._opened(key)
                self._open[key] = desk
                with explained(desk.campaign.path, suspect_rows=True):
                    self._catch_up(key)
                    self.language = desk.campaign.state.language
                    with voiced(desk.campaign.state):
                        yield desk
        finally:
            self.progress = (0, 0)
            self.turn.release()

    def _catch_up(self, key: str) -> None:
        """Take in what other programs have written to the file.

        If the file was moved or replaced, close its desk, so that the next request opens it again.
        """
        try:
            with explained(self._open[key].campaign.path):
                self._open[key].campaign.catch_up()
        except Refusal:
            self._open.pop(key).close()
            raise

    def path_of(self, key: str) -> Path:
        if key not in self._paths:
            self._paths |= {shelf.key_of(each.path): each.path for each in shelf.shelved()}
        if key not in self._paths:
            raise Refusal(_("That campaign is no longer here."), _("Choose one from the list."))
        return self._paths[key]

    def _opened(self, key: str) -> Desk:
        path = self.path_of(key)
        if not os.path.lexists(path):
            raise Refusal(
                _("The file of “{name}” was moved, renamed or deleted.", name=clean(path.stem)),
                _("Go back to your campaigns, with ←. If it is not in the list, tap Open a file."),
            )
        desk = self.enter_context(Desk(path, self._seed, self._note_progress, path in self._demos))
        if not desk.is_demo:
            shelf.remember(path, is_played=True)
        return desk

    def _note_progress(self, done: int, total: int) -> None:
        self.progress = done, total

    def new(self, name: str, game: str, tongue: str) -> str:
        """Create a campaign of that game, in the language `tongue`, and return its key."""
        with self.turn, speaking(tongue):
            if (path := shelf.home_of(name)).exists():
                raise Refusal(
                    _("There is one of that name already."),
                    _("Open it from the list, or choose another name."),
                )
            create(path, beginning(game, tongue))
            trail.forget(path)  # what was recorded of any earlier campaign of that name
            key = self._register(path)
            shelf.remember(path, is_played=True)
        return key

    def take_in(self, path: Path) -> str:
        """Put a file on the shelf, or a new copy of it if it is a backup. Returns its key."""
        with self.turn:
            try:
                path = _copy_of_backup(path) if path.suffix == ".bak" else path
                with Campaign.open(path, "look"):  # which refuses what is no campaign
                    shelf.remember(path, is_played=True)
            except Refusal as why:
                if "`" in why.hint:  # it quotes a command, which can be typed only in a terminal
                    why.hint = (
                        _(
                            "Choose another file: a campaign ends in .db, and a backup in .bak. "
                            "If this was a campaign, see its Backups, in the list of campaigns."
                        )
                        + " "
                        + _("In a terminal: {advice}", advice=why.hint)
                    )
                raise
            return self._register(path)

    def new_demo(self, tongue: str) -> str:
        """Create the demo campaign, and return its key. It is deleted when the screen stops."""
        with self.turn, speaking(tongue):
            folder = self.enter_context(tempfile.TemporaryDirectory(prefix="veillee-"))
            path = Path(folder, _("Demo") + shelf.ENDING)
            create_demo(path, tongue)
            self._demos.add(path)
            return self._register(path)

    def _register(self, path: Path) -> str:
        """Return that file's key, and remember the path for `path_of`."""
        key = shelf.key_of(path)
        self._paths[key] = path
        return key


def _copy_of_backup(backup: Path) -> Path:
    """Copy a backup into a new campaign, and leave the GM a notice that it is a copy."""
    path = from_backup(backup)
    text = _(
        "This is “{name}”, a new copy of the backup “{backup}”. "
        "What you play here goes neither to the backup nor to the campaign that it was made from.",
        name=clean(path.stem),
        backup=clean(backup.name),
    )
    notices.leave(path, "restored", text)
    return path

"""What the tests share: a table to play at in process, and the installed command."""

import atexit
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.forked import CAN_FORK, Forked
from tracker.door.answers import Done, Refused
from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import journal
from tracker.engine.play import create
from tracker.games.rulesets import beginning
from tracker.recap.build import build_recap
from tracker.recap.export import options_for, pieces
from tracker.refusal import Refusal
from tracker.views.journal import entry_json
from tracker.views.screen import Screen
from tracker.views.status_json import status_json
from tracker.voice import voiced

ROOT = Path(__file__).parent.parent
VEILLEE = str(Path(sys.executable).with_name("veillee"))
# What the product remembers of exports stays out of the real user's folder.
_STATE = tempfile.TemporaryDirectory()
os.environ["XDG_STATE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = _STATE.name
os.environ["XDG_DOCUMENTS_DIR"] = str(Path(_STATE.name, "Documents"))
atexit.register(_STATE.cleanup)
if sys.dont_write_bytecode:  # then each process that a test starts would compile everything again
    os.environ["PYTHONPYCACHEPREFIX"] = str(Path(_STATE.name, "bytecode"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["VEILLEE_DISCORD_API"] = "http://127.0.0.1:0/api"  # no test ever reaches the real one
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Linux or macOS")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
ENGLISH = {**os.environ, "LANGUAGE": "", "LC_ALL": "C.UTF-8"}
FORMATS = ("text", "markdown", "discord", "partylog", "html")

ITZILI = "pc Itzili phy 3 esp 2 pre 1 Lance 2 Survie 2"
YAOTL = "pc Yaotl phy 2 esp 2 pre 2 Charme 2 Arc 2"


def skip_for_want_of(what):
    """Skip this test. Where everything is meant to be installed, as in CI, fail it."""
    if os.environ.get("VEILLEE_NEEDS_BROWSER"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}")


def program(*names):
    """The path of the first of those programs that is installed. With none, the test is skipped."""
    for name in names:
        if found := shutil.which(name):
            return os.path.realpath(found)
    return skip_for_want_of(names[0])


def veillee(*words, typed="", env=None, code=0, cwd=None, fresh=False, preexec_fn=None):
    """Run the command to its end. No outcome may be a traceback.

    It is a quick fork (see forked.py), unless it must be `fresh`: the installed command, in a new
    Python.
    """
    words, env = [str(word) for word in words], ENGLISH | (env or {})
    typed = typed if isinstance(typed, bytes) else typed.encode()
    if fresh or preexec_fn or not CAN_FORK:
        done = subprocess.run(
            [VEILLEE, *words],
            input=typed,
            capture_output=True,
            env=env,
            cwd=cwd,
            preexec_fn=preexec_fn,
            timeout=120,
        )
    else:
        with Forked(words, env, cwd) as process:
            output, errors = process.communicate(typed, timeout=120)
        done = subprocess.CompletedProcess(words, process.returncode, output, errors)
    done.stdout, done.stderr = (
        said.decode().replace(os.linesep, "\n") for said in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stderr
    return done


@contextmanager
def running(*words, env=None):
    """The command's process, such as a server, with pipes of text. It is killed after the block."""
    words, env = [str(word) for word in words], ENGLISH | (env or {})
    if CAN_FORK:
        process = Forked(words, env)
    else:  # on Windows, killing the launcher would leave the program itself running
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [sys.executable, "-m", "tracker", *words]
        process = subprocess.Popen(command, encoding="utf-8", env=env, **pipes)
    with process:
        try:
            yield process
        finally:
            process.kill()


def no_room_beyond(size):
    """For `preexec_fn`: the process can't make a file larger than that."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, -1))


def stored_status(path):
    return json.loads(veillee("status", path, "--json").stdout)


def plain(lines):
    text = io.StringIO()
    Screen(text).show(lines)
    return text.getvalue()


class Table(ExitStack):
    """A campaign, and a GM typing into it."""

    def __init__(self, path, game="s33", lang="en", seed=0):
        super().__init__()
        self.path, self.game, self.system, self.seed = Path(path), game, game, seed
        if not self.path.exists():
            create(self.path, beginning(game, lang))
        self.reopen()

    def reopen(self):
        self.close()
        self.campaign = self.enter_context(Campaign.open(self.path))
        self.door = Door(self.campaign, tool_dice(self.seed))

    def play(self, *lines):
        """The answer to the last line."""
        for line in lines:
            if isinstance(answer := self.door.answer(line), Refused):
                raise answer.why
        return plain(answer.shown)

    def attempt(self, line):
        """Whether the line was accepted."""
        return isinstance(self.door.answer(line), Done)

    def refuses(self, line):
        """The message and hint, once it is checked that nothing changed."""
        before = self.status, self.campaign.log.last()
        try:
            answer = self.play(line)
        except Refusal as refusal:
            assert (self.status, self.campaign.log.last()) == before
            assert refusal.message and refusal.hint, refusal.message
            return f"{refusal.message} {refusal.hint}"
        raise AssertionError(f"{line!r} was accepted: {answer}")

    @property
    def status(self):
        return json.loads(json.dumps(status_json(self.campaign.state)))

    def sheet(self, name):
        return self.status["characters"][name]

    @property
    def log(self):
        return [json.loads("".join(entry_json(line))) for line in journal(self.campaign)]

    def recap(self, form="text", session="all", **options):
        with voiced(self.campaign.state):
            recap = build_recap(self.campaign, session, options_for(form, **options))
            return "".join(pieces(recap, form))

"""A launcher: a file on the desktop that opens the GM's screen with this very installation."""

import re
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import clean

# With -P, a folder called `tracker` or `events` on the desktop is not taken for the program.
ARGUMENTS = "-P -m tracker screen"


def launcher(system: str, python: str) -> tuple[str, str]:
    """The file name and the text of the launcher for that system, given the path of Python.

    Each one opens a terminal, which shows the screen's link or what went wrong.
    """
    if system == "win32":
        return "Veillée.cmd", _batch_file(python)
    if system == "darwin":
        return "Veillée.command", f"#!/bin/sh\nexec {shlex.quote(python)} {ARGUMENTS}\n"
    return "Veillée.desktop", _desktop_entry(python)


def _batch_file(python: str) -> str:
    """The launcher for Windows.

    Between quotes, cmd reads only `%` as syntax; and `!` too, unless delayed expansion is off.
    """
    escaped = python.replace("%", "%%")
    lines = (
        "@echo off",
        "setlocal DisableDelayedExpansion",
        "chcp 65001 >nul",  # cmd reads each line in the code page of that moment
        f'"{escaped}" {ARGUMENTS}',
        "if errorlevel 1 pause",
    )
    return "".join(f"{line}\r\n" for line in lines)


def _desktop_entry(python: str) -> str:
    """The launcher for Linux.

    A path with `%` or `=` can't be the program, so it is given to sh as an argument. The Desktop
    Entry Specification forbids `=` there, and GLib looks for the program before it turns `%%` back
    into `%`.
    """
    program = _quoted_for_exec(python)
    if "%" in python or "=" in python:
        run_the_rest = _quoted_for_exec('exec "$@"')
        program = f"/bin/sh -c {run_the_rest} sh {program}"
    lines = (
        "[Desktop Entry]",
        "Type=Application",
        "Name=Veillée",
        "Icon=applications-games",
        f"Exec={program} {ARGUMENTS}",
        "Terminal=true",
        "Categories=Game;RolePlaying;",
    )
    return "".join(f"{line}\n" for line in lines)


def _quoted_for_exec(word: str) -> str:
    """Quote a word for the `Exec` line. It is escaped as an argument, and again as a string."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    as_a_string = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    return f'"{escaped.translate(as_a_string)}"'


def put_on_the_desktop() -> Path:
    """Write the launcher, and return its path. It replaces an earlier one, but no other file."""
    name, text = launcher(sys.platform, sys.executable)
    path = user_desktop_path() / name
    try:
        if path.exists() and ARGUMENTS.encode() not in path.read_bytes():
            message = _("{path} is there already, and is no launcher.", path=clean(str(path)))
            raise Refusal(message, _("Move it or rename it first."))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(errors="surrogateescape"))
        path.chmod(0o755)
    except OSError:
        message = _("Could not write {path}.", path=clean(str(path)))
        raise Refusal(message, _("`veillee screen` opens the screen without it.")) from None
    return path

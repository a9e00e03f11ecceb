"""A file on the desktop that opens the screen with this very installation."""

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
    """Its name and its text. Each opens a terminal, which shows the link or what went wrong."""
    if system == "win32":  # cmd reads each line in the code page of that moment
        command = f'"{python.replace("%", "%%")}" {ARGUMENTS}'
        lines = ("@echo off", "chcp 65001 >nul", command, "if errorlevel 1 pause")
        return "Veillée.cmd", "".join(f"{line}\r\n" for line in lines)
    if system == "darwin":
        return "Veillée.command", f"#!/bin/sh\nexec {shlex.quote(python)} {ARGUMENTS}\n"
    # The Desktop Entry Specification escapes twice: for the command line, and then as any string.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", python).replace("\\", "\\\\").replace("%", "%%")
    lines = (
        "[Desktop Entry]\nType=Application\nName=Veillée\nIcon=applications-games",
        f'Exec="{quoted}" {ARGUMENTS}', "Terminal=true", "Categories=Game;RolePlaying;",
    )  # fmt: skip
    return "Veillée.desktop", "".join(f"{line}\n" for line in lines)


def put_on_the_desktop() -> Path:
    """It replaces an earlier launcher, and no other file."""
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

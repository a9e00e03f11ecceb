"""The GM's guide: Markdown that is installed with the program, and read on the screen."""

from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from tracker.i18n import LANGUAGES

FOLDER = Path(__file__).parent.with_name("guide")
FIRST = "1-start.md"


def file_of(tongue: str, name: str) -> Path | None:
    """A page or a picture. Each has the same name in both languages."""
    files = (FOLDER / tongue).iterdir() if tongue in LANGUAGES else ()
    return next((file for file in files if file.name == name), None)


def titles(tongue: str) -> dict[str, str]:
    """By file, in order."""
    return {
        page.name: page.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
        for page in sorted((FOLDER / tongue).glob("*.md"))
    }


def drawn(page: Path) -> Markup:
    return Markup(MarkdownIt("js-default").render(page.read_text(encoding="utf-8")))

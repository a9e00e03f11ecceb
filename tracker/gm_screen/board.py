"""What every area of the screen is drawn from: one moment of a campaign, and its buttons."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import Factory, frozen

from tracker.gm_screen.buttons import Button, Buttons
from tracker.gm_screen.desk import Desk
from tracker.i18n import N_
from tracker.recap import pages
from tracker.views.panels import STORY_PANELS, Item, Meter, OnScreen, ranked
from tracker.voice import Voice

T = TypeVar("T")
AT_FIRST = 12  # how many items of a long list are shown, until a tap asks for more


class Tab(NamedTuple):
    title: str
    icon: str


# Each is drawn by the pane of that name.
TABS = {
    "fight": Tab(N_("Fight"), "swords"),
    "road": Tab(N_("Road"), "compass"),
    "world": Tab(N_("World"), "globe"),
    "prep": Tab(N_("Prep"), "notebook-pen"),
}


@frozen
class Shortened(Generic[T]):
    """The start of a list, and how many are left out."""

    shown: Sequence[T]
    more: int


def shortened(every: Sequence[T], most: int) -> Shortened[T]:
    return Shortened(every[:most], more=max(0, len(every) - most))


@frozen
class BoardItem:
    """One item of a panel (a feature's list, such as the clocks), with its buttons."""

    text: str
    buttons: list[Button] = Factory(list)
    is_secret: bool = False
    meter: Meter | None = None


@frozen
class Heading:
    """A panel, as a titled list."""

    name: str
    title: str
    items: list[BoardItem]
    more: int  # that are left out


class Board:
    def __init__(self, desk: Desk, voice: Voice) -> None:
        """`voice` has the state to draw: the present, or a moment of the past."""
        self.desk = desk
        self.campaign = desk.campaign
        self.voice = voice
        self.state = voice.state
        self.buttons = Buttons(voice)

    def draw(self, template: str, **context: Any) -> str:
        """One of `templates/screen/areas/`, which is also given this board and its buttons."""
        path = f"screen/areas/{template}.html"
        return pages.render(path, board=self, b=self.buttons, **context)

    def rows(self, place: OnScreen) -> Iterator[Heading]:
        """The panels that features have asked to be drawn there, less the empty ones."""
        for panel in STORY_PANELS:
            if panel.place == "row" and panel.on_screen == place:
                heading = self.heading(panel.name, AT_FIRST)
                if heading.items:
                    yield heading

    def heading(self, name: str, most: int) -> Heading:
        """The panel of that name as a titled list, cut to `most` items."""
        panel = STORY_PANELS.named[name]
        items = shortened([item for item in ranked(panel.items(self.voice)) if item.brief], most)
        listed = [self.listed(item) for item in items.shown]
        return Heading(name, panel.title_in(self.voice), listed, items.more)

    def listed(self, item: Item) -> BoardItem:
        return BoardItem(item.brief, self.buttons.acts(item), item.secret, item.meter)

"""The games that a campaign can use, by the name given to `veillee new --system`."""

from tracker.rules.game import Game
from tracker.rules.games.catchaluk import Catchaluk
from tracker.rules.games.midjatt import Midjatt
from tracker.rules.games.systeme33 import Systeme33

GAMES: dict[str, Game] = {"s33": Systeme33(), "catchaluk": Catchaluk(), "midjatt": Midjatt()}
DEFAULT_GAME = next(iter(GAMES))

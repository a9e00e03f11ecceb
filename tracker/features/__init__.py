"""What Veillée can do. A feature is a folder, beside a topic in `events/` and in `replay/`:

rules.py     its requests, and the deciders that turn them into events
grammar.py   how its lines are typed
drafts.py    its commands' fields, from which come the screen's forms and the prompt's questions
wording.py   how its events are answered, and told in a recap
sight.py     what the players see of its events

and, only if it needs them:

panels.py    how its part of the state is shown
terms.py     the words that it adds, such as its keywords
telling.py   the facts that a recap tells of it, if they are too many for `wording.py`
standing.py  what a line keeps, such as its dice, when a correction has it worked out again
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

# In the order in which `help` lists their commands.
FEATURES = (
    "tracker.features.cast",
    "tracker.features.followers",
    "tracker.features.sheets",
    "tracker.features.frame",
    "tracker.features.entry",
    "tracker.features.world",
    "tracker.features.clocks",
    "tracker.features.prep",
    "tracker.features.calendar",
    "tracker.features.tables",
    "tracker.games.importing",
    "tracker.features.rolls",
    "tracker.features.strikes",
    "tracker.features.effort",
    "tracker.features.fight",
    "tracker.features.vigueur",
    "tracker.features.wounds",
    "tracker.features.travel",
    "tracker.features.routes",
    "tracker.features.bands",
    "tracker.features.survival",
    "tracker.features.reminders",
    "tracker.features.gear",
    "tracker.features.depots",
    "tracker.features.trade",
    "tracker.games.systeme33",
    "tracker.games.catchaluk",
    "tracker.games.midjatt",
    "tracker.games.own",
    "tracker.features.dice",
    "tracker.features.odds",
    "tracker.gm_screen.commands",
    "tracker.web.commands",
    "tracker.discord.commands",
    "tracker.features.asks",
    "tracker.features.past",
    "tracker.recap.commands",
    "tracker.features.looking",
)


# All that it takes to replay a campaign and show how it stands. A game's dice are in `dice.py`.
PARTS_FOR_STATUS = ("terms", "sight", "panels", "dice")


@cache
def load() -> None:
    """Import every file of every feature, which is what registers its parts."""
    from tracker.language.registry import COMMANDS, Command

    load_for_status()  # first, since a grammar may use the terms as it is imported
    for feature in FEATURES:
        for part in _parts_of(feature):
            import_module(f"{feature}.{part}")
    import_module("tracker.format_1")  # for campaigns stored in the first file format

    def place_of(pair: tuple[str, Command]) -> int:
        _spelling, command = pair
        feature, _dot, _file = command.parse.__module__.rpartition(".")
        return FEATURES.index(feature)

    # A feature that imports another makes that one register first, so put them back in order.
    listed = sorted(COMMANDS.items(), key=place_of)
    COMMANDS.clear()
    COMMANDS.add(dict(listed))


@cache
def load_for_status() -> None:
    """Import only what `status` needs: no grammar, rule or answer, which are half of the code."""
    for feature in FEATURES:
        for part in _parts_of(feature):
            if part in PARTS_FOR_STATUS:
                import_module(f"{feature}.{part}")


def _parts_of(feature: str) -> list[str]:
    return [module.name for module in iter_modules(import_module(feature).__path__)]

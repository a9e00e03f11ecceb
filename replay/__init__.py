"""What the events add up to: the state, and the folds that bring it up to date with each event.

A fold is pure: it uses no dice, no clock, no file and no game rule. Start with `state.py` and
`projection.py`. Each topic's module registers its folds as it is imported, so all of them are
imported here.
"""

from importlib import import_module
from pkgutil import iter_modules

for _topic in iter_modules(__path__):
    import_module(f"{__name__}.{_topic.name}")

"""Projections: what the events add up to. Pure: no dice, no clock, no file and no game rule.

Each topic's module registers its folds as it is imported, so all of them are imported here.
"""

from importlib import import_module
from pkgutil import iter_modules

for _topic in iter_modules(__path__):
    import_module(f"{__name__}.{_topic.name}")

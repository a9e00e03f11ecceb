"""A module for each area of the screen, beside its template, style and script in
`templates/screen/areas/`. Importing one is what registers its panes.
"""

from importlib import import_module
from pkgutil import iter_modules


def load() -> None:
    for area in iter_modules(__path__):
        import_module(f"{__name__}.{area.name}")

"""What is loaded once, in the process that each command is forked from: see forked.py.

Nothing of `tracker.cli` is, since it words its help in the language that it is loaded in.
"""

import gc
from importlib import import_module

from tracker.recap import pages

MODULES = [
    "tracker.door.door",
    "tracker.salvage.recovering",
    "tracker.gm_screen.app",
    "tracker.web.app",
    "tests.forked",
    "click",
    "pytest",  # each fork loads the main script again, and that is pytest's
    "rich.console",
    "rich.table",
    "sqlite_utils",
    "waitress",
]

for module in MODULES:
    import_module(module)

templates = pages._environment()
for name in templates.list_templates(extensions=["html"]):
    templates.get_template(name)

gc.freeze()  # or else each fork would look through all this, and so copy it

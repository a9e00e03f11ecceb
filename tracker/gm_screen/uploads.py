"""A file that the GM chose in the browser, kept where a line can name it."""

import hashlib
from pathlib import Path

from pathvalidate import sanitize_filename

from tracker import state_folder
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import clean


def kept_upload(name: str, data: bytes) -> Path:
    """A chosen file is copied where a line can name it, so that the line works when typed too."""
    digest = hashlib.sha256(data).hexdigest()[:8]
    folder = state_folder.path() / "imports" / digest
    path = folder / (sanitize_filename(clean(name), "_", "universal", max_len=100) or "file")
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError:
        raise Refusal(
            _("Could not write {path}.", path=clean(str(path))),
            state_folder.way_out(),
        ) from None
    return path

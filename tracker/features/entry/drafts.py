"""What is asked for when `secret` or `force` is typed alone: the line that it goes before."""

from collections.abc import Iterator

from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares
from tracker.language.drafts.kinds import AnotherLine
from tracker.voice import Voice


@declares("secret", "force")
def prefix(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("line", _("Which line?"), AnotherLine())

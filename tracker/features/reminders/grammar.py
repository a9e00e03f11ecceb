"""The command that sets a reminder."""

from tracker.features.reminders.rules import Remind
from tracker.i18n import N_, _
from tracker.language import prose, times
from tracker.language.reader import Reader
from tracker.language.registry import command


@command(
    "remind rappel", "survival", N_("remind TIME TEXT | remind at HOUR TEXT"),
    N_("An alert for you alone, when that time comes."), N_("remind 2h The torch burns out."),
    tried="reminder alarm timer alarme",
)  # fmt: skip
def remind(reader: Reader) -> Remind:
    return Remind(times.span(reader, "at", shortest=1), prose.text(reader, _("some text"), "time"))

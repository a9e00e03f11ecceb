"""Small things put into words: terms, numbers, times, lists and modifiers."""

from collections.abc import Callable, Iterable

from events.base import DAY, HOUR
from events.rolls import Modifier
from tracker.i18n import N_, _, ngettext

NameOf = Callable[[int], str]  # a character's name, by id

_TERMS = {
    "hunger": N_("hunger"), "thirst": N_("thirst"), "fatigue": N_("fatigue"),
    "morale": N_("morale"), "rations": N_("rations"), "water": N_("water"),
    "vigueur": N_("Vigueur"), "mental": N_("Vigueur Mentale"), "impact": N_("Impact"),
    "xp": N_("PE"), "effort": N_("effort points"), "lore": N_("connaissances"),
    "pool": N_("pool"), "bonus": N_("bonus"),
    "ok": N_("standing"), "out": N_("out"), "dying": N_("dying"), "dead": N_("dead"),
    "away": N_("away"), "light": N_("light wound"), "serious": N_("serious wound"),
    "light_wounds": N_("light wounds"), "serious_wounds": N_("serious wounds"),
    "gm": N_("GM"), "dilemme": N_("Dilemme"), "minimum": N_("minimum"),
    "target": N_("target"),
}  # fmt: skip


def term(key: str) -> str:
    """The word for a stored key, such as a gauge or a state."""
    return _(_TERMS[key])


def supply(name: str) -> str:
    """Rations and water have a word in each language; any other supply is the GM's own."""
    return term(name) if name in ("rations", "water") else name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def hour(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR:02}"


def day(clock: int) -> int:
    return clock // DAY + 1


def when(clock: int) -> str:
    return _("day {day}, {hour}", day=day(clock), hour=hour(clock))


def duration(minutes: int) -> str:
    """A length of time, as it is typed: 1d 6h, 1h30, 45m."""
    days, hours, rest = minutes // DAY, minutes % DAY // HOUR, minutes % HOUR
    parts = [_("{days}d", days=days)] if days else []
    if hours:
        parts.append(f"{hours}h{rest:02}" if rest else f"{hours}h")
    elif rest or not days:
        parts.append(_("{minutes}m", minutes=rest))
    return " ".join(parts)


def listing(items: Iterable[str], most: int = 8) -> str:
    """A, B and C. A long list is cut short."""
    items = list(items)
    if len(items) > most + 1:
        items[most:] = [_("{n} more", n=len(items) - most)]
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])


def choices(items: Iterable[str], most: int = 12) -> str:
    """A, B or C."""
    items = list(items)
    if len(items) > most:
        return _(
            "{first} or {last}",
            first=", ".join(items[:most]),
            last=_("{n} more", n=len(items) - most),
        )
    if len(items) < 2:
        return "".join(items)
    return _("{first} or {last}", first=", ".join(items[:-1]), last=items[-1])


def labelled(label: str, text: str) -> str:
    """`label: text`, with the language's own spacing."""
    return _("{label}: {text}", label=label, text=text)


def annotated(text: str, *notes: str) -> str:
    """`text (a, b)`. Empty notes are left out."""
    return f"{text} ({', '.join(filter(None, notes))})" if any(notes) else text


def marked(text: str, secret: bool) -> str:
    """For the GM's eyes: what the players don't see says so."""
    mark = f"[{_('secret')}] "
    return mark + text.removeprefix(mark) if secret else text


def both_names(name: str, known_as: str | None) -> str:
    """For the GM's eyes: a name that the players don't know, and the one that they do."""
    return name if known_as is None else instead(name, known_as)


def instead(truth: str, believed: str) -> str:
    return marked(_("{truth} (to the players: {believed})", truth=truth, believed=believed), True)


def clauses(parts: Iterable[str]) -> str:
    return _("; ").join(parts)


def dice_count(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count)


def modifier_name(modifier: Modifier) -> str:
    if modifier.kind == "untrained":
        return _("{trait} (not on the sheet)", trait=modifier.name)
    if modifier.kind == "d4":
        return _("d4 for serious wounds")
    return marked(modifier.name or term(modifier.kind), modifier.secret)


def modifier_sum(modifiers: Iterable[Modifier]) -> str:
    """+ Lance 2 − thirst 1"""
    terms = (("−" if m.value < 0 else "+", modifier_name(m), str(abs(m.value))) for m in modifiers)
    return " ".join(part for parts in terms for part in parts if part)

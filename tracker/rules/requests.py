"""A line as it was understood: ids, amounts and dice, with no name left to look up.

Each entry stores its request beside its events, so that a correction can work it out again. These
classes are therefore part of the file format, and are versioned like events.
"""

from attrs import field, frozen

from events.codec import Codec
from events.rolls import AmountRolled, Kept
from events.survival import one_point_a_meal
from tracker.rules.approach import Approach, Faces


@frozen(slots=False)
class Request:
    force: bool = field(default=False, kw_only=True)
    secret: bool = field(default=False, kw_only=True)
    revealed: bool = field(default=False, kw_only=True)  # so not secret even as preparation
    caption: str = field(default="", kw_only=True)
    rolled: tuple[AmountRolled, ...] = field(default=(), kw_only=True)  # what made its amounts


REQUESTS: Codec[Request] = Codec()
stored = REQUESTS.stored


@frozen(slots=False)
class Selection:
    """Characters as they were called: one by one, by group, or `all`."""

    named: tuple[int, ...] = ()
    groups: tuple[str, ...] = ()
    everyone: bool = False


@frozen(slots=False)
class Who:
    """Those whom a line reached, and how it called them."""

    ids: tuple[int, ...]
    called: Selection
    but: Selection | None = None


@frozen(slots=False)
class ForSeveral(Request):
    who: Who


@frozen(slots=False)
class ForOne(Request):
    who: int


@stored("start_campaign")
@frozen(slots=False)
class StartCampaign(Request):
    game: str
    lang: str
    with_routine: bool = False


@stored("start_session")
@frozen(slots=False)
class StartSession(Request):
    title: str


@stored("end_session")
@frozen(slots=False)
class EndSession(Request):
    pass


@stored("start_scene")
@frozen(slots=False)
class StartScene(Request):
    title: str


@stored("note")
@frozen(slots=False)
class Note(Request):
    text: str


@stored("change_rule")
@frozen(slots=False)
class ChangeRule(Request):
    rule: str
    value: int | str


@stored("create")
@frozen(slots=False)
class Create(Request):
    name: str
    player: bool
    wave: int | None
    traits: dict[str, int]
    numbers: dict[str, int]


@stored("set_field")
@frozen(slots=False)
class SetField(ForSeveral):
    field: str
    value: int


@stored("set_trait")
@frozen(slots=False)
class SetTrait(ForSeveral):
    trait: str
    value: int | None


@stored("rename")
@frozen(slots=False)
class Rename(ForOne):
    name: str


@stored("dismiss")
@frozen(slots=False)
class Dismiss(ForSeveral):
    pass


@stored("group")
@frozen(slots=False)
class MakeGroup(ForSeveral):
    name: str


@stored("set_presence")
@frozen(slots=False)
class SetPresence(ForSeveral):
    away: bool


@stored("grant_xp")
@frozen(slots=False)
class GrantXp(ForSeveral):
    amount: int


@stored("raise")
@frozen(slots=False)
class Raise(ForOne):
    trait: str
    mentor: int | None


@stored("learn")
@frozen(slots=False)
class Learn(ForOne):
    trait: str
    value: int | None


@stored("change_lore")
@frozen(slots=False)
class ChangeLore(ForOne):
    domain: str
    amount: int


@frozen(slots=False)
class Dilemme:
    who: int
    price: str  # text, hit, light or serious
    text: str = ""
    amount: int = 0


@stored("roll")
@frozen(slots=False)
class Roll(Request):
    kind: str
    approaches: tuple[Approach, ...]
    target: int | None = None
    favoured: int | None = None
    impact: int | None = None
    dilemme: Dilemme | None = None
    dice: tuple[Faces | None, ...] = ()  # empty when no `=` was typed; None for a `?`


@stored("effort")
@frozen(slots=False)
class Effort(ForOne):
    roll: int
    dice: tuple[Faces | None, ...] = ()


@stored("consequence")
@frozen(slots=False)
class Consequence(ForOne):
    text: str
    debt: int | None = None  # which one, if the line says


@stored("narrate")
@frozen(slots=False)
class Narrate(ForOne):
    success: bool
    text: str


@stored("throw_dice")
@frozen(slots=False)
class ThrowDice(Request):
    sides: tuple[int, ...]  # negative for a die that is subtracted
    bonus: int
    dice: tuple[Faces | None, ...] = ()
    kept: tuple[Kept, ...] = ()


@stored("hit")
@frozen(slots=False)
class Hit(ForSeveral):
    track: str
    amount: int
    cause: str


@stored("heal")
@frozen(slots=False)
class Heal(ForSeveral):
    track: str
    amount: int


@stored("wound")
@frozen(slots=False)
class Wound(ForSeveral):
    severity: str
    text: str
    count: int = 1


@stored("treat")
@frozen(slots=False)
class Treat(ForSeveral):
    text: str


@stored("cure")
@frozen(slots=False)
class Cure(ForSeveral):
    severity: str | None
    text: str


@stored("stabilise")
@frozen(slots=False)
class Stabilise(ForSeveral):
    pass


@stored("kill")
@frozen(slots=False)
class Kill(ForSeveral):
    pass


@stored("afflict")
@frozen(slots=False)
class Afflict(ForSeveral):
    name: str
    modifier: int
    minutes: int | None


@frozen(slots=False)
class Span:
    """A length of time, or the time until an hour of the day."""

    minutes: int
    until: bool = False
    day: int | None = None  # with `until`; otherwise the next time that hour comes


@stored("pass_time")
@frozen(slots=False)
class PassTime(Request):
    how: str
    span: Span
    sleepers: Who | None = None


@stored("consume")
@frozen(slots=False)
class Consume(ForSeveral):
    gauge: str
    amount: int


@stored("shift_morale")
@frozen(slots=False)
class ShiftMorale(ForSeveral):
    amount: int


@frozen(slots=False)
class Delivery:
    supply: str
    amount: int
    adds: bool


@stored("stock")
@frozen(slots=False)
class Stock(Request):
    deliveries: tuple[Delivery, ...]


@stored("set_routine", version=2)
@frozen(slots=False)
class SetRoutine(Request):
    activity: str
    hours: tuple[int, ...]
    limit: int | None = None


REQUESTS.upcast("set_routine", 1)(one_point_a_meal)


@stored("remind")
@frozen(slots=False)
class Remind(Request):
    span: Span
    text: str


def about(request: Request) -> tuple[int, ...]:
    """The characters that a line is for."""
    if isinstance(request, Roll):
        return tuple(approach.who for approach in request.approaches)
    if isinstance(request, ForSeveral):
        return request.who.ids
    return (request.who,) if isinstance(request, ForOne) else ()

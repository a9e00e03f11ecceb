"""A line as it was understood: ids, amounts and dice, with no name left to look up.

Each entry stores its request beside its events, so that a correction can work it out again. These
classes are therefore part of the file format, and are versioned like events.
"""

from attrs import field, frozen

from events.codec import Codec


@frozen
class Request:
    force: bool = field(default=False, kw_only=True)
    secret: bool = field(default=False, kw_only=True)


REQUESTS: Codec[Request] = Codec()
stored = REQUESTS.stored


@frozen
class Selection:
    """Characters as they were called: one by one, by group, or `all`."""

    named: tuple[int, ...] = ()
    groups: tuple[str, ...] = ()
    everyone: bool = False


@frozen
class Who:
    """Those whom a line reached, and how it called them."""

    ids: tuple[int, ...]
    called: Selection
    but: Selection | None = None


@frozen
class ForSeveral(Request):
    who: Who


@frozen
class ForOne(Request):
    who: int


@stored("start_campaign")
@frozen
class StartCampaign(Request):
    game: str
    lang: str


@stored("start_session")
@frozen
class StartSession(Request):
    title: str


@stored("end_session")
@frozen
class EndSession(Request):
    pass


@stored("start_scene")
@frozen
class StartScene(Request):
    title: str


@stored("note")
@frozen
class Note(Request):
    text: str


@stored("change_rule")
@frozen
class ChangeRule(Request):
    rule: str
    value: int | str


@stored("create")
@frozen
class Create(Request):
    name: str
    player: bool
    wave: int | None
    traits: dict[str, int]
    numbers: dict[str, int]


@stored("set_field")
@frozen
class SetField(ForSeveral):
    field: str
    value: int


@stored("set_trait")
@frozen
class SetTrait(ForSeveral):
    trait: str
    value: int | None


@stored("rename")
@frozen
class Rename(ForOne):
    name: str


@stored("dismiss")
@frozen
class Dismiss(ForSeveral):
    pass


@stored("group")
@frozen
class MakeGroup(ForSeveral):
    name: str


@stored("set_presence")
@frozen
class SetPresence(ForSeveral):
    away: bool


@stored("grant_xp")
@frozen
class GrantXp(ForSeveral):
    amount: int


@stored("raise")
@frozen
class Raise(ForOne):
    trait: str
    mentor: int | None


@stored("learn")
@frozen
class Learn(ForOne):
    trait: str
    value: int | None


@stored("change_lore")
@frozen
class ChangeLore(ForOne):
    domain: str
    amount: int


@frozen
class Approach:
    """How one character goes about a roll. `base` is a characteristic, or a Midjatt' skill."""

    who: int
    base: str | None = None
    trait: str | None = None
    modifier: int = 0
    raw: bool = False


@frozen
class Faces:
    """Dice as read off the table: the faces, or only the result."""

    faces: tuple[int, ...] = ()
    again: tuple[int, ...] = ()
    result: int | None = None


@frozen
class Dilemme:
    who: int
    price: str  # text, hit, light or serious
    text: str = ""
    amount: int = 0


@stored("roll")
@frozen
class Roll(Request):
    kind: str
    approaches: tuple[Approach, ...]
    target: int | None = None
    favoured: int | None = None
    impact: int | None = None
    dilemme: Dilemme | None = None
    dice: tuple[Faces | None, ...] = ()  # empty when no `=` was typed; None for a `?`


@stored("effort")
@frozen
class Effort(ForOne):
    roll: int
    dice: tuple[Faces | None, ...] = ()


@stored("consequence")
@frozen
class Consequence(ForOne):
    text: str


@stored("narrate")
@frozen
class Narrate(ForOne):
    success: bool
    text: str


@stored("throw_dice")
@frozen
class ThrowDice(Request):
    sides: tuple[int, ...]  # negative for a die that is subtracted
    bonus: int
    dice: tuple[Faces | None, ...] = ()


@stored("hit")
@frozen
class Hit(ForSeveral):
    track: str
    amount: int
    cause: str


@stored("heal")
@frozen
class Heal(ForSeveral):
    track: str
    amount: int


@stored("wound")
@frozen
class Wound(ForSeveral):
    severity: str
    text: str


@stored("treat")
@frozen
class Treat(ForSeveral):
    text: str


@stored("cure")
@frozen
class Cure(ForSeveral):
    severity: str | None
    text: str


@stored("stabilise")
@frozen
class Stabilise(ForSeveral):
    pass


@stored("kill")
@frozen
class Kill(ForSeveral):
    pass


@stored("afflict")
@frozen
class Afflict(ForSeveral):
    name: str
    modifier: int
    minutes: int | None


@frozen
class Span:
    """A length of time, or the time until an hour of the day."""

    minutes: int
    until: bool = False


@stored("pass_time")
@frozen
class PassTime(Request):
    how: str
    span: Span
    sleepers: Who | None = None


@stored("consume")
@frozen
class Consume(ForSeveral):
    gauge: str
    amount: int


@stored("shift_morale")
@frozen
class ShiftMorale(ForSeveral):
    amount: int


@frozen
class Delivery:
    supply: str
    amount: int
    adds: bool


@stored("stock")
@frozen
class Stock(Request):
    deliveries: tuple[Delivery, ...]


@stored("set_routine")
@frozen
class SetRoutine(Request):
    activity: str
    hours: tuple[int, ...]


@stored("remind")
@frozen
class Remind(Request):
    span: Span
    text: str

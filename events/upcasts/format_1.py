"""The steps that read what format 1 stored, which was version 1 of every type.

Most steps take an old payload and return that of version 2, adding the fields that came later with
the values that the old rows implied. If a type was renamed or split, its step returns a list of
rows instead, each as (stored name, version, payload). Such a row has version 1, not 2, because its
name is that of a new type, whose versions start again: `create` 1 becomes `create_pc` 1.

A payload is a row's JSON, parsed. A request is a typed line as it was understood. The two tables
below file each step under the stored name and version that it reads.
"""

from events.codec import OldRow, Payload, Steps, Upcast
from events.upcasts.format_1_rulesets import GAUGES, ruleset


def _with_its_ruleset(old: Payload) -> Payload:
    """A campaign's start named its game. It now holds that game's whole ruleset."""
    played_by = ruleset(old["game"], old["settings"])
    return {"secret": old["secret"], "ruleset": played_by, "clock": old["clock"]}


def _timers_by_name(old: Payload) -> Payload:
    """A character's timers lay beside `who`. They now have a dict of their own, `elapsed`."""
    timers = []
    for one in old["timers"]:
        who = one.pop("who")
        timers.append({"who": who, "elapsed": one})
    return old | {"timers": timers}


def _one_point_a_meal(old: Payload) -> Payload:
    """A meal of the routine always gave one point, which is now a limit that it must state."""
    is_a_meal = old["hours"] and old["activity"] != "sleep"
    return old | {"limit": 1 if is_a_meal else None}


_ON_EVERY_ROLL = {"nature": None, "for_the_scene": False}  # as every condition then was

EVENTS: Steps = {
    ("campaign_started", 1): _with_its_ruleset,
    ("condition_began", 1): lambda old: old | _ON_EVERY_ROLL | {"last_round": None, "turn": ""},
    ("dice_thrown", 1): lambda old: old | {"kept": []},
    ("meal_taken", 1): lambda old: old | {"own": False},
    ("rolled", 1): lambda old: old | {"stakes": old["stakes"] | {"weapons": []}},
    ("routine_set", 1): _one_point_a_meal,
    ("time_passed", 1): _timers_by_name,
}


def _request(old: Payload) -> Payload:
    """An old request, with the fields that every request has gained since."""
    return {"entry": 0, "revealed": False, "caption": "", "rolled": []} | old


def _gaining(**implied: object) -> Upcast:
    """The step for a request that has also gained these fields of its own."""
    return lambda old: implied | _request(old)


def _with_who_threw(old: Payload) -> Payload:
    """A request held only faces that were thrown by hand. It now says so, as `by` the table."""
    dice = [side | {"by": "table"} if side else side for side in old["dice"]]
    return _request(old) | {"dice": dice}


def _with_no_day(old: Payload) -> Payload:
    """A span of time could not name the day on which it ends."""
    return _request(old) | {"span": old["span"] | {"day": None}}


def _as_pc_or_npc(old: Payload) -> list[OldRow]:
    """`create` has become two requests."""
    if not old.pop("player"):
        return [("create_npc", 1, _request(old))]
    del old["wave"]
    return [("create_pc", 1, _request(old))]


def _by_its_kind_of_field(old: Payload) -> list[OldRow]:
    """`set_field` has become two requests: one for hit points, and one for any other number."""
    if old["field"] in ("vigueur", "mental"):
        return [("set_level", 1, _request(old))]
    players_only = old["field"] in (*GAUGES, "xp", "effort")
    return [("set_number", 1, _request(old) | {"players_only": players_only})]


def _given_or_bought(old: Payload) -> list[OldRow]:
    """`learn` has become two requests: with a value it gives a trait, and with none it buys one."""
    if old["value"] is not None:
        return [("add_trait", 1, _request(old))]
    del old["value"]
    return [("buy_talent", 1, _request(old))]


# The requests that have gained only what every request has.
_OTHERWISE_ALIKE = (
    "change_lore",
    "change_rule",
    "cure",
    "dismiss",
    "end_session",
    "grant_xp",
    "group",
    "heal",
    "hit",
    "kill",
    "narrate",
    "note",
    "raise",
    "rename",
    "set_presence",
    "set_trait",
    "stabilise",
    "start_campaign",
    "start_scene",
    "start_session",
    "stock",
)

REQUESTS: Steps = {
    **{(name, 1): _request for name in _OTHERWISE_ALIKE},
    ("afflict", 1): _gaining(**_ON_EVERY_ROLL, rounds=None),
    ("consequence", 1): _gaining(debt=None),
    ("consume", 1): _gaining(thing=""),
    ("create", 1): _as_pc_or_npc,
    ("effort", 1): _with_who_threw,
    ("learn", 1): _given_or_bought,
    ("pass_time", 1): _with_no_day,
    ("remind", 1): _with_no_day,
    ("roll", 1): lambda old: _with_who_threw(old) | {"weapons": []},
    ("set_field", 1): _by_its_kind_of_field,
    ("set_routine", 1): lambda old: _one_point_a_meal(_request(old)),
    ("shift_morale", 1): lambda old: [("shift_gauge", 1, _request(old) | {"gauge": "morale"})],
    ("throw_dice", 1): lambda old: _with_who_threw(old) | {"kept": []},
    ("treat", 1): _gaining(using=""),
    ("wound", 1): _gaining(count=1),
}

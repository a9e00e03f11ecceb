"""What a tap on a card does to one value of a draft, and so to the others.

A draft is a command with values for some of its fields. A card is the screen's form for one, with a
button for each option of each field.

A value is a tuple of strings. A field's `control` is how it is drawn: "one" or "several" for
buttons of which that many may be chosen, and "faces" for dice. A `Voice` is a state of the
campaign, with the names and terms in which to word it.
"""

from collections.abc import Sequence

from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, field_named, fields
from tracker.language.drafts.kinds import Option
from tracker.voice import Voice


def once_tapped(voice: Voice, field: Field, value: Value, option: str) -> Value:
    """Return the field's new value, given its present `value` and the option that was tapped.

    An empty option is a tap on what the field suggests, which is added after what it holds.
    """
    if field.suggested and not option:
        return tuple(dict.fromkeys((*value, *field.suggested)))
    if field.kind.control == "several":
        return _toggled(voice, field, value, option)
    # A second tap on the same option empties a field that may be empty.
    may_be_emptied = field.need != "needed" and field.kind.control != "faces"
    if not option or (may_be_emptied and value == (option,)):
        return ()
    return (option,)


def _toggled(voice: Voice, field: Field, value: Value, option: str) -> Value:
    """Add an option to a field that takes several, or remove it if it is there already.

    An option that `stands_alone` can't go with any other. Options of the same `family` replace one
    another.
    """
    if option in value:
        return tuple(part for part in value if part != option)
    options = field.kind.options(voice)
    replaced = {each.value for each in options if each.stands_alone}
    if option in replaced:
        return (option,)
    replaced |= _family_of(option, options)
    kept = [part for part in value if part not in replaced]
    return (*kept, option)


def _family_of(tapped: str, options: Sequence[Option]) -> set[str]:
    """Return the values of all the options in the same family as that one, if it has any."""
    families = {each.value: each.family for each in options if each.family}
    return {value for value, family in families.items() if family == families.get(tapped)}


def changed(voice: Voice, draft: Draft, name: str, value: Value, keeps_defaults: bool) -> Draft:
    """Return the draft with that value in the field `name`, less what went with the former value.

    So when Bo attacks in place of Ana, her spear goes, and a trait that they both have stays.
    A later field may hold a default, such as the weapon that Ana last used. Unless
    `keeps_defaults`, that field is emptied, so that it gets Bo's default.
    """
    names = [field.name for field in fields(voice, draft)]
    later_names = names[names.index(name) + 1 :]
    after = draft.filled(name, value)
    for later in later_names:
        held = after.every(later)
        if not held:
            continue
        old_field = _field_if_emptied(voice, draft, later)
        new_field = _field_if_emptied(voice, after, later)
        if old_field is None or new_field is None:
            continue
        is_a_stale_default = held == old_field.default and held != new_field.default
        if is_a_stale_default and not keeps_defaults:
            after = after.without(later)
        elif value:  # if the changed field was merely emptied, the later fields keep their values
            kept = _still_on_offer(voice, held, old_field, new_field)
            if not kept:
                after = after.without(later)
            elif kept != held:
                after = after.filled(later, kept)
    return after


def _field_if_emptied(voice: Voice, draft: Draft, name: str) -> Field | None:
    """Return a field as it would be with no value, since some list their value as an option."""
    return field_named(voice, draft.without(name), name)


def _still_on_offer(voice: Voice, value: Value, old: Field, new: Field) -> Value:
    """Return the parts of a value that the field still offers, now that its options have changed.

    A part that was typed, and so was never among the old options, stays too.
    """
    if new.kind.control not in ("one", "several"):
        return value
    before = {option.value for option in old.kind.options(voice)}
    now = {option.value for option in new.kind.options(voice)}
    if before == now:
        return value
    kept = []
    for part in value:
        was_typed = bool(before) and part not in before
        if part in now or was_typed:
            kept.append(part)
    return tuple(kept)

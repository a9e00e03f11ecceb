"""Catchaluk's connaissances: points by domain, under one cap."""

from events.sheets import LoreChanged
from tracker.rules import requests as r
from tracker.rules.supplies import stock_name
from tracker.rules.turn import Turn


def change_lore(turn: Turn, request: r.ChangeLore) -> None:
    """A gain stops at the cap, if the sheet has one. A domain can't give more than it holds."""
    character = turn.character(request.who)
    domain = stock_name(turn, request.domain, list(character.lore))
    before = character.lore.get(domain)
    held, change = before or 0, request.amount
    if -change > held:
        turn.object("not_enough_lore", character, domain=domain, held=held)
    if change > 0 and "lore" in character.numbers:
        change = min(change, max(0, character.numbers["lore"] - sum(character.lore.values())))
    turn.emit(LoreChanged(character.id, domain, request.amount, before, max(0, held + change)))

"""A character's sheet as a page of its own, to be printed."""

from flask import Flask, abort

from events.ids import CharacterId, Id
from tracker.gm_screen.desks import Desks
from tracker.recap import handout
from tracker.voice import Voice, voiced


def add_to(app: Flask, desks: Desks) -> None:
    @app.get("/c/<key>/sheet/<int:who>")
    def printed_sheet(key: str, who: int) -> str:
        """It is for the player, so it has only what the players know."""
        with desks.at(key) as desk:
            known = desk.campaign.known
            character = known.characters.get(CharacterId(Id(who))) or abort(404)
            with voiced(known):
                return handout.page(Voice.of(known), character)

"""Recaps: a session told as a story, for the players or for the GM.

reading.py  replays the log, and turns each entry into a `Step` that holds its facts
teller.py   gathers steps into paragraphs, with scenes.py, fights.py and sentences.py
build.py    adds what summary.py, plotter.py and slider.py give, to make a `Recap` (model.py)
export.py   writes it in a format: formats.py, pages.py, discord.py, partylog.py, obsidian.py
"""

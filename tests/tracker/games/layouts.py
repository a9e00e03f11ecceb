"""One table, written as each program would write it. A row is its lowest, highest and text."""

import csv
import html
import io
import json
import re


def span(low, high, dash="-"):
    return str(low) if low == high else f"{low}{dash}{high}"


def sheet(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def with_a_die(sides, rows, delimiter=",", die="d{}", dash="-"):
    body = ([span(low, high, dash), text] for low, high, text in rows)
    return "sky.csv", sheet([[die.format(sides), "Sky"], *body], delimiter)


def with_no_heading(sides, rows):
    return "sky.csv", sheet([span(low, high), text] for low, high, text in rows)


def with_the_die_last(sides, rows):
    body = ([text, span(low, high)] for low, high, text in rows)
    return "sky.csv", sheet([["Sky", f"d{sides}"], *body])


def with_ends(sides, rows):
    return "sky.csv", sheet([["Min", "Max", "Sky"], *rows])


def with_weights(sides, rows):
    body = ([text, high - low + 1] for low, high, text in rows)
    return "sky.csv", sheet([["Sky", "Weight"], *body])


def as_a_list(sides, rows):
    body = ([text] for low, high, text in rows for _total in range(low, high + 1))
    return "sky.csv", sheet([[f"d{sides}"], *body])


def pasted(sides, rows):
    body = (f"{span(low, high, '–')}. {text}" for low, high, text in rows)
    return "sky.txt", "\n".join([f"d{sides} Sky", *body])


def markdown(sides, rows, die="d{}"):
    escaped = ((span(low, high), re.sub(r"([|*_<&\\])", r"\\\1", text)) for low, high, text in rows)
    body = (f"| {ends} | {text} |" for ends, text in escaped)
    return "a.md", "\n".join(["# Sky", f"| {die.format(sides)} | What |", "|:-:|---|", *body])


def foundry(sides, rows, key="text"):
    results = [
        {"range": [low, high], key: f"<p>{html.escape(text)}</p>"} for low, high, text in rows
    ]
    return "a.json", json.dumps({"name": "Sky", "formula": f"1d{sides}", "results": results})


LAYOUTS = {
    "commas": with_a_die,
    "French spreadsheet": lambda *table: with_a_die(*table, ";", "Dé (1d{})", " à "),
    "tabs": lambda *table: with_a_die(*table, "\t", "Roll (d{})", "–"),
    "bars": lambda *table: with_a_die(*table, "|"),
    "no heading": with_no_heading,
    "die last": with_the_die_last,
    "min and max": with_ends,
    "weights": with_weights,
    "list": as_a_list,
    "pasted": pasted,
    "Markdown": markdown,
    "Dice Roller": lambda *table: markdown(*table, "`dice: 1d{}`"),
    "Foundry 12": foundry,
    "Foundry 13": lambda *table: foundry(*table, "description"),
}

"""Drafts. A draft is a line in the making: a command and its fields, some of them still empty.

A tap or a reply fills a field, and the line is then written from the fields. So whatever the GM
does is a line that they could have typed (law 12, in docs/architecture.md).

draft.py         what a draft is
fields.py        how a command declares its fields, and how a stored request opens as a draft
kinds.py         the kinds of field: how each is read, written, completed and drawn
before_words.py  more kinds, for the names and the count that other words follow
writing.py       from a draft to its line, and to its command's usage
reading.py       from a line that stops short, or from a reply, to a draft
changing.py      what a tap does to one value, and so to the others
order.py         the names of a line for several, in the order in which it gave them
"""

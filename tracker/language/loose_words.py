"""The words of a line that was not understood, taken one by one: which matter, and which are known.

In `Tom takes 4 damage`, `takes` does not matter, `Tom` and `4` are known, and `damage` is unknown.

`bare` puts a text in lower case, without accents. `LITTLE` is the articles and prepositions. The
`Reader` is only used for what the campaign knows: its names, things and keywords.
"""

import re

from replay.spelling import bare
from tracker.language import hints
from tracker.language.one_name import LITTLE
from tracker.language.reader import Reader

# Words that a line can lose and still say the same. No negation is among them.
_FILLERS = """
    i me we us he she it its they them his her their this that an some is are was be has have had
    do does did get gets take takes make makes what whats which whose how please let lets now then
    much many combien new start starts begin add create and up
    je moi nous il elle ils elles se s c qu ce ca cet cette son sa ses leur leurs est sont est-il
    ont etait fait faire font prend prennent que quel quelle comment puis alors nouveau nouvelle
    nouvel debut commence ajoute ajouter cree creer et en
"""
FILLERS = LITTLE | frozenset(_FILLERS.split())

_WORD = re.compile(
    r"""["“«][^"“”«»]*["”»]"""  # anything in quotes
    r"|(?i:qu|[cdjlns])['’](?=\w)"  # the l' of the French l'ours
    r"|[^\s,]+"
)
_ENDING = re.compile(r"['’]s$|['’]$|[.!?]+$")


def split_words(line: str) -> list[str]:
    """Split a line into words. Quoted words stay together, and `l'ours` is `l'` and `ours`."""
    return _WORD.findall(line)


def join_words(words: list[str]) -> str:
    """Put words from `split_words` back together."""
    return " ".join(words).replace("' ", "'")


def plain(word: str) -> str:
    """Strip a possessive or a final stop: `Mara's` gives `Mara`, and `dead!` gives `dead`."""
    return _ENDING.sub("", word)


def matters(word: str) -> bool:
    """Would the line say something else without this word? Not if it is a filler or a mere sign."""
    return any(character.isalnum() for character in word) and bare(plain(word)) not in FILLERS


def unknown_words(reader: Reader, words: list[str]) -> list[str]:
    """Return the words that matter, and are no number, keyword, thing or name in this campaign."""
    return [word for word in words if matters(word) and not _is_known(reader, word)]


def _is_known(reader: Reader, word: str) -> bool:
    word = bare(plain(word))
    is_a_number = any(character.isdigit() for character in word)
    is_a_name = reader.roster.knows(word) or is_a_thing(reader, word)
    return is_a_number or is_a_name or word in reader.vocabulary.any_keyword


def is_a_thing(reader: Reader, word: str) -> bool:
    """Does the word name an item or a supply of this campaign, such as `rope` or `rations`?"""
    things = list(reader.state.things)
    for gauge in reader.state.ruleset.gauges:
        if gauge.supply:
            things += gauge.supply.values()  # its name in each language
    return hints.is_one_of(word, [bare(thing) for thing in things])

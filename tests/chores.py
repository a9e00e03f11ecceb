"""`python -m tests.chores` does the paperwork of a change, and says what is left to do by hand."""

from tests import catalogue, manual, stored
from tests.support import ROOT

if __name__ == "__main__":
    to_do = [f"Translate, in {catalogue.PO.relative_to(ROOT)}: {m}" for m in catalogue.update()]
    manual.update()
    for path in stored.store_what_is_new():
        print(f"Stored {path.relative_to(ROOT)}")
    to_do += [
        f"Give tests/laws/forms.py a line that makes the {family} {name}"
        for family, name, _version in sorted(stored.unstored())
    ]
    print("\n".join([*to_do, "Then run this again."]) if to_do else "Nothing is left to do.")
    raise SystemExit(bool(to_do))

"""Whether a product's own text says that it has something, or that it is free of it."""

import re

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import Product
from bot.language.texts import prose_of, stems_of

_CLAUSE_END = re.compile(r"[.!?;\n]|\b(?:but|with|contains?)\b", re.IGNORECASE)
_DENYING = {"no", "not", "non", "without", "zero"}
_FREED = re.compile(r"\bfree (?:from|of)\b")


def claims(catalogue: Catalogue, product: Product, phrase: str) -> bool | None:
    """False for "nut free", "free from nuts" and "no nuts", and None if the text is silent."""
    wanted, found = stems_of(phrase), None
    for clause in _CLAUSE_END.split(f"{product.name}\n{prose_of(catalogue, product)}"):
        stems = stems_of(clause)
        if not wanted or not set(wanted) <= set(stems):
            continue
        at = stems.index(wanted[-1])
        before = " ".join(stems[:at])
        if not (_DENYING.intersection(stems[:at]) or "free" in stems[at + 1 : at + 2] or _FREED.search(before)):
            return True
        found = False
    return found

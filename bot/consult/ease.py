"""How readily people can answer a question on an attribute, where 0 is never and 1 is easily."""

import re

import numpy as np

from bot.catalog.catalogue import Catalogue
from bot.catalog.column import Column, Positions, Scores
from bot.catalog.model import Attribute, Kind, Role
from bot.consult.facets.base import surprise

_EASE = {
    Role.CATEGORY: 1.0,
    Role.SUBCATEGORY: 1.05,
    Role.SIZE: 1.05,
    Role.PRICE: 1.0,
    Role.BRAND: 0.95,
    Role.COLOUR: 0.85,
    Role.DESIGN: 0.85,
    Role.FEATURE: 0.85,
    Role.SPECIFICATION: 0.85,
    Role.WEIGHT: 0.8,
    Role.NOVELTY: 0.6,
    Role.WARRANTY: 0.6,
    Role.DELIVERY: 0.6,
    Role.RUNNING_COST: 0.5,
    Role.RATING: 0.4,
    Role.DIMENSION: 0.4,
    Role.DISCOUNT: 0.3,
    # Nobody wants a product with 200 to 500 reviews.
    Role.POPULARITY: 0.0,
    None: 0.75,
}
# These say what the thing is, so a clerk asks them early although their few options tell little.
_DEFINING = re.compile(r"type|kind|form_factor|(wire|cord)less|connect(ion|ivity)(_type)?")
_EASE_OF_DEFINING = 2.2
_EASE_OF_DEFINING_FLAG = 3.6
# People have a feel for the weight of what they carry about.
_CARRIED = {"kg": (0.5, 4.0), "g": (500.0, 4000.0), "lb": (1.0, 9.0)}
# Few shoppers know what figure they want in these units.
_JARGON = {"ghz", "mhz", "khz", "nit", "nits", "dpi", "ppi", "db", "ohm", "ω", "ms", "w", "v", "rpm", "lm"}
_PART_NUMBER = re.compile(r"\d{3}|_")
_LONGEST_OPTION = 32


def is_dimension(attribute: Attribute) -> bool:
    return attribute.role is Role.DIMENSION or (attribute.unit == "mm" and attribute.role is not Role.SIZE)


def is_defining(attribute: Attribute) -> bool:
    return bool(_DEFINING.fullmatch(attribute.key))


def ease_of(catalogue: Catalogue, column: Column, offers: Positions) -> float:
    """Judged on these offers, which are all those of some products."""
    attribute, codes = column.attribute, column.codes.take(offers)
    ease = _EASE[Role.DIMENSION if is_dimension(attribute) else attribute.role]
    if is_defining(attribute):
        ease = _EASE_OF_DEFINING_FLAG if attribute.kind is Kind.FLAG else _EASE_OF_DEFINING
    if attribute.role is Role.WEIGHT and column.is_number:
        lightest, heaviest = _CARRIED.get(attribute.unit or "", (0.0, np.inf))
        if not lightest <= np.nanmedian(column.numbers.take(codes)) <= heaviest:
            ease = _EASE[Role.DIMENSION]
    if (attribute.unit or "").lower() in _JARGON or attribute.key.rpartition("_")[2] in _JARGON:
        ease *= 0.7
    if attribute.kind in (Kind.CHOICE, Kind.LIST) and attribute.role not in (Role.BRAND, Role.SUBCATEGORY):
        ease *= _plainness(column, np.bincount(codes), len(np.unique(catalogue.product_of.take(offers))))
    if attribute.question:
        # The owner has worded a question for it, and so means it to be asked.
        ease = max(ease, 1.0)
    return ease * _between_products(codes.astype(np.intp), catalogue.product_of.take(offers))


def _plainness(column: Column, counts: Positions, products: int) -> float:
    """Less for part numbers and long phrases, and 0 where nearly each product has a value of its own."""
    present = np.flatnonzero(counts[1:]) + 1
    if column.attribute.kind is Kind.CHOICE and len(present) > max(12, 0.6 * products):
        return 0.0
    hard = 0.0
    for code in present:
        value = column.values[code]
        texts = value if isinstance(value, tuple) else (str(value),)
        odd = sum(len(text) > _LONGEST_OPTION or bool(_PART_NUMBER.search(text)) for text in texts)
        hard += counts[code] * odd / max(1, len(texts))
    return 1 - 0.3 * hard / counts[present].sum()


def _between_products(codes: Positions, products: Positions) -> float:
    """I(value; product) / H(value): a size that every product comes in tells no two of them apart."""

    def entropy(labels: Positions) -> float:
        shares: Scores = np.unique(labels, return_counts=True)[1] / len(labels)
        return float(surprise(shares).sum())

    within = entropy(products * (codes.max() + 1) + codes) - entropy(products)
    return 1 - within / max(entropy(codes), 1e-9)

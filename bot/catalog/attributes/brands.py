"""Takes the brand from the start of a product's name, where the names show that they start with one."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from bot.catalog.attributes.spelling import folded_kind, spellings
from bot.catalog.model import Attribute, Kind, Role
from bot.catalog.words import word_counts

BRAND = Attribute("brand", "Brand", Kind.CHOICE, role=Role.BRAND)

_MODEL_CODE = re.compile(r"\s(?:[A-Za-z]+-?\d|\d+-?[A-Z]\w*\d|\d{3}[A-Z]\b)")
# "Apple iPhone 15", but neither "Chair 12", nor a vintage, nor "Heather Honey 227g".
_NUMBERED_RANGE = re.compile(
    r"\S+ \S+ (?!(?:19|20)\d\d\b|[\d.,]+(?-i:[gmlL])\b|[\d.,]+ ?(?:[cm]m|kg|[cm]l|oz|lbs?|pack)\b)"
    r"\d{1,4}[a-z]?\b(?! ?[gmlx]\b)",
    re.IGNORECASE,
)
_NEVER_BRANDS = re.compile(
    r"the|an?|new|set|pack|(wo)?m[ae]n'?s?|kids?'?s?|mini|small|medium|large|big|black|white|red|blue|green"
    r"|gr[ae]y|oak|pine|steel|leather|cotton|wool|wooden|organic|classic|basic|budget|premium|wireless|wired"
    r"|portable|smart|usb|hdmi|led|tv|generic|refurbished|used|product|item|model|[\d\W].*|\w"
)
# The dictionary has Sony and Nokia too, but counts them less often than this.
_COMMON = 400
_JOINERS = ("&", "and", "de", "of", "+")
_COMPANY_WORDS = ("acoustics", "audio", "basics", "electronics", "labs", "technologies", "brothers", "bros")
# No rule can tell these from Sony and Sonya.
_SHORT_FOR = {
    "moto": "motorola",
    "mi": "xiaomi",
    "vw": "volkswagen",
    "wd": "western digital",
    "chevy": "chevrolet",
}
_RANGE_WORDS = ("model", "series", "gaming", "phone", "wireless")


def brands_in(names: Sequence[str], in_use: Collection[str], other_values: Iterable[str]) -> dict[str, str]:
    """The brand for each name that shows one. A category's or another attribute's value is no brand."""
    by_lead = defaultdict(list)
    names = sorted(names)
    for name in names:
        by_lead[_lead(name)].append(name)
    familiar = defaultdict(list)
    for brand in sorted(in_use, key=len):
        familiar[_lead(brand)].append(brand)
    leads = _brand_leads(names, by_lead, set(map(folded_kind, other_values)))
    found: dict[str, str] = {}
    for lead, led in by_lead.items():
        if lead in leads:
            width = len(" ".join(led[0].split(" ")[: _brand_length(led)]))
            found |= {name: name[:width] for name in led if name[width : width + 1] in ("", " ")}
        for brand in familiar.get(lead, ()):
            found |= {name: brand for name in led if f"{name} ".lower().startswith(f"{brand} ".lower())}
    spelt = spellings(Counter(found.values()), Role.BRAND, in_use)
    brands = {brand.lower(): brand for brand in (*spelt.values(), *in_use)}
    spelt = {text: brands.get(_SHORT_FOR.get(brand.lower(), ""), brand) for text, brand in spelt.items()}
    return {name: spelt[brand] for name, brand in found.items()}


def _lead(name: str) -> str:
    return name.partition(" ")[0].lower()


def _brand_leads(names: list[str], leads: Iterable[str], other_values: Collection[str]) -> set[str]:
    """All the first words that may be brands, or none: "Oak table" and "Dune" have no brand."""
    examples = names[:: len(names) // 2000 + 1]
    first = Counter(map(_lead, examples))
    later = Counter(word for name in examples for word in name.lower().split()[1:])

    def is_possible(lead: str) -> bool:
        return not (
            later[lead] > first[lead] / 2 or _NEVER_BRANDS.fullmatch(lead) or folded_kind(lead) in other_values
        )

    possible = list(filter(is_possible, first))

    def share(fitting: Iterable[str]) -> float:
        return sum(map(first.__getitem__, fitting)) / len(examples)

    def are_invented() -> bool:
        return share(lead for lead in possible if not _is_english(lead)) >= 0.3

    if share(possible) < 0.7 or (len(possible) == 1 and not are_invented()):
        return set()
    are_models = sum(bool(_MODEL_CODE.search(name) or _NUMBERED_RANGE.match(name)) for name in examples)
    are_repeated = share(lead for lead in possible if first[lead] > 1) >= 0.7
    if are_models >= 0.3 * len(examples) or (are_repeated and are_invented()):
        return set(filter(is_possible, leads))
    return set()


def _brand_length(names: list[str]) -> int:
    """In words: two for "Turtle Beach", but one for "Google Pixel 8" and "Samsung Galaxy S24"."""
    words = [name.lower().split() for name in names[:: len(names) // 200 + 1]]
    if any(len(each) < 3 for each in words) or len({each[1] for each in words}) > 1:
        return 1
    first, second = words[0][:2]
    if second in _JOINERS or second in _COMPANY_WORDS:
        return 3 if second in _JOINERS else 2
    thirds = {each[2] for each in words}
    is_range = (
        second in _RANGE_WORDS
        or sum(bool(re.fullmatch(r"[a-z]?\d\d?[a-z]*", word)) for word in thirds) > len(thirds) / 2
    )
    is_varied = len(thirds) > (1 if _is_english(second) else 2)
    return 2 if is_varied and second.isalpha() and not is_range and word_counts().get(first, 0) > _COMMON else 1


def _is_english(word: str) -> bool:
    return all(part in word_counts() for part in word.split("-") if len(part) > 1)

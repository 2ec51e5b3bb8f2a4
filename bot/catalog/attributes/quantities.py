"""Numbers with units, alone in a cell or among other words."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from bot.catalog.attributes.hardware import pixel_count
from bot.catalog.attributes.naming import Heading
from bot.catalog.attributes.vocabulary import AGE, RESOLUTION
from bot.catalog.model import Role
from bot.catalog.units import SPELLINGS, convert, dimension_of, unit_named

FIGURE = r"\d+(?:[.,]\d+)*"
_UNIT = "|".join(map(re.escape, sorted(SPELLINGS, key=len, reverse=True)))
# Not the "5G" of a network, the "2 in" of "2 in 1" or the "940M" of a model.
_MEASURE = re.compile(
    rf"(?<![\w.,-])(?!(?-i:[2-6]G|\d+M)\b|\d[ -]?in[ -]?1\b)(?:(?P<times>\d\d?) ?[x×] ?)?"
    rf"(?P<figures>{FIGURE}(?: ?\+ ?{FIGURE})*)[ -]*(?P<unit>{_UNIT})(?: ?[x×*] ?(?P<again>\d)\b)?(?!\w)",
    re.IGNORECASE,
)
_ALONE = re.compile(
    r"(?!(?-i:[2-6]G)$)(?:(?:up to|approx\.?|about|around|ca\.|max\.?|~) ?)?"
    rf"(?P<figure>-?(?:\d{{1,3}}(?:[\s'’]\d{{3}})+|{FIGURE}|\.\d+))"
    rf"(?:[ -]*(?P<unit>{_UNIT})\.?(?: off| abv| vol\.?)?(?: ?\([^()]*\))?"
    r"| ?(?:★|stars?|(?:/|out of) ?(?:5|10|100)(?: stars)?)"
    r"|(?:[ -]|(?=ct$))(?P<noun>ct|(?:place )?[^\W\d_]{3,12}))?",
    re.IGNORECASE,
)
# "1.7 oz / 50 ml" says one thing twice.
_IMPERIAL = r"[\d.]+ ?(?:(?:fl\.? ?)?oz|lbs?)\.?"
_RESTATED = re.compile(rf"^{_IMPERIAL} ?/ ?(?=[\d.]+ ?(?:k?g|m?l)$)|(?<=[gl]) ?/ ?{_IMPERIAL}$", re.IGNORECASE)
_MULTIPACK = re.compile(r"^(\d\d?) ?[x×] ?(\d+)(?= ?(?:k?g|[mc]?l)$)", re.IGNORECASE)
# "5 lb 8 oz", "1 h 30 min".
_COMPOUND = re.compile(r"(\d+) ?([a-z]+) (\d+) ?([a-z]+)", re.IGNORECASE)
_FEET_AND_INCHES = re.compile(r"^(\d)['’′] ?(\d\d?) ?[\"”″]?$")
_FRACTION = re.compile(
    r"(?<![\w./])(?:(?P<whole>\d+)(?:[ -]|(?=[¼-¾⅛-⅞])))?(?P<part>\d\d?/(?:[2348]|16|32|64)|[¼-¾⅛-⅞])"
    rf"(?=[ -]?(?P<unit>{_UNIT})(?!\w)|$)",
    re.IGNORECASE,
)
_SOON = {"same day": "0 days", "next day": "1 day", "overnight": "1 day"}
_AND_OLDER = re.compile(r"(?<=\d) ?(?:-|–|to) ?\d+(?= ?[a-z]*$)| ?(?:\+|(?:and|&) (?:up|over))", re.IGNORECASE)
_SPAN = re.compile(r"^\d+ ?(?:-|–|to) ?(?=\d)")
_DATE = re.compile(r"((?:19|20)\d\d)[-/.]\d\d?\b.*|.*[ /.]((?:19|20)\d\d)")
_LONGEST = 40


class Quantity(NamedTuple):
    # As written, since the decimal mark is decided for a whole column.
    figure: str
    unit: str | None


class Measure(NamedTuple):
    """One amount in a text. "50+8 MP" has two figures, and so has "2 x 10 W"."""

    figures: list[str]
    unit: str
    start: int
    end: int


def quantity_in(cell: str) -> Quantity | None:
    """The number that is all of the cell. A plain noun after it, as in "4 seats", serves as its unit."""
    match = _ALONE.fullmatch(cell) if len(cell) <= _LONGEST else None
    if match is None:
        return None
    figure, unit, noun = match.group("figure", "unit", "noun")
    return Quantity(figure, _symbol(unit) if unit else noun and _plural(noun.lower()))


def _plural(noun: str) -> str:
    return noun if noun == "ct" else f"{noun.removesuffix('s')}s"


def quantity_under(heading: Heading, cell: str | tuple[str, ...]) -> Quantity | None:
    """`quantity_in`, helped by the header: a release date is its year, and delivery in 3-5 days takes 5."""
    if isinstance(cell, tuple) or (heading.concept is RESOLUTION and pixel_count(cell)):
        return None
    if heading.role is Role.DELIVERY:
        cell = _SOON.get(cell.lower().replace("-", " ")) or _SPAN.sub("", cell)
    elif heading.concept is AGE:
        cell = _AND_OLDER.sub("", cell)
    elif heading.role is Role.NOVELTY and (date := _DATE.fullmatch(cell)):
        cell = date[1] or date[2]
    elif heading.role is Role.NOVELTY and len(cell) == 5 and cell.isdecimal():
        # A spreadsheet counts a date in days from 1900.
        cell = str(1900 + int((int(cell) - 1.5) / 365.25))
    found = quantity_in(cell) or quantity_in(_plainer(heading, cell))
    # "4 doors" under Doors needs no unit.
    if found and found.unit and not _symbol(found.unit) and found.unit[:4] in heading.words:
        return Quantity(found.figure, None)
    return found


def _plainer(heading: Heading, cell: str) -> str:
    """ "6 x 25 g" is 150 g, "SPF 30" under SPF is 30, and so is a zoom of "30x"."""
    if len(cell) > _LONGEST:
        return cell
    cell = _FEET_AND_INCHES.sub(r"\1 ft \2 in", with_decimals(cell, heading.unit))
    cell = _MULTIPACK.sub(lambda pack: str(int(pack[1]) * int(pack[2])), _RESTATED.sub("", cell))
    if (both := _COMPOUND.fullmatch(cell)) and (size := convert(1, unit_named(both[4]), unit_named(both[2]))):
        return f"{int(both[1]) + int(both[3]) * size:.2f} {both[2]}" if size < 1 else cell
    if "camera" in heading.words and heading.unit:
        return cell.partition("+")[0].strip()
    if heading.role is Role.SPECIFICATION:
        return cell.removeprefix(f"{heading.label} ").removesuffix("x")
    return cell


def with_decimals(text: str, unit: str | None = None) -> str:
    """ "1 1/2 in" is 1.5 in, but "4/64 GB" is two amounts. `unit` is the header's."""

    def decimal(found: re.Match[str]) -> str:
        part = Fraction(normalize("NFKC", found["part"]).replace("\N{FRACTION SLASH}", "/"))
        measured = dimension_of(_symbol(found["unit"]) if found["unit"] else unit)
        is_fraction = part < 1 and measured in ("length", "weight", "volume", "power")
        # With three places, it could be taken for thousands.
        return f"{int(found['whole'] or 0) + float(part):.4f}" if is_fraction else found[0]

    return _FRACTION.sub(decimal, text)


def measures_in(text: str) -> list[Measure]:
    return [
        Measure(
            re.findall(FIGURE, match["figures"]) * int(match["times"] or match["again"] or 1),
            unit,
            *match.span(),
        )
        for match in _MEASURE.finditer(text)
        if (unit := _symbol(match["unit"]))
    ]


_symbol = lru_cache(maxsize=1024)(unit_named)

"""What shops commonly call things. Patterns are matched against a header's words, in lower case."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.catalog.model import Kind, Role


class Concept(NamedTuple):
    """One fact under several names. A shop keeps it under one key."""

    label: str
    # What it measures, if it is a number with a unit.
    dimension: str | None = None
    # The unit that goes without saying, for numbers from here to there.
    unsaid: tuple[str, float, float] | None = None


BRAND = Concept("Brand")
RATING = Concept("Rating")
RATINGS = Concept("Number of ratings")
REVIEWS = Concept("Number of reviews")
SCREEN_SIZE = Concept("Screen size", "length", ("in", 1, 75))
REFRESH_RATE = Concept("Refresh rate", "frequency", ("Hz", 24, 1000))
RESOLUTION = Concept("Resolution")
PROCESSOR = Concept("Processor")
PROCESSOR_SPEED = Concept("Processor speed", "frequency", ("GHz", 0.5, 7))
CORES = Concept("Processor cores")
GRAPHICS = Concept("Graphics")
SYSTEM = Concept("Operating system")
BATTERY = Concept("Battery", "charge", ("mAh", 800, 30_000))
BATTERY_LIFE = Concept("Battery life", "time")
CHARGING = Concept("Charging power", "power")
COLOUR = Concept("Colour")
TAGS = Concept("Tags")
AGE = Concept("Minimum age", "time", ("yr", 0, 21))

_NAMES = {
    BRAND: "brand name, brands, manufacturer, mfr, mfg, maker, make, vendor, company, "
    "marke, hersteller, marque, marca",
    RATING: "stars, product rating, star rating, user rating, customer rating, average rating, "
    "avg rating, review score",
    RATINGS: "rating count, ratings count, no of ratings, num ratings, total ratings, votes",
    REVIEWS: "review count, reviews count, no of reviews, num reviews, total reviews",
    SCREEN_SIZE: "display size, screen diagonal, diagonal",
    REFRESH_RATE: "",
    RESOLUTION: "screen resolution, display resolution",
    PROCESSOR: "cpu, chip, soc, processor name",
    PROCESSOR_SPEED: "cpu speed, clock speed",
    CORES: "cores, cpu cores, core count, number of cores",
    GRAPHICS: "gpu, graphics card, video card",
    SYSTEM: "os, op sys, opsys",
    BATTERY: "battery capacity",
    BATTERY_LIFE: "playtime, battery runtime",
    CHARGING: "fast charging, charging",
    COLOUR: "color, colours, colors, farbe, couleur",
    TAGS: "tag, keywords, labels",
    AGE: "min age, ages, age range, recommended age, suitable age, age from",
    Concept("Response time", "time", ("ms", 0.01, 30)): "",
    Concept("Release year"): "release date, released, launch date, launch year",
    Concept("Publication year"): "publication date, published date",
    Concept("RAM", "data", ("GB", 1, 128)): "ram size, system memory",
    Concept("Storage", "data", ("GB", 8, 4096)): "rom, internal storage, internal memory, storage capacity",
    Concept("Rear camera", "pixels", ("MP", 1, 200)): "rear cameras, main camera, back camera, primary camera",
    Concept("Front camera", "pixels", ("MP", 1, 200)): "front cameras, selfie camera",
    Concept("Sound output", "power"): "speaker output, audio output",
    Concept("HDMI ports"): "hdmi port",
    Concept("USB ports"): "usb port",
    Concept("Warranty", "time"): "guarantee, warranty period",
    Concept("Weight", "weight"): "item weight, product weight, gewicht, poids, peso",
    Concept("Display type"): "screen type, panel type, panel, display technology",
    Concept("Touchscreen"): "touch screen",
    Concept("Wi-Fi"): "wi fi, wifi",
}
CONCEPTS = {
    name: concept
    for concept, names in _NAMES.items()
    for name in (concept.label.lower(), *names.split(", "))
    if name
}

ACRONYMS = {
    word.lower(): word
    for word in re.findall(
        r"\S+",
        "ABV AMOLED ANC CPU DPI DVD EAN GPS GPU GTIN HD HDD HDMI HDR ID IP IPS ISBN ISO LCD LED LTE MPN NFC "
        "OLED OS PC PCs QD QLED QNED RAM RGB SIM SKU SPF SSD TFT TV TVs UHD UPC URL USB UV VESA VIN "
        "4G 5G 4K 8K iPhone",
    )
}


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})s?\b")


# The shop's own business, which no shopper may be told.
PRIVATE = re.compile(
    r"^(trade|buy|landed)$|^(unit |item |our |landed )?costs?( price| per item| of goods.*)?$"
    r"|^(note|remark)s?$|^(bin|responsible)$|^(default vendor|stock alert|new quantity)\b"
    r"|\b(unit|average|avg|last) cost\b"
    r"|\b(cogs|wholesale|margin|markup|profit|supplier|commission|warehouse|reorder|(bin|shelf) location"
    r"|(cost|purchase|buy|buying|trade|dealer) (price|cost)|einkaufspreis|ek"
    r"|purchases? (description|unit|tax)|(purchases?|sales|income|expense|asset) account|tax rate|prix ht"
    r"|(forecasted|pending|committed|incoming) (quantity|qty)"
    r"|bought|paid|exc?l? (vat|tax)|(user|reviewer|customer) (id|name)|review (id|title|content|text)"
    r"|(internal|private|staff|admin) (note|comment|remark)s?)\b"
)
BOOKKEEPING = re.compile(
    r"^(unnamed \d+|index|idx|row( number)?|(s|sl|sr) ?no|no|position|sort order)$|^(seo|meta|tax|vat)\b"
    r"|\b(created|updated|modified|scraped|crawled|timestamp)\b"
)
IDENTIFIER = re.compile(
    r"\b(p?id|sku|ean|upc|gtin|isbn|asin|mpn|vin|barcode|code|ref|reference|slug|handle"
    r"|(part|serial|item|model) (number|no))( ?1[034])?$|^model( name)?$"
)
PROSE = _any_word(
    "url|link|image|photo|description|summary|comment|ingredient|instruction|subtitle|price|frequency response"
)
# The only amounts of money, beside the price, that are known to be the shopper's business.
CHARGES = _any_word("shipping|delivery|postage|deposit|fee|running|energy|per|monthly|annual|saving|discount")
# These change while the product stays the same, so they are no part of its identity.
VOLATILE = _any_word(
    "rating|star|review|vote|score|rank|sold|sale|view|like|popularity|bestseller|discount|off|offer|saving"
    "|deal|promo|promotion|price|stock|availability|delivery|shipping|dispatch|lead time|featured|new|badge"
    "|tag|url|link|image|photo|best before|expiry"
)
SCREEN = _any_word("screen|display|resolution|picture|panel")
# Headers that say nothing about the facts under them.
ASSORTED = _any_word(
    "feature|highlight|spec|specification|detail|attribute|info|extra|design|connectivity|quantity"
)
# Headers that name an amount, whatever its unit.
AMOUNT = _any_word("capacity|volume|power|size|length|width|height|depth|memory|speed|output|time|life|camera")
# A comma or a figure in one of these is part of a name.
PROPER_NAME = _any_word("author|artist|designer|publisher|producer|winery|director|series|collection|version")
UNASKED = _any_word(
    "version|model|dimension|recommend|sale|option|featured|(shipping|package) weight|mpn|best before|expiry"
)

_ROLES = (
    (Role.SUBCATEGORY, r"^subcategory"),
    (Role.BRAND, r"^(brand|producer|winery|designer|author|artist)$"),
    (Role.DISCOUNT, r"\bdiscount\b"),
    (Role.RUNNING_COST, r"\b(energy|consumption|running cost)\b"),
    (Role.POPULARITY, r"\b(number of (rating|review)s|sold|sales|popularity|views|likes)\b"),
    (Role.RATING, r"^((expert|critic|editor|overall|spec) )?(rating|score|points)$"),
    (Role.WARRANTY, r"\b(warranty|guarantee)\b"),
    (Role.DELIVERY, r"\b(delivery|dispatch|lead time|ships in|shipping (time|days))\b(?! (cost|fee|charge))"),
    (
        Role.NOVELTY,
        r"^(model )?year$|\b(released?|launch(ed)?|published|publication)\b|^(is )?new( arrival)?$",
    ),
    (Role.COLOUR, r"\b(colour|color|shade)s?( finish| name| family| available)?$"),
    (Role.DESIGN, r"\b(material|fabric|finish|style|pattern|design|shape|upholstery)s?\b"),
    (Role.SIZE, r"\bsizes?( available| uk| us| eu)?$"),
    (Role.WEIGHT, r"^(net )?weight( (inc|incl|with|without) .*)?$"),
    (Role.DIMENSION, r"\b(width|height|depth|length|thickness|diameter|dimensions?)\b"),
    (Role.FEATURE, r"\b(features?|apps|connectivity|extras|tags)\b"),
)
_ONLY_NUMBERS = (Role.RATING, Role.POPULARITY, Role.DISCOUNT, Role.WEIGHT)


@lru_cache(maxsize=4096)
def role_of(words: str, kind: Kind | None = None) -> Role:
    for role, pattern in _ROLES:
        if re.search(pattern, words) and (role not in _ONLY_NUMBERS or kind in (None, Kind.NUMBER)):
            return role
    return Role.FEATURE if kind is Kind.FLAG else Role.SPECIFICATION

"""Reads the facts in one part of a cell: "Weight: 5 kg", "2 HDMI ports", "6.7″ 120Hz AMOLED Display"."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from bot.catalog.attributes import hardware
from bot.catalog.attributes import vocabulary as known
from bot.catalog.attributes.naming import Heading, header_words, heading_of
from bot.catalog.attributes.quantities import FIGURE, Measure, measures_in, quantity_in, with_decimals
from bot.catalog.model import Role
from bot.catalog.units import convert, dimension_of

# Text by the header that it would have had in a column of its own.
Facts = dict[str, str]

LABELLED = re.compile(r"([^\W\d_][\w /&().-]{1,30}?) ?[:=](?!//) ?(.+)")
_COUNTED = re.compile(rf"({FIGURE})([KLM]?) (?:[x×] )?([^\W\d_]{{2,}}(?:[ -][^\W\d_]+){{0,2}})")
_MULTIPLES = {"K": 1e3, "L": 1e5, "M": 1e6}
_SIDE = rf"({FIGURE}|N/A) ?(?:[cm]m|in|\")?"
_DIMENSIONS = re.compile(rf"{_SIDE} ?[x×*] ?{_SIDE}(?: ?[x×*] ?{_SIDE})? ?(mm|cm|m|in|inch|inches|\"|ft)", re.I)
_SIDE_ORDER = re.compile(r"\b([lwhd]) ?[x×] ?([lwhd])(?: ?[x×] ?([lwhd]))?\b")
_SIDE_NAMES = {"l": "Length", "w": "Width", "h": "Height", "d": "Depth"}
_TOUCH = re.compile(r"\btouch ?screen\b", re.IGNORECASE)
_SCREEN_FILLER = re.compile(r"\b(display|screen|panel|tv|pixels)\b", re.IGNORECASE)
_NOUNS = {"length": "size", "data": "memory", "frequency": "speed", "charge": "battery", "pixels": "megapixels"}
_PORTS = ("hdmi", "usb")
_MEASURED = {name: concept for name, concept in known.CONCEPTS.items() if concept.dimension}
_MEASURED_NAME = re.compile(rf"\b(?:{'|'.join(sorted(_MEASURED, key=len, reverse=True))})\b")


def caption_of(part: str) -> str | None:
    """The few words that may name the amount before them."""
    measures = measures_in(part)
    if len(measures) == 1 and measures[0].start == 0:
        words = header_words(part[measures[0].end :])
        return words if 0 < len(words.split()) <= 3 else None
    counted = _COUNTED.fullmatch(part)
    return header_words(counted[3]) if counted else None


@dataclass
class PhraseReader:
    heading: Heading
    # Words that name an attribute: the shop's, the file's headers, and those that recur in its cells.
    names: Collection[str]
    # The dimensions that so much of the column measures that an amount without a name is still a fact.
    measured: Collection[str | None]

    @cached_property
    def of_screen(self) -> bool:
        return bool(known.SCREEN.search(self.heading.words))

    def read(self, part: str) -> tuple[Facts, str]:
        """The facts, and the words that are left."""
        if facts := self._labelled(part) or self._dimensions(part) or self._count(part):
            return facts, ""
        if _DIMENSIONS.fullmatch(part):
            return facts, part
        resolution, rest = hardware.take_resolution(part, self.of_screen)
        if resolution:
            facts[known.RESOLUTION.label] = resolution
        if self.of_screen:
            rest, touches = _TOUCH.subn(" ", rest)
            facts |= {"Touchscreen": "yes"} if touches else {}
        if self.heading.concept is known.PROCESSOR:
            cores, rest = hardware.take_cores(rest)
            facts |= {known.CORES.label: cores} if cores else {}
        rest = self._take_measures(rest, facts)
        if facts:
            rest = re.sub(
                r"[()]|\s[/@]\s", " ", _SCREEN_FILLER.sub(" ", rest) if self.of_screen or resolution else rest
            )
            rest = " ".join(rest.split()).strip(" +/-?,")
        return facts, rest

    def _is_name(self, words: str) -> bool:
        return words in self.names or words in known.CONCEPTS

    def _labelled(self, part: str) -> Facts:
        match = LABELLED.fullmatch(part)
        return {match[1]: match[2]} if match and self._is_name(header_words(match[1])) else {}

    def _dimensions(self, part: str) -> Facts:
        """Shops give the sides in any order, so they are told apart only where the header does so."""
        match = _DIMENSIONS.fullmatch(f"{part} {self.heading.unit}" if self.heading.unit else part)
        if not match:
            return {}
        if order := _SIDE_ORDER.search(self.heading.words):
            sides = zip(order.groups(), match.groups(), strict=False)
            return {_SIDE_NAMES[side]: f"{figure} {match[4]}" for side, figure in sides if side and figure}
        return {"Dimensions": part} if known.ASSORTED.search(self.heading.words) else {}

    def _count(self, part: str) -> Facts:
        alone = quantity_in(part)
        if alone and not alone.unit and self.heading.concept is known.RATING:
            return {self.heading.label: alone.figure}
        match = _COUNTED.fullmatch(part)
        if not match:
            return {}
        figure, multiple, words = match[1], match[2], header_words(match[3])
        if words in ("ratings", "reviews"):
            count = f"{float(figure.replace(',', '')) * _MULTIPLES[multiple]:.0f}" if multiple else figure
            return {f"Number of {words}": count}
        words = f"{words} ports" if words in _PORTS else words
        return {words: figure} if self._is_name(words) and not measures_in(part) else {}

    def _take_measures(self, text: str, facts: Facts) -> str:
        measures = measures_in(text := with_decimals(text))
        if not measures:
            return text
        found: dict[str, list[Measure]] = {}
        rest = [text[: measures[0].start]]
        for measure, end in zip(measures, [*(later.start for later in measures[1:]), len(text)], strict=True):
            after = text[measure.end : end]
            if label := self._named_by(after, measure):
                after = ""
            elif measure is measures[0] and (label := self._named_by(rest[0], measure)):
                rest[0] = ""
            elif not (label := self._implied(measure, after)):
                after = text[measure.start : end]
            if label:
                found.setdefault(label, []).append(measure)
            rest.append(after)
        facts |= {label: _combined(amounts, "+" in text) for label, amounts in found.items()}
        return " ".join(rest)

    def _named_by(self, text: str, measure: Measure) -> str | None:
        words = header_words(text)
        for name in _MEASURED_NAME.findall(words):
            # "Flash Storage" under Storage is a kind of storage, not just its name again.
            is_kind = _MEASURED[name] is self.heading.concept and name != words and measure.unit in ("GB", "TB")
            if _MEASURED[name].dimension == dimension_of(measure.unit) and not is_kind:
                return name
        return (
            words
            if words in self.names and words not in known.CONCEPTS and words != self.heading.words
            else None
        )

    def _implied(self, measure: Measure, after: str) -> str | None:
        heading, dimension = self.heading, dimension_of(measure.unit) or ""
        if dimension in ("length", "frequency") and (self.of_screen or "screen" in after.lower()):
            return (known.SCREEN_SIZE if dimension == "length" else known.REFRESH_RATE).label
        if heading.concept is known.PROCESSOR:
            return known.PROCESSOR_SPEED.label if dimension == "frequency" else None
        if heading.concept is known.BATTERY and dimension in ("power", "time"):
            return (known.CHARGING if dimension == "power" else known.BATTERY_LIFE).label
        if dimension not in self.measured or (dimension == "share" and heading.role is Role.DESIGN):
            return None
        if heading.concept.dimension == dimension if heading.concept else known.AMOUNT.search(heading.words):
            return heading.label
        noun = _NOUNS.get(dimension, dimension)
        if noun in heading.words.split():
            return heading.label
        return heading_of(noun if known.ASSORTED.search(heading.words) else f"{heading.words} {noun}").label


def _combined(measures: list[Measure], are_added: bool) -> str:
    """Drives, speakers and packs add up, and cameras are known by their best. Else the first amount stands."""
    first = measures[0]
    if not are_added or dimension_of(first.unit) == "time":
        measures = [first]
    figures = [(figure, measure.unit) for measure in measures for figure in measure.figures]
    if len(figures) == 1 or any("," in figure or figure.count(".") > 1 for figure, _ in figures):
        return f"{first.figures[0]} {first.unit}"
    unit = "GB" if first.unit == "TB" else first.unit
    amounts = [convert(float(figure), given, unit) or 0 for figure, given in figures]
    return f"{max(amounts) if unit == 'MP' else sum(amounts):.2f} {unit}"

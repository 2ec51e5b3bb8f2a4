"""How likely each offer is to be the one that the shopper wants.

    log P(offer) = log prior + sum over taps of log P(tap | offer)

A tap can be a slip, so it makes the offers that miss it unlikely. A typed wish rules them out. Without slips
the belief is the strict tree's node: the full matches.
"""

import math
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.catalog.catalogue import Catalogue
from bot.catalog.column import Mask
from bot.catalog.model import CATEGORY, NAME, Kind
from bot.catalog.wish import Wish
from bot.consult.consultation import Consultation
from bot.consult.facets.base import SLIP, Sample
from bot.consult.likeness import likeness
from bot.consult.merits import Appeal, Merits, brands_bought
from bot.consult.outlook import Outlook
from bot.consult.priorities import hard_wishes, within_reach
from bot.consult.shelf import Shelf, Shelves
from bot.consult.steps import MOST_ANSWERS, PAGE_SIZE
from bot.personas.styles import Trait

# The most that each can add to the log prior.
_PERSONA = 0.5
_LEANING = 4.0
_SIMILARITY = 12.0
_HABIT_BESIDE_A_NEED = 0.4

# Penalties for missing a tap, in tenths of a nat so that an offer's takes one byte.
_TENTHS = 10
_MISS = _TENTHS * math.log((1 - SLIP) / SLIP * (MOST_ANSWERS - 1))
_MISS_OF_TWO = _TENTHS * math.log((1 - SLIP) / SLIP)
_NEAR_MISS = 36
_UNLISTED = 22

_FEW_AFTER_A_REFUSAL = 3 * PAGE_SIZE
_SAMPLE_SIZE = 1500
# Uneven strides keep a sample from falling in step with a catalogue's own pattern.
_STRIDES = (np.arange(_SAMPLE_SIZE) + np.random.default_rng(0).random(_SAMPLE_SIZE)) / _SAMPLE_SIZE


class Belief:
    """Arrays are by offer. The catalogue is not empty."""

    def __init__(self, catalogue: Catalogue, consultation: Consultation, outlook: Outlook) -> None:
        self.catalogue, self.consultation, self.outlook = catalogue, consultation, outlook
        hard = hard_wishes(catalogue, consultation.wishes)
        like = catalogue.product(consultation.similar_to or "")
        if like and not consultation.wish_on(CATEGORY.key):
            hard.insert(0, Wish(CATEGORY.key, any_of=(like.category,), firm=True))
        allowed, self.unmet = within_reach(catalogue, hard)
        unseen = self._without((*consultation.rejected, *([like.id] if like else [])))
        self.exhausted = not (allowed & unseen).any()
        if self.exhausted:
            unseen = allowed
        # Within the hard wishes; of those, what a page may hold; and of those, what meets every wish.
        self.allowed: Mask = allowed
        self.showable: Mask = allowed & unseen
        self.full: Mask = self.showable & catalogue.matching(consultation.wishes)
        self.full_count = catalogue.count(self.full)
        # A slip is likely if nothing fits, or few do and some were turned down. Near matches come into play.
        self.in_doubt = self.full_count <= (_FEW_AFTER_A_REFUSAL if consultation.rejected else 0)
        self.in_play: Mask = self.showable if self.in_doubt else self.full
        # A tapped category can be a slip too. No page shows other goods, but a question can find the slip.
        self.possible: Mask = unseen & catalogue.matching(w for w in hard if w.firm and w not in self.unmet)
        self.shelf: Shelf = catalogue.derived(Shelves).holding(self.full if self.full_count else self.showable)

    @cached_property
    def penalty(self) -> NDArray[np.int16]:
        """For the wishes that an offer misses."""
        penalty = np.zeros(len(self.catalogue.offers), dtype=np.int16)
        for wish in self.consultation.wishes:
            if not wish.firm or wish in self.unmet:
                for tap in self.consultation.taps_behind(wish):
                    penalty += self.catalogue.derived(_Tables).penalty(tap)
        return penalty

    @cached_property
    def evidence(self) -> Appeal:
        """The log belief, but for the persona's taste."""
        catalogue, consultation, outlook = self.catalogue, self.consultation, self.outlook
        evidence = self.penalty.astype(np.float32) * np.float32(-1 / _TENTHS)
        for leaning in outlook.leanings:
            evidence += _LEANING * leaning.fit.astype(np.float32)
        if consultation.similar_to:
            evidence += catalogue.derived(_Tables).similarity(consultation.similar_to)
        if outlook.preference is not None:
            learned = np.log(outlook.preference.astype(np.float32, copy=False))
            if outlook.leanings or consultation.similar_to:
                # What the shopper asks for now comes before what they usually like.
                learned = np.float32(_HABIT_BESIDE_A_NEED) * np.tanh(learned / 2)
            evidence += learned.take(catalogue.product_of)
        return evidence

    @cached_property
    def appeal(self) -> Appeal:
        """The persona's taste."""
        catalogue, ranks, bought = self.catalogue, self.outlook.style.ranks, self.outlook.bought
        appeal = catalogue.derived(Merits).appeal(tuple(ranks.items()))
        if bought and (weight := ranks.get(Trait.FAMILIAR)):
            familiar = (~self._without(tuple(bought))).astype(np.float32) / 4
            if brands := brands_bought(catalogue, bought):
                column, codes = brands
                times = np.bincount(np.array(codes, dtype=np.intp), minlength=len(column.values))
                familiar += (times / (times + 1.0) * 1.5).astype(np.float32).take(column.codes)
            appeal = appeal + np.float32(weight) * familiar
        return appeal

    @cached_property
    def score(self) -> Appeal:
        return self.evidence + np.float32(_PERSONA) * self.appeal

    @cached_property
    def _mass(self) -> Appeal:
        """Unscaled. A product's mass is shared among its variants."""
        mass = np.exp(np.maximum(self.score, -60)) * self.possible
        return mass * self.catalogue.derived(_Tables).share_of_product

    @cached_property
    def sample(self) -> Sample:
        """All possible offers if they are few. Otherwise a fixed number, drawn in proportion to their mass."""
        if np.count_nonzero(self.possible) <= _SAMPLE_SIZE:
            offers = np.flatnonzero(self.possible)
            weights = self._mass.take(offers).astype(float)
        else:
            running = self._mass.cumsum(dtype=float)
            offers, weights = running.searchsorted(_STRIDES * running[-1]), np.ones(_SAMPLE_SIZE)
            if 0 < self.full_count <= _SAMPLE_SIZE // 4:
                # Few full matches are all taken, each at its own mass, as the options must cover them.
                full, drawn = np.flatnonzero(self.full), offers[~self.full.take(offers)]
                exact = self._mass.take(full) * (_SAMPLE_SIZE / running[-1])
                offers, weights = np.concatenate((full, drawn)), np.concatenate((exact, weights[: len(drawn)]))
        anchors = self.in_play.take(offers)
        return Sample(offers, weights / weights.sum(), anchors, to_cover=self.full)

    def chance_of_page(self) -> float:
        """That the next page would hold the shopper's product."""
        sample = self.sample
        shown = self.in_play.take(sample.offers)
        products = np.unique(self.catalogue.product_of.take(sample.offers[shown]), return_inverse=True)[1]
        return float(np.sort(np.bincount(products, sample.weights[shown], 1))[-PAGE_SIZE:].sum())

    def _without(self, product_ids: tuple[str, ...]) -> Mask:
        catalogue = self.catalogue
        kept = np.ones(len(catalogue.products), dtype=bool)
        kept[[catalogue.position_of[p] for p in product_ids if p in catalogue.position_of]] = False
        return kept if len(kept) == len(catalogue.offers) else kept.take(catalogue.product_of)


class _Tables:
    """Arrays by offer that many turns need."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.share_of_product = (1 / np.diff(catalogue.first_offer)).astype(np.float32)[catalogue.product_of]
        self.penalty = lru_cache(maxsize=256)(self._penalty)
        self.similarity = lru_cache(maxsize=16)(self._similarity)

    def _penalty(self, wish: Wish) -> NDArray[np.uint8]:
        """log P(tap | it fits) - log P(tap | offer). Slips favour the neighbouring ranges."""
        if wish.attribute == NAME.key:
            return ~self._catalogue.matches(wish) * np.uint8(_MISS)
        column = self._catalogue.column(wish.attribute)
        accepted = column.accepted(wish)
        penalty = np.full(len(accepted), _MISS_OF_TWO if column.attribute.kind is Kind.FLAG else _MISS)
        if wish.is_range and accepted.any():
            first, last = np.flatnonzero(accepted)[[0, -1]]
            codes = np.arange(len(accepted))
            away = np.abs(codes - codes.clip(first, last)) / max(last - first + 1, len(codes) / MOST_ANSWERS)
            penalty = np.minimum(_NEAR_MISS + (_MISS - _NEAR_MISS) * away / 2, _MISS)
        penalty[0] = _UNLISTED
        return (penalty * ~accepted).astype(np.uint8).take(column.codes)

    def _similarity(self, product_id: str) -> Appeal:
        catalogue = self._catalogue
        offer = catalogue.offers_of(product_id)[0]
        shelf = catalogue.derived(Shelves).by_category[catalogue.offers[offer][0].category]
        similarity = np.zeros(len(catalogue.offers), dtype=np.float32)
        similarity[shelf.offers] = _SIMILARITY * likeness(shelf, shelf.offers, np.array([offer]))[:, 0]
        return similarity

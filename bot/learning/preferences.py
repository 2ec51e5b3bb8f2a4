"""The preferences model: what sells, the map of segments, their rules, and the network of ranks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, lru_cache

import numpy as np

from bot.catalog.catalogue import Catalogue
from bot.learning import ranks
from bot.learning.customers import MOST_CHOICES, MOST_EVENTS, Customer, Event, records_of
from bot.learning.demand import log_demand
from bot.learning.extraction import extract
from bot.learning.fuzzy import FULL, Degrees, infer
from bot.learning.log import Log
from bot.learning.rules import Rule, Term
from bot.learning.segments import Describer, Evidence, Map
from bot.learning.traits import SCALE_TERMS, Traits
from bot.recommend.network import Floats, Network
from bot.recommend.rows import under, within
from bot.store.artefacts import Artefact

ARTEFACT = "preferences"
_MOST_CUSTOMERS = 20_000
# The network and the rules learn partly the same tastes, which must not count twice.
_NETWORK_WEIGHT = 0.5
# The network has seen only what the clerk chose to show, and must not bury the rest.
_WIDEST = 1
_VIEWS_KEPT = 128
_NO_ANSWERS = frozenset[Term]()


@dataclass(frozen=True, eq=False)
class Preferences:
    describer: Describer
    map: Map
    rules: Sequence[Rule] = ()
    # By product id. A product that came after the training counts as average.
    demand: Mapping[str, float] = field(default_factory=dict)
    network: Network | None = None
    offset: float = -3.0

    @classmethod
    def blank(cls) -> "Preferences":
        describer = Describer.of(SCALE_TERMS, [])
        nothing = np.zeros((1, len(describer.terms)))
        return cls(describer, Map(np.zeros((1, 2), np.intp), np.zeros(1, np.intp), nothing, nothing[0] + 1))

    @classmethod
    def learn(cls, catalogue: Catalogue, log: Log) -> "Preferences":
        traits, everyone = catalogue.derived(Traits), list(log.customers().values())
        customers = [customer for customer in everyone if customer.choices()][-_MOST_CUSTOMERS:]
        terms = traits.terms_for(traits.positions(choice for one in customers for choice in one.choices()))
        table = traits.table(terms)
        known = [_evidence(traits, table, customer) for customer in customers]
        describer = Describer.of(terms, known)
        model = cls(describer, Map.organise(*describer.describe_all(known)))

        halves = [customer.halves() for customer in customers]
        pairs = [(earlier, table[traits.positions(later.choices())]) for earlier, later in halves]
        pairs = [(earlier, chosen) for earlier, chosen in pairs if len(chosen)]
        memberships, _ = describer.describe_all([_evidence(traits, table, earlier) for earlier, _ in pairs])
        shares = np.array([chosen.mean(axis=0) / FULL for _, chosen in pairs])
        demand = log_demand(traits, log.orders).tolist()
        network, offset = Tastes(catalogue, model, ()).fit_network(everyone)
        return replace(
            model,
            rules=extract(describer.terms, memberships, terms, shares),
            demand={one.id: lift for one, lift in zip(catalogue.products, demand, strict=True) if lift},
            network=network,
            offset=offset,
        )

    def to_artefact(self) -> Artefact:
        arrays = {
            **{f"map/{part.name}": getattr(self.map, part.name) for part in fields(Map)},
            **under("network", self.network.arrays if self.network else {}),
            "quantiles": self.describer.quantiles,
            "demand": np.array(list(self.demand.values()), dtype=np.float32),
        }
        facts = {
            "terms": [
                list(map(list, terms)) for terms in (self.describer.product_terms, self.describer.answers)
            ],
            "rules": [[*r.customer[0], *r.product[0], r.interest, r.count, r.strength] for r in self.rules],
            "product_ids": list(self.demand),
            "offset": self.offset,
        }
        return Artefact(arrays, facts)

    @classmethod
    def from_artefact(cls, artefact: Artefact) -> "Preferences":
        arrays, facts = artefact.arrays, artefact.facts
        product_terms, answers = ([Term(*term) for term in terms] for terms in facts["terms"])
        return cls(
            Describer(product_terms, answers, arrays["quantiles"]),
            Map(**within(arrays, "map")),
            [Rule((Term(*rule[:2]),), (Term(*rule[2:4]),), *rule[4:]) for rule in facts["rules"]],
            dict(zip(facts["product_ids"], arrays["demand"].tolist(), strict=True)),
            Network(weights) if (weights := within(arrays, "network")) else None,
            facts["offset"],
        )


class Tastes:
    """A model's view of one catalogue, under these rules. Arrays are logs, by product position."""

    def __init__(self, catalogue: Catalogue, model: Preferences, rules: Sequence[Rule]) -> None:
        self.model, self._rules, self._position_of = model, rules, catalogue.position_of
        self.traits = traits = catalogue.derived(Traits)
        terms = model.describer.product_terms
        self._table = traits.table(terms)
        self.demand = np.array([model.demand.get(one.id, 0) for one in catalogue.products], dtype=np.float32)
        self._term_places = {term.key: place for place, term in enumerate(model.describer.terms)}
        # The network is asked once for each distinct row of its inputs, of which there are few.
        seen = [term in SCALE_TERMS or term.variable == traits.brand_key for term in terms]
        rows = np.ascontiguousarray(self._table * np.array(seen))
        _, firsts, self._row_of = np.unique(rows.view(f"V{len(terms)}").ravel(), True, True)
        self._rows = rows[firsts].astype(np.float32) / FULL
        self.start = cache(self._start)
        self._likings = lru_cache(_VIEWS_KEPT)(self._liking)
        self.owners_lines = {_variable(term) for rule in rules if not rule.count for term in rule.customer}

    def liking(self, segment: int, answers: frozenset[Term] = _NO_ANSWERS) -> Floats:
        return self._likings(segment, frozenset(one for one in answers if _variable(one) in self.owners_lines))

    def segment_of(self, customer: Customer) -> int:
        evidence = _evidence(self.traits, self._table, customer)
        return self.model.map.place(*self.model.describer.describe(*evidence))

    def own_shift(self, segment: int, events: Iterable[Event]) -> Floats:
        """What a customer's records add to their segment's ranks: nothing, until they like something."""
        records = [record for record in records_of(events) if record.product_id in self._position_of]
        if not any(record.points for record in records):
            return np.zeros_like(self.demand)
        positions = self.traits.positions(record.product_id for record in records)
        return ranks.own_shift(self.traits, self.start(segment), positions, records)

    def firing(self, rule: Rule, segment: int, answers: frozenset[Term] = _NO_ANSWERS) -> Degrees:
        """An owner's rule about those in their 20s goes by the shopper's own age, where they have given it."""

        def membership(term: Term) -> float:
            told = {one.key for one in answers if _variable(one) == _variable(term)}
            if told and not rule.count:
                return term.key in told
            # Segment 0 is everyone, of whom a rule about some customers says nothing.
            place = self._term_places.get(term.key) if segment else None
            return 0 if place is None else self.model.map.centres[segment, place]

        held = min(map(membership, rule.customer), default=1)
        return np.minimum.reduce([self.traits.degrees(term) for term in rule.product]).clip(
            max=round(held * FULL)
        )

    def fit_network(self, customers: Iterable[Customer]) -> tuple[Network | None, float]:
        cases = [
            (self._position_of[record.product_id], segment, record.rank)
            for earlier, later in (customer.halves() for customer in customers if customer.events)
            for segment in [self.segment_of(earlier)]
            for record in records_of(later.events[-MOST_EVENTS:])
            if record.product_id in self._position_of
        ]
        table = np.array(cases, dtype="i4,i4,f4")
        inputs = ranks.inputs_for(self._rows[self._row_of[table["f0"]]], self.model.map.centres[table["f1"]])
        return ranks.fit_network(inputs, table["f2"])

    def interest(self, segment: int, answers: frozenset[Term] = _NO_ANSWERS) -> Floats:
        """By the rules."""
        firings = ((rule.interest, self.firing(rule, segment, answers)) for rule in self._rules)
        return infer(firings, len(self.demand))

    def _start(self, segment: int) -> Floats:
        """The segment's ranks."""
        logits = np.full(len(self._rows), self.model.offset, dtype=np.float32)
        if self.model.network:
            logits += self.model.network(ranks.inputs_for(self._rows, self.model.map.centres[segment]))
        return ranks.log_ranks(logits)[self._row_of]

    def _liking(self, segment: int, answers: frozenset[Term]) -> Floats:
        start = self.start(segment)
        by_network = (start - start.mean()).clip(-_WIDEST, _WIDEST)
        return self.interest(segment, answers) + _NETWORK_WEIGHT * by_network


def _variable(term: Term) -> str:
    return Term(term.variable, "").key


def _evidence(traits: Traits, table: Degrees, customer: Customer) -> Evidence:
    return table[traits.positions(customer.choices()[:MOST_CHOICES])], customer.answers

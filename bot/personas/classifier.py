"""Profile in, memberships out.

Each profile line gives a row: the groups' shares among surveyed shoppers with the same value.

    weighted_sum   membership(g) = Σ weight(line) · share(line, g)
    log_shares     membership(g) ∝ overall(g) · Π (share(line, g) / overall(g)) ^ weight(line, g)
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot.catalog.column import Scores
from bot.personas.lines import Line, Profile, Value, line_named, plain_words
from bot.personas.styles import Form, Personas
from bot.shop import Shop
from bot.store import artefacts

ARTEFACT = "personas"


@dataclass(frozen=True)
class Table:
    """One line's shares, by the key of each value."""

    shares: Mapping[str, Sequence[float]]
    # Set where the survey's numbers are on another scale than the line's options, and need their own bands.
    edges: Sequence[float] = ()


def keys_of(line: Line, edges: Sequence[float], value: Value) -> list[str]:
    """The rows that could stand for a value, the more exact first: "nurse", then "Health or teaching"."""
    option = line.option_for(value)
    keys = [option.title] if option else []
    if isinstance(value, str):
        return keys if keys and plain_words(keys[0]) == value else [value, *keys]
    if edges:
        band = bisect_right(edges, value)
        return [f"from {edges[band - 1]:,.10g}" if band else f"under {edges[0]:,.10g}", *keys]
    return keys


def log_scores(log_lifts: Scores, overall: Scores, weights: Scores) -> Scores:
    """`log_lifts` is log(share / overall) by line and group, for one case or many."""
    return np.einsum("...lg,lg->...g", log_lifts, weights) + np.log(overall)


def softmax(scores: Scores) -> Scores:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


@dataclass(frozen=True, eq=False)
class Classifier:
    form: Form
    groups: Sequence[str]
    overall: Scores
    tables: Mapping[str, Table]
    # By line and group. Only under `log_shares_by_persona` does a line weigh differently for each group.
    weights: Scores
    # How many answers it was learned from, and the best fitness in each generation.
    answers: int = 0
    history: Sequence[float] = ()

    def known(self, lines: Mapping[str, Line], profile: Profile) -> dict[str, list[str]]:
        """For each line that says something, the keys of its rows."""
        known = {}
        for name, table in self.tables.items():
            if name in profile:
                line = line_named(lines, name)
                choices = (keys_of(line, table.edges, value) for value in line.values(profile[name]))
                firsts = (next((key for key in keys if key in table.shares), None) for keys in choices)
                if keys := list(dict.fromkeys(filter(None, firsts))):
                    known[name] = keys
        return known

    def rows(self, known: Mapping[str, Sequence[str]]) -> Scores:
        """A line with several values takes their mean, and a line with none the overall shares."""
        rows = np.tile(self.overall, (len(self.tables), 1))
        for place, (name, table) in enumerate(self.tables.items()):
            if keys := known.get(name):
                rows[place] = np.add.reduce([table.shares[key] for key in keys]) / len(keys)
        return rows

    def memberships(self, rows: Scores) -> Scores:
        if self.form is Form.WEIGHTED_SUM:
            return (rows * self.weights).sum(axis=0)
        return softmax(log_scores(np.log(rows / self.overall), self.overall, self.weights))

    def shares_of(self, lines: Mapping[str, Line], profile: Profile) -> dict[str, float]:
        memberships = self.memberships(self.rows(self.known(lines, profile)))
        return dict(zip(self.groups, memberships.tolist(), strict=True))

    def lifts(self, line: str, shares: Scores) -> Scores:
        """By group: the log of how strongly a row of this line speaks for it."""
        return self.weights[list(self.tables).index(line)] * np.log(shares / self.overall)

    @property
    def line_weights(self) -> dict[str, float]:
        """Normalised to add up to 1."""
        means = self.weights.mean(axis=1)
        return dict(zip(self.tables, (means / (means.sum() or 1)).tolist(), strict=True))

    def to_artefact(self) -> artefacts.Artefact:
        arrays = {"overall": self.overall, "weights": self.weights, "history": np.array(self.history)}
        tables = [[name, table.shares, table.edges] for name, table in self.tables.items()]
        facts = {"form": self.form.value, "groups": self.groups, "answers": self.answers, "tables": tables}
        return artefacts.Artefact(arrays, facts)


@lru_cache(maxsize=4)
def stated_priors(personas: Personas) -> Classifier:
    """What personas.yml expects, for use until the survey has answers enough."""
    groups = list(personas.styles)
    tables = {
        name: Table(
            {
                option.title: softmax(np.log([option.prior.get(group, 1.0) for group in groups])).tolist()
                for option in line.options
                if option.prior
            }
        )
        for name, line in personas.lines.items()
    }
    overall = np.full(len(groups), 1 / len(groups))
    return Classifier(Form.LOG_SHARES, groups, overall, tables, np.ones((len(tables), len(groups))))


def live_classifier(shop: Shop, personas: Personas) -> Classifier:
    learned = artefacts.load(shop, ARTEFACT, _from_artefact)
    # A persona may have been renamed since the last training.
    if learned is not None and learned.answers and personas.styles.keys() >= set(learned.groups):
        return learned
    return stated_priors(personas)


def _from_artefact(artefact: artefacts.Artefact) -> Classifier:
    facts, arrays = artefact.facts, artefact.arrays
    tables = {name: Table(shares, edges) for name, shares, edges in facts["tables"]}
    return Classifier(
        Form(facts["form"]),
        facts["groups"],
        arrays["overall"],
        tables,
        arrays["weights"],
        facts["answers"],
        arrays["history"].tolist(),
    )

"""Weighs all that is known of a shopper into a persona.

Each piece of evidence gives points to personas, and the memberships are the softmax of the totals. The survey
(or failing that, the profile) and past purchases make a first guess, which behaviour in the chat can overrule.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import orjson
from sqlalchemy import func, select

from bot.personas.classifier import Classifier, live_classifier, softmax
from bot.personas.lines import line_named
from bot.personas.profiles import PROFILE_PARTS, SHOPPER, profile_in, store
from bot.personas.signals import Signals, counted, purchase_signals, typed_signals
from bot.personas.styles import GUEST, Personas, Points, Style, load_personas
from bot.selling.orders import VOID
from bot.shop import Shop
from bot.store.tables.history import order_lines, orders, survey_answers
from bot.store.tables.shoppers import profiles

Source = Literal["guest", "chosen", "survey", "profile", "purchases", "behaviour"]

RECENT_PURCHASES = 30

_ONE_ROW = select(SHOPPER.label("id")).subquery()
# One statement, since most turns need no other.
_RECORD = select(
    profiles,
    *PROFILE_PARTS,
    select(survey_answers.c.persona).filter_by(shopper_id=SHOPPER).limit(1).scalar_subquery().label("surveyed"),
    select(orders.c.id).filter_by(shopper_id=SHOPPER).exists().label("has_orders"),
).select_from(_ONE_ROW.outerjoin(profiles, profiles.c.shopper_id == _ONE_ROW.c.id))
_PURCHASES = (
    select(order_lines.c.order_id, order_lines.c.product_id)
    .join_from(orders, order_lines)
    .where(orders.c.shopper_id == SHOPPER)
    .where(*(func.coalesce(orders.c.status, "") != status for status in VOID))
    .order_by(orders.c.placed_at.desc().nulls_last(), orders.c.sequence.desc())
    .limit(RECENT_PURCHASES)
)


@dataclass(frozen=True)
class Reason:
    source: Source
    # From personas.yml: "you asked for low prices", "Age: 20s". Empty for the shopper's own choice.
    label: str = ""


@dataclass(frozen=True)
class Verdict:
    style: Style
    memberships: Mapping[str, float]
    # The strongest first.
    reasons: tuple[Reason, ...]
    # Product ids, the latest first.
    bought: tuple[str, ...]

    @property
    def persona(self) -> str:
        return self.style.name

    @property
    def source(self) -> Source:
        return self.reasons[0].source if self.reasons else "guest"


class _Clue(NamedTuple):
    reason: Reason
    points: Points


def persona_of(shop: Shop, shopper_id: str) -> Verdict:
    return notice(shop, shopper_id)


def notice(shop: Shop, shopper_id: str, text: str = "", did: Iterable[str] = ()) -> Verdict:
    """Counts one turn's typed `text` and the behaviours named in `did`, and gives the verdict after them."""
    personas = load_personas(shop)
    with shop.database.reading() as connection:
        record = connection.execute(_RECORD, {"shopper": shopper_id}).one()
        lines = connection.execute(_PURCHASES, {"shopper": shopper_id}).all() if record.has_orders else []
    if record.surveyed in personas.styles:
        reason = Reason("survey", personas.evidence.survey_label)
        clues = [_Clue(reason, {record.surveyed: personas.evidence.survey})]
    elif profile := profile_in(record):
        clues = [*_profile_clues(personas, live_classifier(shop, personas), orjson.dumps(profile))]
    else:
        clues = []
    told = bool(clues)
    if lines:
        clues += _behaviour_clues(personas, "purchases", purchase_signals(shop.catalogue(), lines))
    totals = _totals(personas, clues)
    first_guess = _leader(totals) if told else _settle(personas, totals, GUEST)

    signals = counted(personas, record.signals or {}, [*did, *typed_signals(personas, text)])
    clues += _behaviour_clues(personas, "behaviour", signals)
    totals = _totals(personas, clues)
    persona = _settle(personas, totals, record.settled if record.settled in totals else first_guess)
    # A first guess is not kept, so that it follows the profile and the classifier when they change.
    settled = None if persona == first_guess else persona
    if (signals, settled) != (record.signals or {}, record.settled):
        store(shop.database, shopper_id, signals=signals, settled=settled)

    memberships = dict(zip(totals, softmax(np.array(list(totals.values()))).tolist(), strict=True))
    bought = tuple(dict.fromkeys(product_id for _, product_id in lines))
    if record.chosen in personas.styles:
        return Verdict(personas.styles[record.chosen], memberships, (Reason("chosen"),), bought)
    ranked = sorted(clues, key=lambda clue: -clue.points.get(persona, 0))
    reasons = tuple(clue.reason for clue in ranked if clue.points.get(persona, 0) > 0)
    return Verdict(personas.style(persona), memberships, reasons, bought)


def _totals(personas: Personas, clues: list[_Clue]) -> Points:
    totals = dict.fromkeys(personas.styles, 0.0)
    for clue in clues:
        for name, points in clue.points.items():
            totals[name] += points
    return totals


def _leader(totals: Points) -> str:
    return max(totals, key=totals.__getitem__)


def _settle(personas: Personas, totals: Points, current: str) -> str:
    """The leader takes over only by a clear margin, so that the clerk's manner does not flicker."""
    leader, evidence = _leader(totals), personas.evidence
    needed = evidence.to_leave_guest if current == GUEST else totals[current] + evidence.to_switch
    return leader if totals[leader] >= needed else current


def _behaviour_clues(personas: Personas, source: Source, signals: Signals) -> list[_Clue]:
    return [
        _Clue(
            Reason(source, behaviour.label),
            {persona: points * min(count, behaviour.limit) for persona, points in behaviour.points.items()},
        )
        for name, count in signals.items()
        if (behaviour := personas.behaviours.get(name))
    ]


@lru_cache(maxsize=1024)
def _profile_clues(personas: Personas, classifier: Classifier, profile_json: bytes) -> list[_Clue]:
    """The classifier's log memberships, scaled into the few points that a profile is worth."""
    known = classifier.known(personas.lines, orjson.loads(profile_json))
    if not known:
        return []
    rows = classifier.rows(known)
    scores = np.log(classifier.memberships(rows))
    scores -= scores.max()
    worth = personas.evidence.profile
    points = worth + scores * worth / max(worth, -scores.min())
    best = scores.argmax()
    lift_of = {
        name: classifier.lifts(name, row)[best] for name, row in zip(classifier.tables, rows, strict=True)
    }
    telling = sorted((name for name in known if lift_of[name] > 0), key=lambda name: -lift_of[name])[:3]
    label = "; ".join(
        f"{line_named(personas.lines, name).label}: {', '.join(known[name])}" for name in telling or known
    )
    return [_Clue(Reason("profile", label), dict(zip(classifier.groups, points.tolist(), strict=True)))]

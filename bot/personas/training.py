"""Keeps the shop's classifier in step with its survey answers."""

import hashlib
from collections.abc import Sequence

import numpy as np
import orjson
from sqlalchemy import func, select
from sqlalchemy.sql import ColumnElement

from bot import gate
from bot.personas.classifier import ARTEFACT, Classifier, live_classifier, stated_priors
from bot.personas.fitting import MIN_ANSWERS, fit
from bot.personas.lines import Profile
from bot.personas.styles import Personas, load_personas
from bot.shop import Shop
from bot.store.artefacts import HeldOutScores
from bot.store.tables.conversations import turns
from bot.store.tables.history import survey_answers
from bot.store.tables.shoppers import sign_ins

# The membership of a persona that a classifier has never met.
_UNHEARD_OF = 1e-3


def train(shop: Shop) -> bool:
    """True if the classifier was out of date."""
    personas = load_personas(shop)
    answers = read_answers(shop)
    recipe = [personas.classifier.json(), repr(personas.lines)]
    fingerprint = hashlib.sha256(orjson.dumps([recipe, answers])).hexdigest()

    def learn() -> gate.Candidate:
        return gate.Candidate(_fitted(personas, answers).to_artefact(), _likelihoods(shop, personas))

    return gate.renew(shop, ARTEFACT, fingerprint, learn)


def read_answers(shop: Shop, *conditions: ColumnElement) -> list[tuple[Profile, str]]:
    personas = load_personas(shop)
    with shop.database.reading() as connection:
        rows = connection.execute(
            select(survey_answers.c.profile, survey_answers.c.persona).where(*conditions)
        ).all()
    answers = [(profile, persona) for profile, persona in rows if profile and persona in personas.styles]
    # Sorted, so that the same answers give the same weights in whatever order they came.
    answers.sort(key=lambda answer: orjson.dumps(answer, option=orjson.OPT_SORT_KEYS))
    return answers


def _fitted(personas: Personas, answers: Sequence[tuple[Profile, str]]) -> Classifier:
    if len(answers) < MIN_ANSWERS:
        return stated_priors(personas)
    return fit(personas.lines, answers, personas.classifier.form, personas.classifier.seed)


def _likelihoods(shop: Shop, personas: Personas) -> HeldOutScores | None:
    """The mean log membership of the survey's persona, for the later half of those surveyed since.

    Only the transcripts date an answer, so an imported one is always learned from, and never held out.
    """
    surveyed = (
        select(func.coalesce(sign_ins.c.shopper_id, turns.c.conversation_id))
        .select_from(turns.outerjoin(sign_ins, sign_ins.c.conversation_id == turns.c.conversation_id))
        .where(turns.c.intent == "take_survey", turns.c.at > gate.live_since(shop, ARTEFACT))
        .order_by(turns.c.id)
    )
    with shop.database.reading() as connection:
        fresh = list(dict.fromkeys(connection.execute(surveyed).scalars()))
    is_held = func.coalesce(survey_answers.c.shopper_id, "").in_(fresh[len(fresh) // 2 :])
    if not (held := read_answers(shop, is_held)) or len(taught := read_answers(shop, ~is_held)) < MIN_ANSWERS:
        return None

    def likelihood(model: Classifier) -> float:
        shares = [model.shares_of(personas.lines, given).get(persona, _UNHEARD_OF) for given, persona in held]
        return float(np.log(shares).mean())

    return likelihood(_fitted(personas, taught)), likelihood(live_classifier(shop, personas))

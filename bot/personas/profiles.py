"""What a shopper has told the clerk about themselves: profile, survey and choice of persona."""

import secrets
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import String, bindparam, delete, func, insert, select, update
from sqlalchemy.engine import Row

from bot.errors import ShopError
from bot.personas.lines import Line, Profile
from bot.personas.phrases import Phrases
from bot.personas.styles import load_personas
from bot.shop import Shop
from bot.shoppers.identity import is_member
from bot.store.database import Database
from bot.store.tables.history import survey_answers
from bot.store.tables.shoppers import profiles

SHOPPER = bindparam("shopper", type_=String)
PROFILE_PARTS = [
    select(table.c.profile).filter_by(shopper_id=SHOPPER).limit(1).correlate(None).scalar_subquery().label(name)
    for name, table in (("imported", survey_answers), ("told", profiles))
]
_PROFILE = select(*PROFILE_PARTS)


def store(database: Database, shopper_id: str, **columns: Any) -> None:
    with database.writing() as connection:
        if not connection.execute(
            update(profiles).where(profiles.c.shopper_id == shopper_id), columns
        ).rowcount:
            connection.execute(insert(profiles), {"shopper_id": shopper_id, **columns})


def profile_of(shop: Shop, shopper_id: str) -> dict[str, Any]:
    with shop.database.reading() as connection:
        return profile_in(connection.execute(_PROFILE, {"shopper": shopper_id}).one())


def profile_in(row: Row) -> dict[str, Any]:
    """From a row with `PROFILE_PARTS`. What a shopper tells the clerk corrects an imported answer."""
    return (row.imported or {}) | (row.told or {})


def save_profile(shop: Shop, shopper_id: str, given: Profile) -> None:
    """Lines that are not given stay as they were, and a line given as None goes."""
    lines = load_personas(shop).lines
    with shop.database.writing() as connection:
        merged = {**profile_of(shop, shopper_id), **given}
        profile = {name: merged[name] for name, line in lines.items() if line.values(merged.get(name))}
        store(shop.database, shopper_id, profile=profile)
        connection.execute(update(survey_answers).filter_by(shopper_id=shopper_id).values(profile=profile))


def lines_named(shop: Shop, text: str) -> dict[str, Line]:
    """The lines that a shopper speaks of as theirs: "my age"."""
    lines = load_personas(shop).lines
    names = Phrases(
        (f"my {words}", name) for name, line in lines.items() for words in (name, line.label, *line.cues)
    )
    return {name: lines[name] for name in names.in_text(text)}


def open_lines(shop: Shop, shopper_id: str) -> list[tuple[str, Line]]:
    """The profile questions that this shopper has not answered."""
    profile = profile_of(shop, shopper_id)
    return [
        (name, line)
        for name, line in load_personas(shop).lines.items()
        if line.question and name not in profile
    ]


def choose_persona(shop: Shop, shopper_id: str, persona: str | None) -> None:
    """A choice outweighs all evidence. None hands the matter back to the clerk."""
    styles = load_personas(shop).styles
    if persona is not None and persona not in styles:
        raise ShopError(f"There is no persona '{persona}'. Choose from {', '.join(styles)}.")
    store(shop.database, shopper_id, chosen=persona)


def record_survey(shop: Shop, shopper_id: str, answers: Sequence[int | None]) -> str | None:
    """Takes each answer's place among its question's. Returns the persona, or None if all were skipped."""
    points: Counter[str] = Counter()
    for question, place in zip(load_personas(shop).survey, answers, strict=False):
        if place is not None and 0 <= place < len(question.answers):
            points.update(question.answers[place].scores)
    if not points:
        return None
    [(persona, _)] = points.most_common(1)
    with shop.database.writing() as connection:
        answer = {"shopper_id": shopper_id, "persona": persona, "profile": profile_of(shop, shopper_id)}
        connection.execute(delete(survey_answers).filter_by(shopper_id=shopper_id))
        connection.execute(insert(survey_answers), {"id": f"chat:{secrets.token_hex(12)}", **answer})
        # The shopper has just said who they are, which outdates what they did or chose before.
        store(shop.database, shopper_id, signals={}, settled=None, chosen=None)
    return persona


def survey_wanted(shop: Shop, shopper_id: str) -> bool:
    """Whether to offer the survey unasked."""
    if not is_member(shopper_id) or not load_personas(shop).survey:
        return False
    answers = select(func.count()).select_from(survey_answers)
    with shop.database.reading() as connection:
        if connection.execute(answers.filter_by(shopper_id=shopper_id)).scalar_one():
            return False
        return connection.execute(answers).scalar_one() < shop.settings.members.survey_until


def carry_over(shop: Shop, from_shopper: str, to_shopper: str) -> None:
    """Joins two records of one person. Where they differ, `from_shopper` is the more recent."""
    with shop.database.writing() as connection:
        newer, older = (
            connection.execute(select(profiles).filter_by(shopper_id=shopper_id)).first()
            for shopper_id in (from_shopper, to_shopper)
        )
        profile = profile_of(shop, to_shopper) | profile_of(shop, from_shopper)
        answered = select(survey_answers.c.id).filter_by(shopper_id=from_shopper)
        if connection.execute(answered).first():
            connection.execute(delete(survey_answers).filter_by(shopper_id=to_shopper))
            connection.execute(
                update(survey_answers).filter_by(shopper_id=from_shopper).values(shopper_id=to_shopper)
            )
            # As when the survey is taken, it outdates what was done or chosen before.
            older = None
        if newer is None:
            return
        older = older or newer
        store(
            shop.database,
            to_shopper,
            signals={**older.signals, **newer.signals},
            chosen=newer.chosen or older.chosen,
            settled=newer.settled or older.settled,
        )
        save_profile(shop, to_shopper, profile)
        connection.execute(delete(profiles).filter_by(shopper_id=from_shopper))

"""Imports survey answers: profiles whose persona is known."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import bindparam, select, update

from bot.files.opening import open_table
from bot.files.options import UNAIDED, ReadOptions
from bot.files.progress import step
from bot.files.table import LeftOut, Table, header_key
from bot.history.people import NO_VALUE, shoppers_in
from bot.history.report import HistoryReport, nothing_to_import
from bot.personas.styles import Personas, load_personas
from bot.shop import Shop
from bot.store.tables.history import survey_answers

_LINES = {
    "age": (),
    "sex": ("gender",),
    "career": ("profession", "occupation", "job"),
    "interests": ("interest", "hobbies"),
    "income": ("salary",),
    "star_sign": ("zodiac", "zodiac sign"),
}
_RESPONDENT = ("id", "respondent_id", "response_id", "timestamp", "date")


def import_survey(
    shop: Shop, path: Path, *, options: ReadOptions = UNAIDED, dry_run: bool = False
) -> HistoryReport:
    table = open_table(path, options)
    left_out = list(table.left_out)
    read = {answer["id"]: answer for answer in _answers(shop, table, left_out)}
    if not read:
        raise nothing_to_import("answers", left_out)
    with shop.database.reading() as connection:
        stored = {row.id: dict(row._mapping) for row in connection.execute(select(survey_answers))}
    # An answer given in the chat stands, or an old file would undo it each time that it is imported.
    answered = {answer["shopper_id"] for answer in stored.values()} - {None}
    new = [answer for key, answer in read.items() if key not in stored and answer["shopper_id"] not in answered]
    renewed = [{"key": key, **answer} for key, answer in read.items() if stored.get(key, answer) != answer]
    if not dry_run:
        step(f"Saving {len(new) + len(renewed):,} answers")
        with shop.database.writing() as connection:
            if new:
                connection.execute(survey_answers.insert(), new)
            if renewed:
                connection.execute(
                    update(survey_answers).where(survey_answers.c.id == bindparam("key")), renewed
                )
    return HistoryReport("Answers", len(new), len(renewed), len(read) - len(new) - len(renewed), left_out)


def _answers(shop: Shop, table: Table, left_out: list[LeftOut]) -> Iterator[dict[str, Any]]:
    personas = load_personas(shop)
    names = {header_key(word): name for name, style in personas.styles.items() for word in (style.title, name)}
    labels = table.cells(table.require("persona", "segment", "segmentation"))
    rows = zip(
        table.lines,
        labels,
        shoppers_in(shop, table),
        table.ids(*_RESPONDENT),
        _profiles(table, personas),
        strict=True,
    )
    alike: Counter[str] = Counter()
    for line, label, shopper_id, respondent, profile in rows:
        if not (persona := names.get(header_key(label))):
            known = ", ".join(personas.styles)
            left_out.append(LeftOut(line, f"the persona {label[:30]!r} is not in data/personas.yml ({known})"))
            continue
        # A customer has one answer. Others are known by what they say, and two people may say the same.
        said = f"{respondent} {persona} {[profile.get(name) for name in _LINES]}".casefold()
        alike[said] += 1
        key = shop.sign("survey", shopper_id or f"{said} {alike[said]}")[:32]
        yield {"id": key, "shopper_id": shopper_id, "persona": persona, "profile": profile}


def _profiles(table: Table, personas: Personas) -> list[dict[str, Any]]:
    """Only the lines of a profile are kept, so a column of names or addresses is not."""
    profiles: list[dict[str, Any]] = [{} for _ in table.lines]
    for name in dict.fromkeys([*_LINES, *personas.lines]):
        line = personas.lines.get(name)
        headers = (name, *_LINES.get(name, ()))
        several = line.several if line else name == "interests"
        for profile, cell, number in zip(
            profiles, table.cells(*headers), table.numbers(*headers, money=True), strict=True
        ):
            if cell.lower() in NO_VALUE - {"none"}:
                continue
            if several:
                profile[name] = [part.strip() for part in cell.split(";") if part.strip()]
            else:
                profile[name] = cell if number is None else int(number) if number.is_integer() else number
    return profiles

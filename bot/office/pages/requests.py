"""Shoppers who have asked for a person, and the chat with each."""

from typing import Any

from sanic import HTTPResponse
from sqlalchemy import func, select
from sqlalchemy.engine import Row

from bot.office.figures.reports import channel_title
from bot.office.sections import Section
from bot.office.visit import Visit
from bot.selling import staff_chats as chats
from bot.selling.handoff import lines_of
from bot.shop import Shop
from bot.store.tables.office import staff_chats
from bot.store.tables.selling import person_requests

PAGE_SIZE = 30
STATES = {chats.WAITING: "Waiting", chats.ANSWERED: "Answered", chats.DONE: "Done"}


def count(shop: Shop, state: str = chats.WAITING) -> int:
    with shop.database.reading() as connection:
        return connection.execute(select(func.count()).where(staff_chats.c.state == state)).scalar_one()


section = Section("requests", "Requests", role="owner", group="Shop", order=20, badge=count)


@section.get()
def show(visit: Visit) -> HTTPResponse:
    state = asked if (asked := visit.arg("state")) in STATES else chats.WAITING
    skipped = int(given) if (given := visit.arg("skip")[:9]).isdecimal() else 0
    latest = select(staff_chats).filter_by(state=state).order_by(staff_chats.c.since.desc())
    with visit.shop.database.reading() as connection:
        rows = connection.execute(latest.offset(skipped).limit(PAGE_SIZE)).all()
    return visit.page(
        "requests.html",
        states=STATES,
        state=state,
        counts={each: count(visit.shop, each) for each in STATES},
        chats=[_described(visit.shop, row) for row in rows],
        following=skipped + PAGE_SIZE,
    )


@section.get("/<number:int>")
def talk(visit: Visit, number: int) -> HTTPResponse:
    chat = chats.numbered(visit.shop, number)
    return visit.page(
        "request.html",
        chat=_described(visit.shop, chat),
        lines=lines_of(visit.shop, chat.conversation_id),
        is_reachable=chats.is_reachable(chat),
        minutes=chats.PATIENCE.seconds // 60,
        max_characters=chats.MAX_CHARACTERS,
    )


@section.post("/<number:int>", again=talk)
def reply(visit: Visit, number: int) -> HTTPResponse:
    chats.answer(visit.shop, visit.clerk, number, visit.field("text"))
    return visit.done(url=f"{section.url}/{number}#reply")


@section.post("/<number:int>/done")
def finish(visit: Visit, number: int) -> HTTPResponse:
    chats.hand_back(visit.shop, visit.clerk, number)
    return visit.done("That request is done, and the clerk has the conversation.")


def _described(shop: Shop, chat: Row) -> dict[str, Any]:
    theirs = select(person_requests).filter_by(conversation_id=chat.conversation_id)
    with shop.database.reading() as connection:
        requests = connection.execute(theirs.order_by(person_requests.c.id.desc())).all()
    return {
        **chat._mapping,
        "channel": channel_title(chat.conversation_id.partition(":")[0]),
        "contact": next((request.contact for request in requests if request.contact), None),
        "wishes": requests[0].wishes if requests else [],
        "undelivered": next((request for request in requests if request.failure), None),
    }

"""A side chat with the draft, as any persona."""

import asyncio

from sanic import HTTPResponse

from bot.clerk import Said
from bot.errors import ShopError
from bot.office.sections import Section
from bot.office.training.context import draft, retold
from bot.office.training.side_chat import Trial
from bot.office.visit import Visit
from bot.personas.styles import GUEST
from bot.shop import Shop
from bot.teaching.checks.project import Project
from bot.teaching.rehearsal import Rehearsal

section = Section("try", "Try the draft", role="trainer", group="Train", order=68)

_trial: Trial | None = None


def _held(_shop: Shop) -> float | None:
    return _trial.started_at if _trial else None


@section.get(held=_held)
def show(visit: Visit) -> HTTPResponse:
    sources = draft(visit)
    return visit.page(
        "try.html",
        trial=_trial,
        is_stale=_trial is not None and _trial.fingerprint != sources.fingerprint,
        chat=_trial.chats.get(visit.session) if _trial else None,
        personas=Project(_trial.opened[0].sources if _trial and _trial.opened else sources).personas,
    )


@section.post("/load", again=show, held=_held)
def load(visit: Visit) -> HTTPResponse:
    global _trial
    if not (_trial and _trial.is_running):
        _trial = Trial(visit.shop, draft(visit).fingerprint)
    return visit.done()


@section.post("/begin", again=show, held=_held)
async def begin(visit: Visit) -> HTTPResponse:
    if not (trial := _trial) or not trial.opened:
        raise ShopError("Load the draft first.")
    chat = await asyncio.to_thread(Rehearsal, *trial.opened, visit.field("persona") or GUEST)
    await chat.greet()
    trial.chats[visit.session] = chat
    return visit.done()


@section.post("/say", again=show, held=_held)
async def say(visit: Visit) -> HTTPResponse:
    await _chat(visit).play(Said(visit.field("text"), visit.field("payload") or None))
    return visit.done()


@section.get("/keep", held=_held)
def keep(visit: Visit) -> HTTPResponse:
    chat = _chat(visit)
    return retold(visit, chat.turns, None if chat.persona == GUEST else chat.persona)


def _chat(visit: Visit) -> Rehearsal:
    if not _trial or visit.session not in _trial.chats:
        raise ShopError("The draft has been loaded anew, which ended that chat. Start another.")
    return _trial.chats[visit.session]

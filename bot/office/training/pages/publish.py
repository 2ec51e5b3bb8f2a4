"""What the draft changes, publishing it, and going back."""

from difflib import unified_diff
from functools import partial

from sanic import HTTPResponse

from bot.errors import ShopError
from bot.office import jobs
from bot.office.sections import Section
from bot.office.training.context import draft, live_clerk
from bot.office.visit import Visit
from bot.teaching import drafts, releases
from bot.teaching.checks import faults_in

_HELD = partial(jobs.held_since, name="publish")

section = Section("publish", "Publish", role="trainer", group="Train", order=70)


@section.get(held=_HELD)
def show(visit: Visit) -> HTTPResponse:
    sources, published = draft(visit), releases.live_sources(visit.shop)
    changes = {
        name: list(unified_diff(published.text(name).splitlines(), sources.text(name).splitlines(), n=2))[2:]
        for name in sources.changed_since(published)
    }
    history = releases.history(visit.shop)
    return visit.page(
        "publish.html",
        job=jobs.job_named(visit.shop, "publish"),
        changes=changes,
        seen=sources.fingerprint,
        faults=faults_in(sources),
        history=history,
        standing=[release.id for release in history if not release.withdrawn_at],
        clerk=live_clerk(visit),
    )


@section.post(again=show, held=_HELD)
def publish(visit: Visit) -> HTTPResponse:
    if visit.field("seen") != draft(visit).fingerprint:
        raise ShopError(
            "The draft has changed since you opened this page. Look over the changes, then publish."
        )
    jobs.start(visit.shop, "publish", "publish", author=visit.account and visit.account.email)
    return visit.done()


@section.post("/rollback", again=show)
def roll_back(visit: Visit) -> HTTPResponse:
    known = {str(release.id): release.id for release in releases.history(visit.shop)}
    release_id = releases.roll_back(visit.shop, known.get(visit.field("release"), 0))
    return visit.done(f"Rolled back to release {release_id}. The files stay as they are, as a draft.")


@section.post("/discard", again=show)
def discard(visit: Visit) -> HTTPResponse:
    drafts.discard(visit.shop, visit.field("name"), visit.field("seen"))
    return visit.done(f"{visit.field('name')} is as it was published.")

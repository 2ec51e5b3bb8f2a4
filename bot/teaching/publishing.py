"""The way from a draft to the live clerk: check, train, test, and only then switch."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.errors import ShopError
from bot.personas import training as personas
from bot.runtime.model_files import ModelFiles
from bot.runtime.start import open_draft
from bot.shop import Shop
from bot.teaching import drafts, releases, sharing
from bot.teaching.checks import clerk_file_faults, faults_in, refuse
from bot.teaching.checks.project import Project
from bot.teaching.rehearsal import StandIn
from bot.teaching.sources import Sources
from bot.teaching.testing import run_tests
from bot.training import Progress

if TYPE_CHECKING:
    from bot.runtime.draft_clerk import DraftClerk


def rehearse(shop: Shop, progress: Progress) -> tuple[StandIn, "DraftClerk"]:
    sharing.catch_up(shop)
    with _trained(shop, sources := Sources.read(shop.folder), progress) as model:
        return _opened(shop, sources, model, progress)


def test(stage: StandIn, clerk: "DraftClerk", progress: Progress) -> None:
    progress("Running the tests")
    count, faults = asyncio.run(run_tests(stage, clerk))
    refuse(faults, "The draft failed its tests.")
    progress(f"All {count} tests passed" if count else "There are no tests in tests/")


def publish(shop: Shop, author: str, progress: Progress) -> int:
    """Returns the release that is now live. If any step fails, the one before stays live."""
    sharing.catch_up(shop)
    sources, live = Sources.read(shop.folder), releases.live_id(shop)
    # A restart must not publish what has failed here.
    drafts.hold_back(shop)
    with _trained(shop, sources, progress) as model:
        test(*_opened(shop, sources, model, progress), progress)
        release_id = releases.make_live(shop, sources, model, author, live)
    drafts.settle(shop, sources)
    shop.taught = releases.unpacked(shop, sources)
    personas.train(shop)
    return release_id


def release_to_serve(shop: Shop, progress: Progress) -> int:
    """The live release, after publishing files that were deployed beside the office, as by `git pull`."""
    live = _publish_deployed(shop, progress)
    releases.keep_model(shop, live, progress)
    return live


def _publish_deployed(shop: Shop, progress: Progress) -> int:
    live = releases.live_id(shop)
    try:
        sharing.catch_up(shop)
        sources = Sources.read(shop.folder)
        if live and not sources.changed_since(releases.sources_of(shop, live)):
            drafts.settle(shop, sources)
            return live
        if live and not drafts.is_deployed(shop, sources):
            progress(f"Release {live} stays live. The files are a draft until `salesclerk publish`.")
            return live
        refuse(clerk_file_faults(Project(sources)), "The files have mistakes.")
        with releases.model_for(shop, sources, progress) as model:
            live = releases.make_live(shop, sources, model, "salesclerk run", live)
    except ShopError as error:
        if (live := releases.live_id(shop)) is None:
            raise
        progress(f"{error}\nThe files were not published, so release {live} stays live.")
    else:
        drafts.settle(shop, sources)
    return live


@contextmanager
def _trained(shop: Shop, sources: Sources, progress: Progress) -> Iterator[ModelFiles]:
    progress("Checking the files")
    refuse(faults_in(sources), "The draft has mistakes.")
    with releases.model_for(shop, sources, progress) as model:
        yield model


def _opened(
    shop: Shop, sources: Sources, model: ModelFiles, progress: Progress
) -> tuple[StandIn, "DraftClerk"]:
    progress("Loading the draft")
    stage = StandIn(shop, sources)
    return stage, open_draft(stage, model)

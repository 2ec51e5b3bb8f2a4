"""Imports a file in two steps: a dry run that shows how it is understood, then the same for real."""

import re
import secrets
import shutil
import time
from pathlib import Path

from sanic import HTTPResponse
from sanic.exceptions import NotFound

from bot.errors import ShopError
from bot.files.options import DateOrder, DecimalMark, ReadOptions
from bot.office import jobs
from bot.office.sections import Section
from bot.office.visit import Visit
from bot.shop import Shop

MAX_BYTES = 100 << 20
# A file is deleted once it is imported. One that never is goes with the first upload after this time.
KEPT_SECONDS = 24 * 3600
_NAME = re.compile("upload-[0-9a-f]{16}")

section = Section("upload", "Upload", role="owner", group="Set up", order=41)


def _held(shop: Shop, name: str) -> float | None:
    return jobs.held_since(shop, name) if _NAME.fullmatch(name) else None


@section.get()
def form(visit: Visit) -> HTTPResponse:
    return _page(visit, "upload.html", None)


@section.post(again=form, max_bytes=MAX_BYTES)
def receive(visit: Visit) -> HTTPResponse:
    file = visit.request.files.get("file")
    if not (file and file.name):
        raise ShopError("Choose a file first.")
    for old in (visit.shop.folder / jobs.FOLDER).glob("upload-*"):
        if old.stat().st_mtime < time.time() - KEPT_SECONDS:
            shutil.rmtree(old)
    folder = jobs.folder_of(visit.shop, name := f"upload-{secrets.token_hex(8)}")
    folder.mkdir(mode=0o700, parents=True)
    # The name is kept as far as is safe, since it can name the products' category.
    path = folder / (re.sub(r"[^\w .&'()-]", "_", file.name[-60:]).lstrip(".") or "upload")
    path.write_bytes(file.body)
    return _try(visit, name, str(path))


@section.get("/<name>", held=_held)
def review(visit: Visit, name: str) -> HTTPResponse:
    return _page(visit, "uploaded.html", _job(visit, name))


@section.post("/<name>", held=_held)
def check_again(visit: Visit, name: str) -> HTTPResponse:
    return _try(visit, name, _job(visit, name).arguments["path"])


@section.post("/<name>/import", held=_held)
def confirm(visit: Visit, name: str) -> HTTPResponse:
    job = _job(visit, name)
    if job.result and job.arguments["dry_run"]:
        jobs.start(visit.shop, name, "import_file", **job.arguments | {"dry_run": False})
    return visit.done(url=f"{section.url}/{name}")


def _job(visit: Visit, name: str) -> jobs.Job:
    if not (_NAME.fullmatch(name) and (job := jobs.job_named(visit.shop, name))):
        raise NotFound("That upload is no longer kept. Upload the file again.")
    return job


def _try(visit: Visit, name: str, path: str) -> HTTPResponse:
    jobs.start(
        visit.shop,
        name,
        "import_file",
        path=path,
        kind=visit.field("kind"),
        options={key: given for key in ReadOptions.__fields__ if (given := visit.field(key).strip())},
        category=visit.field("category").strip() or None,
        currency=visit.field("currency").strip() or None,
        retire_missing=bool(visit.field("retire_missing")),
        dry_run=True,
    )
    return visit.done(url=f"{section.url}/{name}")


def _page(visit: Visit, template: str, job: jobs.Job | None) -> HTTPResponse:
    return visit.page(
        template,
        job=job,
        path=job and Path(job.arguments["path"]),
        chosen=job.arguments | job.arguments["options"] if job else {},
        max_bytes=MAX_BYTES,
        decimals={mark.value: mark.value.capitalize() for mark in DecimalMark},
        dates={order.value: order.value.replace("-", " ").capitalize() for order in DateOrder},
    )

"""Changes that gave way to a hand edit on some replica. Every page shows them until someone has seen them."""

from sanic import HTTPResponse
from sqlalchemy import delete

from bot.office.sections import Section
from bot.office.visit import Visit
from bot.store.tables.releases import displaced_edits

section = Section("displaced", None, role="trainer")


@section.post("/<number:int>")
def dismiss(visit: Visit, number: int) -> HTTPResponse:
    if number in (edit.id for edit in visit.displaced_edits()):
        with visit.shop.database.writing() as connection:
            connection.execute(delete(displaced_edits).filter_by(id=number))
    return visit.done(url="/office")

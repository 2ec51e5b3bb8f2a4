"""One request to the office, as a page's handler sees it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from sanic import HTTPResponse, Request, response
from sqlalchemy import select
from sqlalchemy.engine import Row

from bot.clerk import Clerk
from bot.errors import ShopError
from bot.office.accounts import SESSION, Account
from bot.office.sections import Section, all_sections
from bot.shop import Shop
from bot.store.tables.releases import displaced_edits
from bot.teaching.sharing import SETTINGS

COOKIE = "office"
# What the last form did, until the next page has said so.
_NOTICE = "office_notice"

_HERE = Path(__file__).parent
STATIC_FILES = {path.name: path for path in _HERE.glob("**/static/*")}
TEMPLATES = Environment(
    loader=FileSystemLoader(sorted(_HERE.glob("**/templates"))),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["number"] = "{:,}".format
TEMPLATES.filters["percent"] = "{:.0%}".format
TEMPLATES.filters["moment"] = lambda at: f"{at.day} {at:%b %Y, %H:%M} UTC"


@dataclass
class Visit:
    shop: Shop
    clerk: Clerk
    request: Request
    section: Section
    # The cookie. Before a login it is only a random value, which ties the login form to this browser.
    session: str
    account: Account | None
    error: str | None = None

    @property
    def csrf(self) -> str:
        return self.shop.sign("office:form", self.session)

    def arg(self, name: str, default: str = "") -> str:
        return self.request.args.get(name, default)

    def field(self, name: str, default: str = "") -> str:
        """What was typed in a form's field, with plain newlines. On a GET it is the default."""
        if self.request.method != "POST":
            return default
        return self.request.form.get(name, "").replace("\r\n", "\n")

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.field(name).splitlines() if line.strip()]

    def page(self, template: str, status: int | None = None, /, **facts: Any) -> HTTPResponse:
        shop_name = "Salesclerk"
        # The office is where a broken shop.yml gets mended.
        with suppress(ShopError):
            shop_name = self.shop.settings.name
        mark, _, notice = unquote(self.request.cookies.get(_NOTICE, "")).partition(" ")
        body = TEMPLATES.get_template(template).render(
            visit=self,
            shop_name=shop_name,
            navigation=self.sections(),
            notice=notice if mark == self.shop.sign("office:notice", notice) else None,
            **facts,
        )
        answer = response.html(body, status or (400 if self.error else 200))
        return self._with_cookie(answer, _NOTICE, "", 0) if notice else answer

    def sections(self) -> list[Section]:
        """Those in the menu that this account may open."""
        listed = (each for each in all_sections() if each.title)
        return [each for each in listed if each.role and self.account and self.account.may(each.role)]

    def displaced_edits(self) -> list[Row]:
        if not self.account:
            return []
        with self.shop.database.reading() as connection:
            edits = connection.execute(select(displaced_edits).order_by(displaced_edits.c.id)).all()
        return [edit for edit in edits if edit.name != SETTINGS or self.account.may("owner")]

    def done(self, notice: str | None = None, url: str | None = None) -> HTTPResponse:
        """Ends a form: the browser goes on to `url`, or the section's own page, which shows the notice."""
        answer = response.redirect(url or self.section.url, status=303)
        if not notice:
            return answer
        signed = f"{self.shop.sign('office:notice', notice)} {notice}"
        return self._with_cookie(answer, _NOTICE, quote(signed, safe=""), 60)

    def with_session(self, answer: HTTPResponse, session: str) -> HTTPResponse:
        return self._with_cookie(answer, COOKIE, session, int(SESSION.total_seconds()))

    def _with_cookie(self, answer: HTTPResponse, name: str, value: str, seconds: int) -> HTTPResponse:
        # Behind a proxy, only the browser knows that it came by HTTPS.
        is_secure = self.request.headers.get("origin", self.request.scheme).startswith("https")
        terms = f"Max-Age={seconds}; Path=/office; HttpOnly; SameSite=Lax" + "; Secure" * is_secure
        answer.headers.add("Set-Cookie", f"{name}={value}; {terms}")
        return answer

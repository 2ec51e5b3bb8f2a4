"""Browsers that are logged in to the office of a real `salesclerk run`."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.serving import scratch_shop, served
from bot.demo import load_demo

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def office_server():
    """The demo shop, shared by every test that leaves it usable."""
    with scratch_shop() as shop:
        load_demo(shop)
        with served(shop.folder) as server:
            yield server


# Playwright keeps an event loop running in this thread, which other modules' tests must not meet.
@pytest.fixture
def browse(browser, log_in):
    """`browse(server, role)` is a page in Chromium. No script may fail, break the CSP or ask another host."""
    faults = []
    with ExitStack() as contexts:

        def open_page(server, role="owner", width=1280):
            size = {"width": width, "height": 860}
            context = contexts.enter_context(browser.new_context(base_url=server.url, viewport=size))
            if role:
                session = log_in(server, role).cookies["office"]
                context.add_cookies(
                    [{"name": "office", "value": session, "domain": "127.0.0.1", "path": "/office"}]
                )
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
            return page

        yield open_page
    assert faults == []

"""A client that is logged in to the office of a real `salesclerk run`."""

import re
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlencode

import pytest

from bot.office import accounts
from bot.shop import Shop

PASSWORD = "a long enough password"


@dataclass
class Answer:
    status: int
    text: str
    headers: HTTPMessage


class Client:
    """Keeps its cookies and the last form token that it saw, and follows redirects unless told not to."""

    def __init__(self, server):
        self.server = server
        self.cookies, self.csrf = {}, ""

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, **fields):
        return self.send("POST", path, urlencode({"csrf": self.csrf, **fields}, doseq=True))

    def send(self, method, path, body=None, headers=None, follow=True):
        cookie = "; ".join(map("=".join, self.cookies.items()))
        usual = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
        connection = HTTPConnection(self.server.url.removeprefix("http://"), timeout=120)
        connection.request(method, path, body, usual | (headers or {}))
        got = connection.getresponse()
        answer = Answer(got.status, got.read().decode(), got.headers)
        connection.close()
        self.cookies |= (line.partition(";")[0].split("=") for line in answer.headers.get_all("Set-Cookie", []))
        if token := re.search(r'name="csrf" value="(\w+)"', answer.text):
            self.csrf = token[1]
        return self.get(answer.headers["Location"]) if follow and answer.status == 303 else answer


@pytest.fixture(scope="session")
def log_in():
    """`log_in(server, role)` is a Client of a new account, and `log_in(server, None)` a stranger's."""

    def enter(server, role="owner"):
        client = Client(server)
        if role:
            shop = Shop(server.folder)
            client.email, client.password = f"{role}{len(accounts.everyone(shop))}@example.com", PASSWORD
            client.get(link := accounts.invite(shop, client.email, role))
            client.post(link, password=PASSWORD, repeated=PASSWORD)
        return client

    return enter

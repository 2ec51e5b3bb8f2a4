"""Outside programs: Chromium, and PostgreSQL and Redis on free loopback ports and in temporary folders."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from playwright.sync_api import sync_playwright

from bot.shop import DATABASE_URL, REDIS_URL, SECRET, Shop

PASSWORD = "a-password-for-tests"
# PostgreSQL refuses to run as root.
_ACCOUNT = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}


def program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed.")


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


class Service(ABC):
    # Stops it with no time to tidy up.
    crash = signal.SIGKILL

    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    @abstractmethod
    def command(self): ...

    @abstractmethod
    def ping(self): ...

    @classmethod
    @contextmanager
    def running(cls):
        with TemporaryDirectory() as folder:
            if _ACCOUNT:
                shutil.chown(folder, _ACCOUNT["user"])
            service = cls(Path(folder))
            service.start()
            try:
                yield service
            finally:
                service.stop()

    def start(self):
        with (log := self.folder / "log").open("a") as output:
            self._process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **_ACCOUNT
            )
        while True:
            try:
                return self.ping()
            except Exception:
                assert self._process.poll() is None, log.read_text()
                time.sleep(0.05)

    def stop(self):
        self._process.send_signal(self.crash)
        self._process.wait()

    @contextmanager
    def crashed(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


class Postgres(Service):
    crash = signal.SIGQUIT

    def __init__(self, folder):
        super().__init__(folder)
        (folder / "password").write_text(PASSWORD)
        # A locale that sorts as people do, like most servers' and unlike SQLite.
        locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en", "--encoding=UTF8"]
        login = ["--username=clerk", "--pwfile=password", "--auth=md5"]
        making = [program("initdb"), "--no-sync", *locale, *login, "data"]
        subprocess.run(making, cwd=folder, check=True, stdout=subprocess.DEVNULL, **_ACCOUNT)

    def command(self):
        places = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [program("postgres"), *places, "-N", "500"]

    def url(self, name="postgres"):
        return f"postgresql://clerk:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def execute(self, sql):
        import psycopg2

        with closing(psycopg2.connect(self.url())) as connection:
            connection.autocommit = True
            connection.cursor().execute(sql)

    @contextmanager
    def full(self):
        """Its files cannot grow. As on a full disk, it stops when it cannot log a commit."""
        for process in (server := psutil.Process(self._process.pid), *server.children()):
            limiting = [program("prlimit"), f"--pid={process.pid}", "--fsize=4096"]
            subprocess.run(limiting, stderr=subprocess.DEVNULL, **_ACCOUNT)
        try:
            yield
        finally:
            self.stop()
            self.start()

    def ping(self):
        self.execute("SELECT 1")

    def adopt(self, folder):
        """Sets the shop in this folder up for a new, empty database."""
        self.execute(f"CREATE DATABASE {(name := f'shop_{secrets.token_hex(4)}')}")
        with (folder / ".env").open("a") as variables:
            variables.write(f"{DATABASE_URL}={self.url(name)}\n")
        return folder


class Redis(Service):
    @property
    def url(self):
        return f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"

    def command(self):
        places = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return [program("redis-server"), *places, "--requirepass", PASSWORD]

    def client(self):
        import redis

        return redis.Redis.from_url(self.url)

    def ping(self):
        self.client().ping()


@pytest.fixture(scope="session")
def postgres():
    with Postgres.running() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis.running() as server:
        yield server


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Keep every test's shop in PostgreSQL.")


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite: needs its shop to start in shop.db, even with --postgres")
    # Or a developer's own settings would point every test at their real shop.
    for name in (DATABASE_URL, REDIS_URL, SECRET):
        os.environ.pop(name, None)


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgres"):
        for item in items:
            if item.get_closest_marker("sqlite"):
                item.add_marker(pytest.mark.skip(reason="It is about SQLite."))


@pytest.fixture(scope="session", autouse=True)
def _shops_in_postgres(request):
    """Gives each shop a database when it is first opened."""
    if not request.config.getoption("postgres"):
        yield
        return
    server, usual = request.getfixturevalue("postgres"), Shop.__init__

    def adopting(shop, folder):
        usual(shop, folder)
        if shop.folder != request.config.rootpath and not shop.variable(DATABASE_URL):
            server.adopt(shop.folder)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Shop, "__init__", adopting)
        yield

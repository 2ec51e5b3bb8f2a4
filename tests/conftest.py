import pytest
from hypothesis import settings

from bot.shop import Shop

pytest_plugins = ["tests.office_client", "tests.servers", "tests.services"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def shop(tmp_path):
    """An empty shop, as `salesclerk init` makes it."""
    from bot.scaffold import create_shop

    return Shop(create_shop(tmp_path / "shop"))

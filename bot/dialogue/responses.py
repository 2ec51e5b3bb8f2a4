"""The default wording, for a shop whose domain.yml is older than a response."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from ruamel.yaml import YAML

from bot.scaffold import TEMPLATE


@cache
def default_responses() -> Mapping[str, Any]:
    responses: Mapping[str, Any] = YAML(typ="safe").load(TEMPLATE / "domain.yml")["responses"]
    return responses

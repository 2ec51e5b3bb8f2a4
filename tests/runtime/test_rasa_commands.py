"""Rasa's own commands, in a shop folder as `salesclerk init --demo` makes it."""

import json
import os
import subprocess
import sys

import pytest

from benchmarks.serving import SCRIPTS, running, wait_for
from benchmarks.stock_rasa import free_port
from bot.demo import load_demo
from bot.scaffold import create_shop
from bot.shop import Shop

SWITCH = "RASA_TELEMETRY_ENABLED"


def rasa(folder, *arguments, typed=None):
    variables = {**os.environ, SWITCH: "false"}
    command = [SCRIPTS / "rasa", *map(str, arguments)]
    result = subprocess.run(
        command, cwd=folder, env=variables, input=typed, capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = create_shop(tmp_path_factory.mktemp("shop"))
    load_demo(Shop(folder))
    rasa(folder, "train")
    return folder


def test_a_new_user_sends_no_telemetry(tmp_path):
    """It asks what the `rasa` command asks before any report, and so sends nothing even if it fails."""
    asking = (
        "from rasa import telemetry; print(telemetry.initialize_telemetry(), telemetry.is_telemetry_enabled())"
    )
    variables = {name: value for name, value in os.environ.items() if name != SWITCH} | {"HOME": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", asking], env=variables, text=True) == "False False\n"


def test_the_data_is_valid(trained):
    rasa(trained, "data", "validate")


def test_the_test_stories_pass(trained):
    rasa(trained, "test", "--fail-on-prediction-errors", "--no-plot")
    report = json.loads((trained / "results" / "story_report.json").read_text())
    assert report["conversation_accuracy"]["accuracy"] == 1


def test_the_shell_talks_through_an_action_server(trained):
    port = free_port()
    endpoints = trained / "endpoints.yml"
    endpoints.write_text(endpoints.read_text().replace("5055", str(port)))
    with running([SCRIPTS / "rasa", "run", "actions", "-p", port], trained, SANIC_HOST="127.0.0.1") as started:
        wait_for("Action endpoint is up", *started)
        said = rasa(trained, "shell", "-i", "127.0.0.1", "-p", free_port(), typed="what is in my cart\n/stop\n")
    assert "cart is empty" in said

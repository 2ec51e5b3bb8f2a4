import os
import shutil
import signal
import subprocess

import pytest
from huggingface_hub import try_to_load_from_cache

from benchmarks.serving import SCRIPTS, give_model
from bot.errors import ShopError
from bot.runtime.model_files import ModelFiles
from bot.shop import Shop
from bot.training import train_dialogue

ENCODER = "Xenova/all-MiniLM-L6-v2"


def name_encoder(shop, name):
    config = shop.folder / "config.yml"
    config.write_text(config.read_text().replace(ENCODER, name))


def test_only_rasas_own_files_put_the_model_out_of_date(toy):
    give_model(toy.folder)
    with (toy.folder / "data" / "personas.yml").open("a") as personas:
        personas.write("# An edit\n")
    assert not train_dialogue(toy.folder)
    (toy.folder / "data" / "more.yml").write_text('version: "3.1"\nrules: []\n')
    assert not ModelFiles.wanted_in(toy.folder).archive.exists()


def test_conflicting_stories_are_named_and_the_old_model_stays(toy):
    give_model(toy.folder)
    before = sorted((toy.folder / "models").glob("salesclerk-*"))
    (toy.folder / "data" / "rival.yml").write_text(
        'version: "3.1"\nstories:\n- {story: rival, steps: [{intent: agree}, {action: utter_sold}]}\n'
    )
    with pytest.raises(ShopError, match=r'(?s)"agree" has utter_agreed after the intent agree.*"rival" has'):
        train_dialogue(toy.folder)
    assert sorted((toy.folder / "models").glob("salesclerk-*")) == before


def test_a_killed_training_leaves_the_old_model_and_can_be_run_again(toy):
    give_model(toy.folder)
    old = ModelFiles.wanted_in(toy.folder)
    (toy.folder / "data" / "more.yml").write_text('version: "3.1"\nrules: []\n')
    command = [SCRIPTS / "salesclerk", "train"]
    with subprocess.Popen(command, cwd=toy.folder, stderr=subprocess.PIPE, start_new_session=True) as training:
        assert any(b"Replaying" in step for step in training.stderr)
        os.killpg(training.pid, signal.SIGKILL)
    assert not ModelFiles.wanted_in(toy.folder).archive.exists() and old.archive.exists()
    subprocess.run(command, cwd=toy.folder, check=True, timeout=600)
    assert ModelFiles.wanted_in(toy.folder).archive.exists()
    assert not list(toy.folder.glob("models/.draft-*"))


def test_an_encoder_folder_without_its_files_is_explained(toy):
    (toy.folder / "encoder").mkdir()
    name_encoder(toy, "encoder")
    with pytest.raises(ShopError, match="folder encoder has no onnx/model_quantized"):
        train_dialogue(toy.folder)


def test_a_model_from_the_owners_encoder_serves_after_a_move(toy, talk, tmp_path, monkeypatch):
    give_model(toy.folder)
    (toy.folder / "encoder" / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copyfile(try_to_load_from_cache(ENCODER, name), toy.folder / "encoder" / name)
    name_encoder(toy, "encoder")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "no-cache"))
    assert train_dialogue(toy.folder)
    assert len(list((toy.folder / "models").glob("*.tar.gz"))) == 1
    shutil.rmtree(toy.folder / "encoder")
    chat = talk(Shop(toy.folder.rename(tmp_path / "moved")))
    chat.say("until when is the shop open")
    assert chat.text == "Nine to five."

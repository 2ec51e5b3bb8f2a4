import shutil

from sqlalchemy import update

from benchmarks.serving import give_model
from bot.store.tables.releases import dialogue_models
from bot.teaching import drafts, releases
from bot.teaching.publishing import release_to_serve

GLOSSARY = "data/glossary.yml"


def test_after_an_upgrade_one_replica_trains_the_live_release_for_all(shop):
    give_model(shop.folder)
    release_to_serve(shop, print)
    with shop.database.writing() as connection:
        # A model's name tells which release of the code trained it.
        connection.execute(update(dialogue_models).values(name="by older code"))
    release_to_serve(shop, print)
    shutil.rmtree(shop.folder / "models")
    told = []
    with releases.model_for(shop, releases.live_sources(shop), told.append) as model:
        assert model.archive.exists() and not told


def test_a_start_publishes_deployed_files_but_no_draft_and_undoes_no_rollback(shop):
    give_model(shop.folder)
    glossary, told = shop.folder / GLOSSARY, []
    original = glossary.read_text()

    def start():
        return release_to_serve(shop, told.append)

    assert (start(), start()) == (1, 1)
    glossary.write_text("terms: [")
    assert start() == 1
    assert "glossary.yml:" in told[-1]
    glossary.write_text(deployed := original + "  zed: A letter.\n")
    assert start() == 2

    # A new replica, with the files of release 1 and no model.
    glossary.write_text(original)
    shutil.rmtree(shop.folder / "models")
    assert start() == 2

    glossary.write_text(deployed)
    assert (start(), releases.roll_back(shop), start()) == (2, 1, 1)
    drafts.save(shop, GLOSSARY, deployed, deployed + "  why: Another.\n")
    assert start() == 1

"""Folders that are copies of one shop, on one database."""

import shutil

import pytest

from bot.office import shop_file
from bot.shop import Shop
from bot.store.backups import back_up, restore
from bot.store.tables.releases import displaced_edits
from bot.teaching import drafts, sharing
from bot.teaching.sources import Sources
from bot.yaml_files import EditConflict

SETTINGS = "name: Mugs\ncurrency: USD\npolicies:\n  returns: 30 days\n"
STORY = "data/stories/mine.yml"


@pytest.fixture
def deploy(shared_shop, tmp_path_factory):
    """`deploy(settings)` starts a new container, from an image that has never met the office."""
    assert shared_shop.mark

    def start(settings=SETTINGS, without=None):
        shop = Shop(shutil.copytree(shared_shop.folder, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True))
        write(shop, settings)
        if without:
            (shop.folder / without).unlink()
        sharing.catch_up(shop)
        return shop

    return start


def write(shop, text):
    (shop.folder / "shop.yml").write_text(text)


def rename(shop, name):
    shop_file.change(shop, {("name",): name}, shop_file.opened(shop)[1])


def agreed(*shops):
    for shop in (*shops, *shops):
        sharing.catch_up(shop)
    [text] = {(shop.folder / "shop.yml").read_text() for shop in shops}
    return text


def displaced(shop):
    with shop.database.reading() as connection:
        return "\n".join(row.diff for row in connection.execute(displaced_edits.select()))


def test_an_office_edit_and_a_hand_edit_elsewhere_are_both_kept(deploy):
    one, other = deploy(), deploy()
    rename(one, "Cups")
    write(other, SETTINGS.replace("30", "60"))
    assert agreed(one, other) == SETTINGS.replace("Mugs", "Cups").replace("30", "60")
    assert not displaced(one)


@pytest.mark.parametrize("has_followed", [False, True])
def test_a_hand_edit_that_displaces_the_offices_wins_and_the_office_is_told(deploy, has_followed):
    one, other = deploy(), deploy()
    rename(one, "Cups")
    if has_followed:
        sharing.catch_up(other)
    write(other, edit := SETTINGS.replace("30", "60") if has_followed else SETTINGS.replace("Mugs", "Jugs"))
    assert agreed(one, other) == edit
    assert "-name: Cups" in displaced(one)


def test_an_editor_that_was_left_open_is_noticed_whatever_else_has_changed(deploy):
    one = deploy()
    rename(one, "Cups")
    drafts.save(one, STORY, "", "# one\n# two\n# three\n# four\nstories: []\n")
    write(one, edit := SETTINGS.replace("30", "60"))
    assert agreed(one) == edit
    assert "-name: Cups" in displaced(one)


def test_a_hand_edit_outlives_the_office_edit_that_it_refuses(deploy):
    one, other = deploy(), deploy()
    _, revision = shop_file.opened(one)
    write(one, edit := SETTINGS.replace("30", "60"))
    with pytest.raises(EditConflict):
        shop_file.save(one, SETTINGS.replace("Mugs", "Cups"), revision)
    assert agreed(one, other) == edit


def test_a_hand_edit_can_be_taken_back_by_hand(deploy):
    one, other = deploy(), deploy()
    for text in (SETTINGS.replace("30", "60"), SETTINGS):
        write(one, text)
        assert agreed(one, other) == text
    assert not displaced(one)


def test_new_containers_add_their_edits_and_old_ones_undo_nothing(deploy, monkeypatch):
    monkeypatch.setattr(sharing, "_VERSIONS_KEPT", 4)
    first, newer = deploy(), SETTINGS.replace("30", "60")
    for number in range(6):
        rename(first, f"Cups {number}")
    shops = [deploy(newer, without="data/glossary.yml"), deploy(), deploy(newer, without="data/glossary.yml")]
    assert agreed(first, *shops) == newer.replace("Mugs", "Cups 5")
    assert not [shop for shop in (first, *shops) if (shop.folder / "data/glossary.yml").exists()]
    assert not displaced(first)


def test_the_second_folder_does_not_silently_replace_the_first(deploy):
    deploy(SETTINGS.replace("Mugs", "Cups"))
    assert "-name: Cups" in displaced(deploy())


def test_a_slip_does_not_spread_and_its_mending_loses_nothing(deploy):
    one, other = deploy(), deploy()
    write(one, "name: [")
    sharing.catch_up(one)
    rename(other, "Cups")
    write(one, SETTINGS.replace("30", "60"))
    assert agreed(one, other) == SETTINGS.replace("Mugs", "Cups").replace("30", "60")


def test_an_office_draft_reaches_every_folder_and_no_start_publishes_it(deploy):
    one = deploy()
    drafts.save(one, STORY, "", "stories: []\n")
    other = deploy()
    assert (other.folder / STORY).exists()
    assert not drafts.is_deployed(other, Sources.read(other.folder))


@pytest.mark.parametrize("is_new", [False, True])
def test_a_backup_has_the_other_folders_edits_and_a_restore_reaches_it(deploy, tmp_path, is_new):
    one, other = deploy(), deploy()
    rename(other, "Cups")
    saved = back_up(one)
    rename(other, "Jugs")
    if is_new:
        shutil.copy(one.folder / ".env", tmp_path)
    restore(saved, tmp_path if is_new else one.folder, replace=True)
    assert agreed(one, other) == SETTINGS.replace("Mugs", "Cups")

import json
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.models import Character
from characters.services.transfer.importing import CharacterFileError, import_character
from tests.factories import CrusaderFactory, FightFactory, HeroFactory
from tests.pages import text_of

NAME = "Źdźbło Иван 李"


def played_character(player, game):
    if game == "gamebook":
        character = HeroFactory(owner=player.user, gear=["Sword", "Meal"], name=NAME)
        actions = {"section": {"number": 7}, "curse": {"name": "Rot", "score": "psi", "points": 1}}
        actions |= {"bookmark": {}, "check": {"score": "psi"}}
    else:
        character = CrusaderFactory(
            owner=player.user, gear=["Short bow", "Arrow", "Helmet"], race="Elf"
        )
        actions = {"details": {"name": NAME}, "faith": {"deed": "Stealing"}, "level": {}}
    for action, data in (actions | {"note": {"text": "Mind\nthe gap"}}).items():
        player.do(character.get_absolute_url(), action, data)
    url = FightFactory(characters=[character], foes=["Giant rat"]).get_absolute_url()
    player.do(url, "run", until=0)
    player.do(url, "undo")
    return character


def exported(player, character):
    return player.get(character.get_absolute_url() + "export/")


def upload(visitor, data):
    return text_of(visitor.post("/characters/import/", file=SimpleUploadedFile("c.json", data)))


@pytest.mark.parametrize("game", ["gamebook", "crusaders"])
def test_it_comes_back_equal_and_belongs_to_the_importer(player, stranger, game):
    response = exported(player, played_character(player, game))
    assert unquote(response["Content-Disposition"]).endswith(f"''{NAME}.json")
    assert f"Imported {NAME}" in upload(stranger, response.content)
    twin = Character.objects.get(owner=stranger.user)
    assert exported(stranger, twin).json() == response.json()
    assert "nothing left to undo" in stranger.do(twin.get_absolute_url(), "undo")


def test_an_unknown_item_comes_in_as_a_custom_one(player):
    data = exported(player, HeroFactory(owner=player.user, gear=["Sword"])).content.replace(
        b"Sword", b"Moonblade"
    )
    assert "kept as custom items: Moonblade" in upload(player, data)


def edited(path, value):
    def edit(data):
        place = file = json.loads(data)
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = value
        return json.dumps(file).encode()

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: b"[1, 2]", "not a character exported from Haven"),
        (lambda data: b"[" * 100_000, "nested more than 20 deep"),
        (lambda data: data + b" " * 20_000_000, "the most is 20 MB"),
        (edited(["version"], 2), "version 2"),
        (edited(["character", "money"], -1), "character.money"),
        (edited(["character", "name"], "\ud800"), "cannot be read"),
        (edited(["gifts", 0, "source"], "demonic"), "no player character can have"),
        (
            edited(["stats", "race", "traits", 0, "source"], "demonic"),
            "no player character can have",
        ),
        (edited(["possessions", 0, "item", "damage", "sides"], 0), "possessions[0]"),
    ],
)
def test_a_faulty_file_names_its_fault_and_makes_nothing(player, spoil, cause):
    data = exported(player, CrusaderFactory(owner=player.user, gear=["Knife"])).content
    assert cause in upload(player, spoil(data))
    assert Character.objects.count() == 1


def paths(value, path=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, each in inner:
        if path != ("journal",) or key == len(value) - 1:
            yield (*path, key)
            yield from paths(each, (*path, key))


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from([0, -1, 10**9]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=3,
)


@pytest.mark.parametrize("game", ["gamebook", "crusaders"])
def test_any_file_is_refused_or_makes_a_character_whose_pages_open(player, game):
    data = exported(player, played_character(player, game)).content
    edits = st.builds(edited, st.sampled_from(list(paths(json.loads(data)))), ANY_JSON)

    @settings(max_examples=300, suppress_health_check=list(HealthCheck))
    @given(edits.map(lambda edit: edit(data)) | st.binary())
    def check(file):
        try:
            url = import_character(player.user, file).get_absolute_url()
        except CharacterFileError:
            return
        assert {player.get(url + page).status_code for page in ("", "journal/")} == {200}

    check()


@pytest.mark.parametrize(("factory", "score"), [(HeroFactory, "life"), (CrusaderFactory, "faith")])
def test_a_score_that_no_form_could_change_is_refused(player, factory, score):
    data = edited(["stats", score], 5000)(exported(player, factory(owner=player.user)).content)
    assert f"stats.{score}: Ensure this value is less than or equal to 999" in upload(player, data)

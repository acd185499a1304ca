import shutil
import subprocess
from io import BytesIO
from random import Random
from urllib.parse import quote

import pytest
from pypdf import PdfReader

from characters.models import Character, Note, Possession
from characters.services.creation.surprise import surprise_character
from characters.services.sheets import build_sheet
from characters.services.transfer.printing import filled_sheet
from combat.models import GamebookEncounter
from haven import pdf
from rules.engine.items import Gear, Supply
from rules.engine.options import Options
from rules.models import Weapon
from tests.factories import CrusaderFactory, HeroFactory
from tests.pages import links_of, text_of
from tests.paper import Paper

PAPERS = {"a4": (595, 842), "letter": (612, 792)}
MARKUP = '#panic("x") *b* _i_ $x$ [c] <l> @r \\u{41} // `r`'


def printed(visitor, character, paper="letter"):
    return Paper(visitor.get(f"{character.get_absolute_url()}sheet.pdf?paper={paper}"))


def has_font_for(language):
    command = ["fc-list", f":lang={language}"]
    return shutil.which("fc-list") and subprocess.run(command, capture_output=True).stdout


@pytest.mark.parametrize("paper", PAPERS)
def test_c12_an_elf_scout_on_one_page(player, paper):
    gear = ("Elven bow", "Arrow", "Helmet")
    elf = CrusaderFactory(owner=player.user, gear=gear, age="Adult", race="Elf", profession="Scout")
    sheet = printed(player, elf, paper)
    assert len(sheet.pages) == 1
    assert sheet.size == PAPERS[paper]
    assert sheet.title == "Odo"
    assert not sheet.lacks(
        *("Faith", "Dexterity 3D+2", "6D+2", "Elven bow 7D+2", "Arrow ×20", "Helmet +1"),
        *("Healing", "Swimming", "Night vision", "Common, Elvish", "Notes", "the Haven site"),
    )
    assert not sheet.faults()


def test_a_hero_on_one_page(player):
    sheet = printed(player, HeroFactory(owner=player.user, gear=["Sword", "Shield", "Meal"]))
    assert len(sheet.pages) == 1
    assert sheet.text.count("Foe") == 6
    assert sheet.text.count("Initial") == 4
    assert not sheet.lacks("Aldric", "10 + 1 = 11", "Sword", "Shield", "Meals", "1 left")
    assert not sheet.faults()


@pytest.mark.parametrize("game", ["crusaders", "gamebook"])
def test_any_starting_character_fits_the_shorter_paper(player, game):
    for seed in range(25):
        character = surprise_character(player.user, game, Random(seed))
        sheet = printed(player, character)
        assert len(sheet.pages) == 1, seed
        assert not sheet.lacks(*map(str, character.possessions.all()))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("factory", "kind"), [(CrusaderFactory, Supply), (HeroFactory, Gear)])
def test_a_long_sheet_flows_on_under_its_headings(player, paper, factory, kind):
    character = factory(owner=player.user)
    things = [f"Thing{number:02} with a long name that needs a second line" for number in range(60)]
    words = [f"word{number:04}" for number in range(2000)]
    Possession.objects.bulk_create(
        Possession(character=character, item=kind(name=name), quantity=1)
        for name in (*things, "W" * 80)
    )
    Character.objects.update(history=" ".join(words), name="M" * 80, player="N" * 80)
    sheet = printed(player, character, paper)
    assert not sheet.lacks(*things, *words, "W" * 80, "M" * 80, "N" * 80)
    assert not sheet.faults()
    assert len(sheet.pages) > 2
    heading = "Gear"
    assert all(heading in page for page in sheet.pages if "Thing" in page)
    assert all("Notes" in page for page in sheet.pages if "word" in page)


@pytest.mark.parametrize(
    ("name", "language"),
    [("Źdźbło Иван Ζωή", ""), ("Źdźbło Иван 李", "zh-cn"), ("さくら 김", "ko")],
)
def test_every_letter_prints_and_names_the_file(player, name, language):
    if language and not has_font_for(language):
        pytest.skip(f"This machine has no font for {language}.")
    response = player.get(
        f"{HeroFactory(owner=player.user, name=name).get_absolute_url()}sheet.pdf"
    )
    assert not Paper(response).lacks(name)
    assert response["Content-Disposition"] == f"inline; filename*=utf-8''{quote(name)}.pdf"


def test_a_letter_that_no_font_has_is_named_and_the_browser_offered(player):
    hero = HeroFactory(owner=player.user, name="Al \u0378")
    response = player.get(f"{hero.get_absolute_url()}sheet.pdf")
    assert response.status_code == 422
    assert "has the letter “\u0378”" in text_of(response)
    assert f"{hero.get_absolute_url()}#print" in links_of(response)


def test_text_is_never_markup_and_control_characters_are_dropped(player):
    hero = HeroFactory(owner=player.user, name=MARKUP)
    Note.objects.create(character=hero, clock=0, text=f"a\x01\x0b\x85b\r\n{MARKUP} \\b\\u0001")
    assert not printed(player, hero).lacks(f"ab {MARKUP} \\b\\u0001")


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("game", "most"), [("crusaders", 2), ("gamebook", 1)])
def test_blank_sheets_and_references_need_no_account(visitor, game, most, paper):
    blank = Paper(visitor.get(f"/rules/{game}/blank.pdf?paper={paper}"))
    leaf = Paper(visitor.get(f"/rules/{game}/reference.pdf?paper={paper}"))
    assert len(blank.pages) == 1
    assert len(leaf.pages) == most
    assert not blank.faults() + leaf.faults()


def test_the_reference_has_the_campaigns_prices_and_house_rules(crusaders_group):
    Weapon.objects.filter(pk=crusaders_group.row(Weapon, "Mace").pk).update(
        price=77, column_origins={"price": "house"}
    )
    crusaders_group.set(options=Options(defeat_is_death=True))
    leaf = Paper(
        crusaders_group.player.get(f"{crusaders_group.url}rules/reference.pdf?paper=letter")
    )
    assert not leaf.lacks("77†", "a fighter is dead", "The Long Road", "Charging")
    assert len(leaf.pages) == 2
    assert "Laser" not in leaf.text


def test_the_whole_party_and_the_encounters(gamebook_group):
    sheets = Paper(gamebook_group.referee.get(f"{gamebook_group.url}party.pdf"))
    assert [page.split()[0] for page in sheets.pages] == ["Ann", "Bob"]
    every = Paper(gamebook_group.referee.get(f"{gamebook_group.url}encounters.pdf"))
    assert not every.lacks("2–4 you lose 5 in 2 hits", "Group Skill 14/12/11", "Goblin")
    orc = gamebook_group.row(GamebookEncounter, "The Orc")
    one = Paper(
        gamebook_group.referee.get(f"{gamebook_group.url}encounters.pdf?encounter={orc.pk}")
    )
    assert one.lacks("7–12 you hit Orc for weapon damage −1", "Goblin") == ["Goblin"]


def test_an_unknown_paper_is_refused(visitor):
    assert visitor.get("/rules/gamebook/blank.pdf?paper=a0").status_code == 400


def test_a_partys_pdf_says_whose_sheet_has_the_letter(gamebook_group):
    Character.objects.filter(pk=gamebook_group.bob.pk).update(history="\u0378")
    said = gamebook_group.referee.read(f"{gamebook_group.url}party.pdf")
    assert "Print Bob from" in said
    assert "Print Ann from" not in said


def test_a_sheet_too_long_for_a_pdf_is_sent_to_the_browser_untypeset(player, monkeypatch):
    hero = HeroFactory(owner=player.user)
    Note.objects.bulk_create(Note(character=hero, clock=0, text="word " * 4000) for _ in range(100))
    monkeypatch.delattr(pdf, "_compiler")

    reply = player.client.get(f"{hero.get_absolute_url()}sheet.pdf")

    assert reply.status_code == 422
    assert "That PDF would be too long" in text_of(reply)
    assert f"{hero.get_absolute_url()}#print" in links_of(reply)


def test_fifty_sheets_go_into_one_pdf(db):
    sheet = filled_sheet(build_sheet(CrusaderFactory(gear=["Knife"])))
    assert len(PdfReader(BytesIO(pdf.typeset("Party", [sheet] * 50, "a4"))).pages) == 50

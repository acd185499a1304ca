import datetime
import io
from contextlib import suppress
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from combat.models import GamebookEncounter
from rules.engine.errors import RuleError
from rules.models import Language, Race, Rulebook, Supply, Weapon
from rules.services.catalogue import tables_of
from rules.services.spreadsheets import write_csv, write_xlsx
from rules.services.table_files import read_table
from rules.services.table_writer import write_lines
from tests.pages import text_of
from tests.rules.files import BY_SLUG, exported, load, workbook

pytestmark = pytest.mark.django_db

CLEAN = "name,price,weight,need\nCafé crème,30,0.5,food\n"


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("slug", BY_SLUG)
def test_an_export_imports_back_unchanged(slug, write):
    before = exported(slug)
    report = load(slug, write(before), whole=True)
    assert report.added == []
    assert report.changed == []
    assert report.removed == []
    assert exported(slug) == before


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "NAME;Price (¥);Weight;NEED\rCafé crème;¥30;0,5;Food\r",
        "Our supplies, 2026\n\n,,,\nneed,weight,name,price,\n\n"
        ' food ,"0,50 lb", Café crème ,"30,00 ¥",\n,,,,\n',
        "sep=;\nname;price;weight;need\nCafé crème;30.0;.5;food",
        workbook(
            ["Supplies"],
            [],
            [None, "Name", "Price", "Weight", "Need"],
            [None, "Café crème", 30.0, 0.5, "food"],
        ),
    ],
)
def test_a_file_as_people_save_it(data):
    assert load("supplies", data).added == ["Café crème"]
    row = Supply.objects.get(name="Café crème")
    assert row.price == 30
    assert float(row.weight) == 0.5
    assert row.need == "food"
    assert row.origin == "house"


def test_a_plus_that_the_spreadsheet_took_away():
    assert load("ages", "name,dexterity\nyoung,1\n").unchanged == 1
    assert load("ages", workbook(["name", "strength"], ["Young", 2])).changed == [
        "Young: strength -1 → +2"
    ]


@pytest.mark.parametrize(
    ("slug", "data", "cause"),
    [
        ("supplies", CLEAN + "Soap,cheap,1,\n", "Row 3, price: “cheap” is not a number"),
        ("supplies", CLEAN + "Soap,2.5,1,\n", "Row 3, price: “2.5” is not a whole number"),
        ("supplies", CLEAN + "Soap,-2,1,\n", "Row 3, price: Ensure this value is greater"),
        ("supplies", CLEAN + "Soap,2,0,5,food\n", "Row 3: it has more cells"),
        ("supplies", CLEAN + "Soap,2", "Row 3: it has fewer cells"),
        ("supplies", CLEAN + '"Soap,2,1,\nOil,1,1,\n', "Row 3: a cell runs over several lines"),
        ("supplies", CLEAN + "café crème,2,1,\n", "Row 3: Café crème is in row 2 already"),
        ("supplies", "name,cost\nSoap,2\n", "Row 2, price: the file needs this column"),
        ("supplies", 'name,price,Remarks\nSoap,2,"So\nOil,1,\n', "Row 2: a cell runs over several"),
        ("supplies", "name,weight\nSoap,2\n", "Row 2, price: the file needs this column"),
        ("supplies", "", "No row names the columns"),
        ("supplies", b"PK\x03\x04 cut off", "damaged"),
        ("ages", "name,strength\nYoung,#NAME?\n", "Row 2, strength: the spreadsheet has turned it"),
        (
            "ages",
            workbook(["name", "strength"], ["Young", "=+1D"]),
            "Row 2, strength: the spreadsheet",
        ),
        (
            "gamebook-encounters",
            workbook(["name", "group_skills"], ["Pack", datetime.date(2011, 12, 14)]),
            "into the date",
        ),
        ("weapons", "name,skill\nKnife,Spoons\n", "Row 2, skill: “Spoons” is not"),
        ("traits", "race,name,kind,source\nElf,Hex,ability,demonic\n", "Row 2: Hex is demonic"),
        ("gifts", "name,high\nWisdom,5\n", "A roll of 6 has no gift"),
        ("gifts", "name,high\nWisdom,8\n", "A roll of 8 has more than one gift"),
        ("faith-levels", "name,low\nWavering,-8\n", "A Faith of -9 has no level"),
        ("combat-results", "result,hero_loses,foe_loses\n17,0,k\n", "A result of 16 has no column"),
        (
            "gamebook-bands",
            "encounter,low,high,hero_loses\nThe Orc,2,11,3\n",
            "The Orc: A roll of 12 has no band",
        ),
    ],
)
def test_a_fault_names_its_row_and_changes_nothing(slug, data, cause):
    before = exported(slug)
    with pytest.raises(RuleError) as refusal:
        load(slug, data)
    assert cause in str(refusal.value)
    assert exported(slug) == before


def test_a_new_race_with_its_traits_needs_no_code():
    load(
        "races",
        "name,dexterity,hit points,lifespan,least height,least weight\nGnome,3D,12,300,30,40\n",
    )
    load(
        "traits",
        "race,name,kind,effect,amount,applies to\ngnome,Quick,Ability,statistic,+1D,dodge\n",
    )
    (trait,) = Race.objects.get(name="Gnome").spec().traits
    assert trait.pips_at(1) == 3
    assert trait.applies_to == ("dodge",)


def test_an_encounters_parts_are_replaced_and_others_left_alone():
    load("gamebook-bands", "encounter,from,to,hero loses\nThe Orc,2,12,1\n")
    bands = {row.name: row.bands.count() for row in GamebookEncounter.objects.all()}
    assert bands["The Orc"] == 1
    assert bands["The Huntsman and his dog"] == 5


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "'=x", "'tis"])
def test_exported_text_never_runs_and_comes_back_the_same(name):
    Language.objects.create(rulebook=Rulebook.starter("crusaders"), name=name)
    rows = exported("languages")
    assert write_csv(rows).decode().splitlines()[-1].startswith("'")
    cell = list(load_workbook(io.BytesIO(write_xlsx(rows))).active.rows)[-1][0]
    assert cell.value == name
    assert cell.data_type == "s"
    assert [load("languages", write(rows)).added for write in (write_csv, write_xlsx)] == [[], []]


@settings(max_examples=150)
@given(st.sampled_from(sorted(BY_SLUG)), st.data())
def test_any_cell_is_read_or_refused(slug, data):
    header, *rows = exported(slug)
    row = list(rows[0]) if rows else [""] * len(header)
    odd = st.one_of(st.text(st.characters(codec="utf-8"), max_size=90), st.integers(), st.floats())
    row[data.draw(st.integers(0, len(row) - 1))] = data.draw(odd)
    with suppress(RuleError):
        report = load(slug, write_csv([header, row]))
        assert len(report.added) + len(report.changed) + report.unchanged <= 1


def test_admin_previews_before_it_saves(crusaders_group):
    url = "/admin/rules/supply/import/supplies/file/"
    preview = crusaders_group.referee.post(url, file=SimpleUploadedFile("s.csv", CLEAN.encode()))
    assert "To add (1) Café crème" in text_of(preview)
    assert not Supply.objects.filter(name="Café crème").exists()
    assert "1 added" in text_of(
        crusaders_group.referee.post(url, previewed=preview.context["previewed"])
    )
    assert Supply.objects.get(name="Café crème").rulebook == crusaders_group.campaign.rulebook


def test_names_that_look_alike_are_one_row_and_sums_are_no_row(crusaders_group):
    table, rulebook = tables_of(Supply)[0], crusaders_group.campaign.rulebook

    def write(text):
        return write_lines(table, rulebook, read_table(table, text.encode())[0], whole=False)

    assert write("name,price\nplain\u00a0 clothes,3E+01").changed == ["Plain clothes: price 5 → 30"]
    with pytest.raises(RuleError, match="Row 3: “Total” looks like a row of sums"):
        write("name,price\nCloak,4\nTotal,4")


def test_a_trait_takes_nothing_from_another_in_its_place():
    load("traits", "race,name,kind\nElf,Keen nose,ability\n")
    (trait,) = Race.objects.get(name="Elf").traits.all()
    assert trait.name == "Keen nose"
    assert trait.effect == ""
    assert trait.applies_to == ""


def test_leaving_out_one_trait_leaves_the_others_as_they_were():
    header, *rows = exported("traits")
    elves = [row for row in rows if row[0] == "Elf"]
    report = load("traits", write_csv([header, *elves[1:]]))
    assert report.changed == []
    assert report.removed == [f"Elf: {elves[0][1]}"]


def test_a_band_takes_nothing_from_another_in_its_place():
    load("gamebook-bands", "encounter,from,to,hero hits\nThe Orc,2,12,Orc\n")
    assert GamebookEncounter.objects.get(name="The Orc").bands.get().hero_loses == 0


@pytest.mark.parametrize(("slug", "verb"), [("races", "Retire"), ("traits", "Delete")])
def test_the_import_page_says_what_becomes_of_rows_left_out(crusaders_group, slug, verb):
    url = f"/admin/rules/race/import/{slug}/file/"
    assert f"{verb} the rows that the file leaves out" in crusaders_group.referee.read(url)


def test_a_hybrid_group_is_resized_by_two_files():
    pack = "The Huntsman and two dogs"
    load("gamebook-encounters", f"name,group_skills\n{pack},17/14/12/11\n")
    load("gamebook-members", f"encounter,foe,count\n{pack},Hunting Dog,3\n{pack},Huntsman,1\n")
    spec = GamebookEncounter.objects.get(name=pack).spec()
    assert len(spec.foes) == 4
    assert spec.group_skills == (17, 14, 12, 11)


def test_a_no_break_space_does_not_make_a_skill_another():
    silent = "Silent\N{NO-BREAK SPACE}movement"
    load("traits", f"race,name,applies_to\nElf,{silent},{silent}\n")
    assert list(Race.objects.get(name="Elf").spec().skills) == ["Silent movement"]


def test_an_extra_column_is_left_out_with_a_note(owner):
    text = 'name,Remarks,price\nSoap,"Ask Bob.\nHe knows.",2\n,See above,\nOil,,1\n'
    file = SimpleUploadedFile("supplies.csv", text.encode())
    said = text_of(owner.post("/admin/rules/supply/import/supplies/file/", file=file))
    assert "Left out, as no column of this table: “Remarks”." in said
    assert load("supplies", text).added == ["Soap", "Oil"]
    assert Supply.objects.get(name="Soap").price == 2


def test_a_whole_number_may_end_in_a_zero_decimal():
    load("weapons", "name,hands,iron\nKnife,2.0,0.0\n")
    knife = Weapon.objects.get(name="Knife")
    assert knife.hands == 2
    assert not knife.iron


def test_a_formula_that_gives_nothing_is_a_blank():
    """As Excel and LibreOffice store one: of the type `str`, with an empty value."""
    made, saved = io.BytesIO(workbook(["name", "price", "heals"], ["Soap", 2, '=""'])), io.BytesIO()
    with ZipFile(made) as source, ZipFile(saved, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'r="C2"', b'r="C2" t="str"'))
    load("supplies", saved.getvalue())
    assert Supply.objects.get(name="Soap").heals == ""

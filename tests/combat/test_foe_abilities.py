"""A referee defines a foe's abilities, and the starter foes have some."""

from io import BytesIO
from random import Random
from statistics import mean

import pytest
from pypdf import PdfReader

from characters.services.creation.surprise import surprise_character
from characters.services.sheets import build_sheet
from combat.models import CrusadersEncounter, CrusadersFoe, GamebookFoe
from combat.services import bestiary
from combat.services.fights import start_play, unrolled_fight_maker
from combat.services.loaded_fight import fighter_from
from combat.services.pasting import save_reading
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fight import driver
from rules.engine.fight.choices import Controller
from rules.engine.odds.forecast import Forecast
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.terms import Era
from rules.models import Rulebook
from rules.services.catalogue import tables_of
from rules.services.table_files import read_table
from rules.services.table_writer import write_lines
from tests.admin_forms import change_url, edit_row
from tests.factories import CampaignFactory
from tests.group import Group
from tests.pages import text_of

pytestmark = pytest.mark.django_db

GLARE = "Power: Glare (inborn), resist mind 12, afraid for 2 turns"
IN_WORDS = "one opponent must beat 12 on a counter-roll against mind, or is afraid for 2 turns."


@pytest.fixture
def group():
    return Group("crusaders")


def test_admin_takes_lines_and_tells_them_in_plain_words_there_and_in_the_pdf(group):
    rat = group.row(CrusadersFoe, "Giant rat")
    edit_row(group.referee, rat, {"abilities": f"{GLARE}\r\n\r\nregains two"})
    assert group.row(CrusadersFoe, "Giant rat").abilities == f"{GLARE}; Regains 2"
    assert IN_WORDS in group.referee.read(change_url(rat))
    pages = PdfReader(BytesIO(group.referee.get(f"{group.url}encounters.pdf").content)).pages
    assert IN_WORDS in " ".join(" ".join(page.extract_text().split()) for page in pages)


def test_admin_refuses_a_power_with_its_cause_and_keeps_the_typing(group):
    rat = group.row(CrusadersFoe, "Giant rat")
    page = text_of(edit_row(group.referee, rat, {"abilities": "Power: Glare (inborn)"}))
    assert "Glare: it needs an attack roll or a counter-roll" in page
    assert group.row(CrusadersFoe, "Giant rat").abilities == ""


def test_a_spreadsheet_defines_them_or_is_refused_with_the_row(group):
    def take(cell):
        table = tables_of(CrusadersFoe)[0]
        lines, _ = read_table(table, f'name,abilities\nWolf,"{cell}"'.encode())
        write_lines(table, group.campaign.rulebook, lines, whole=False)

    take(f"{GLARE};never yields")
    assert group.row(CrusadersFoe, "Wolf").spec().abilities.never_yields
    with pytest.raises(RuleError, match=r"Row 2.*names its source"):
        take("Power: Glare, resist mind 12, afraid")


def test_a_pasted_foe_is_saved_with_them(group):
    reading = read_stat_blocks(f"Wisp: HP 3, Dodge 5D, Perception 4D\n{GLARE}")
    wisp = save_reading(reading, group.campaign.rulebook)
    wisp.full_clean()
    assert wisp.spec() == reading.encounter().foes[0]


def test_every_starter_foe_is_valid_and_in_havens_own_spelling():
    for foe in (*CrusadersFoe.objects.all(), *GamebookFoe.objects.all()):
        stored = foe.abilities
        foe.full_clean()
        assert foe.abilities == stored
    assert GamebookFoe.objects.filter(rulebook=Rulebook.starter("gamebook")).count() >= 20


def test_a_campaign_keeps_its_rows_and_takes_the_starter_ones_that_it_lacks(group):
    rows = {"rulebook": group.campaign.rulebook}
    CrusadersEncounter.objects.filter(name="The troll's bridge", **rows).delete()
    CrusadersFoe.objects.filter(name="Troll", **rows).delete()
    CrusadersFoe.objects.filter(name="Dragon", **rows).update(hit_points=7)

    def take(model):
        url = f"/admin/combat/{model}/starter-rows/?rulebook={group.campaign.rulebook_id}"
        return text_of(group.referee.client.post(url, follow=True))

    assert "Add to that table first" in take("crusadersencounter")
    assert "Added Troll." in take("crusadersfoe")
    assert "Added The troll's bridge." in take("crusadersencounter")
    assert group.row(CrusadersFoe, "Dragon").hit_points == 7
    assert group.row(CrusadersEncounter, "The troll's bridge").spec().foes[0].abilities.regains


def new_party(campaign, size=3):
    made = (
        surprise_character(campaign.referee, "crusaders", Random(seed), group=campaign)
        for seed in range(size)
    )
    return [fighter_from(build_sheet(character)) for character in made]


@pytest.mark.parametrize("era", Era)
def test_each_era_has_ten_foes_and_encounters_from_easy_to_deadly(era):
    campaign = CampaignFactory(game="crusaders", era=era.value)
    made, line_up = new_party(campaign, 12), unrolled_fight_maker(campaign)

    def chance(party, encounter):
        runs = iter(range(40))
        forecast = Forecast(line_up(party, encounter.spec()))
        return forecast.estimate(enough=lambda: next(runs, None) is None).win

    # Parties differ widely, so an encounter is judged by its mean over four of them.
    chances = sorted(
        mean(chance(made[first : first + 3], encounter) for first in range(0, 12, 3))
        for encounter in bestiary.encounters_for(campaign)
    )
    assert len(bestiary.foes_for(campaign)) >= 10
    assert chances[0] < 0.3
    assert any(0.4 < each < 0.95 for each in chances)
    assert chances[-1] > 0.97


def test_the_starter_ambush_seldom_fells_anyone_before_they_can_act():
    campaign = CampaignFactory(game="crusaders")
    ambush = CrusadersEncounter.objects.get(
        rulebook=campaign.rulebook, name="Roadside ambush"
    ).spec()
    felled = 0
    for alone in new_party(campaign, 5):
        for seed in range(100):
            play = start_play(campaign, [alone], ambush, RandomDice(Random(seed)))
            driver.play_automatic_choices(
                play, {}, lambda each: Controller.PLAYER if each.is_player else Controller.HAVEN
            )
            felled += not play.state.fighters[0].life
    assert felled <= 5

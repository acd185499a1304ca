import pytest

from characters.models import Character
from rules.engine.terms import Attribute, Era
from rules.models import Profession, Race
from tests.characters.helpers import buy, fresh, pack
from tests.factories import CrusaderFactory, DraftCrusaderFactory
from tests.pages import select, text_of

FARMER = {"profession": "Farmer", "race": "Hobbit", "age": "Middle-aged", "name": "Odo"}


def step(character, slug):
    return f"/characters/{character.pk}/make/{slug}/"


def picks(**ranks):
    return {f"skill:{name}": rank for name, rank in ranks.items()}


def ranks(character):
    return {row.name: row.spec().rank for row in character.skills.all()}


@pytest.fixture
def odo(player):
    return DraftCrusaderFactory(owner=player.user)


def test_the_whole_wizard(visitor, dice):
    visitor.post("/characters/new/", game="crusaders")
    odo = Character.objects.get()
    assert "Who are you?" in visitor.do(step(odo, "era"), "era", era="fantasy", goto="background")
    visitor.do(step(odo, "background"), "background", FARMER, gender="Male", goto="skills")
    visitor.do(step(odo, "skills"), "skills", picks(Farming=2, Cooking=1))
    dice.extend([97, 25, 28, 99, 3])
    assert "Healing: rolled again" in visitor.do(step(odo, "gifts"), "gifts")
    details = {"name": "Odo", "feet": 4, "inches": 2, "weight": 120, "languages": ["Latin"]}
    sheet = visitor.do(step(odo, "details"), "details", details, history="Born late.", finish="yes")
    for shown in (
        "Hit Points 19",
        "Cooking 5D+1 rank 2",
        "Wisdom",
        "4′2″",
        "Common, Latin",
        "late",
    ):
        assert shown in sheet


def test_every_race_and_profession_works_in_each_of_its_eras(player):
    rows = [("race", row) for row in Race.objects.all()]
    rows += [("profession", row) for row in Profession.objects.all()]
    assert len(rows) == 22
    for table, row in rows:
        for era in row.eras or list(Era):
            character = CrusaderFactory(
                owner=player.user, era=era, **{"race": "Human", table: row.name}
            )
            assert row.name in player.read(character.get_absolute_url())


def test_the_sums_follow_unsaved_choices(player, odo):
    scout = {"profession": "Scout", "race": "Elf", "age": "Adult", "preview": 1}
    assert "aim 6D+2" in player.do(step(odo, "background"), "background", scout)
    assert fresh(odo).crusader.race.name == "Hobbit"


def test_the_picks_left_follow_unsaved_choices(player, odo):
    said = player.do(step(odo, "skills"), "skills", picks(Swords=2, Riding=1), preview=1)
    assert said == "Picks left: Combat 0 Profession 3 Other 2 Any kind 0"


def test_a_race_of_another_era_is_refused(player, odo):
    said = player.do(step(odo, "background"), "background", FARMER, race="Triops")
    assert "Triops cannot be chosen in this era" in said


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        (picks(Swords=2, Axes=1), "1 pick too many"),
        (picks(Cooking=2), "Cooking cannot go above rank 2"),
        (picks(Surgery=1), "Surgery is not a skill of your profession"),
        (picks(Pistols=1), "Pistols is not a skill of your profession and era"),
    ],
)
def test_c8_an_illegal_skill_changes_nothing(player, odo, chosen, cause):
    url = step(odo, "skills")
    response = player.post(url, player.form(url, "skills") | chosen | picks(Riding=1))
    assert cause in text_of(response)
    assert select(response, 'input[name="skill:Riding"][value="1"][aria-label="Rank 1"][checked]')
    assert ranks(odo) == {"Cooking": 1, "Silent movement": 1}


def test_going_back_keeps_choices_and_dice(player, odo, dice):
    player.do(step(odo, "skills"), "skills", picks(Farming=1), goto="background")
    dice.append(25)
    player.do(step(odo, "gifts"), "gifts")
    player.do(step(odo, "era"), "era", era="fantasy")
    player.do(step(odo, "background"), "background", FARMER)
    assert "not rolled again" in player.do(step(odo, "gifts"), "gifts")
    assert ranks(odo)["Farming"] == 1
    assert odo.gifts.get().name == "Healing"


def test_a_change_that_voids_later_choices_asks_first(player, odo):
    player.do(step(odo, "skills"), "skills", picks(Farming=1, Swords=2, Riding=1))
    change = FARMER | {"profession": "Healer", "age": "Adult"}
    said = player.do(step(odo, "background"), "background", change)
    assert "would take away: a rank of Swords and the skill Farming." in said
    assert fresh(odo).crusader.profession.name == "Farmer"
    assert ranks(odo)["Swords"] == 2
    player.do(step(odo, "background"), "background", change, agreed="skills")
    assert ranks(odo) == {"Swords": 1, "Riding": 1, "Cooking": 1, "Silent movement": 1}


def test_agreeing_covers_only_what_the_warning_listed(player, odo):
    player.do(step(odo, "skills"), "skills", picks(Farming=1, Swords=2))
    agreed = {"agreed": "skills", "warned": ["the skill Farming"]}
    change = FARMER | {"profession": "Healer", "age": "Adult"}
    said = player.do(step(odo, "background"), "background", change | agreed)
    assert "would take away: a rank of Swords and the skill Farming." in said
    assert ranks(odo)["Swords"] == 2


def test_keeping_it_as_it_was_saves_the_name(player, odo):
    change = FARMER | {"profession": "Healer", "name": "Odo Brown", "keep": "background"}
    player.do(step(odo, "background"), "background", change)
    assert fresh(odo).name == "Odo Brown"
    assert fresh(odo).crusader.profession.name == "Farmer"


def test_keeping_the_era_takes_nothing_away(player, odo):
    player.do(step(odo, "era"), "era", era="future", keep="era")
    assert fresh(odo).campaign.era == "fantasy"


def test_another_era_refunds_its_goods(player, odo):
    buy(odo, "Leather armour", "Knife")
    said = player.do(step(odo, "era"), "era", era="future", agreed="background")
    assert "took away the race Hobbit and Leather armour (¥15 back)" in said
    assert fresh(odo).money == 97
    assert pack(odo) == [("Knife", 1)]
    assert ranks(odo) == {}


def test_a_half_done_wizard_cannot_be_finished(player, odo):
    player.do(step(odo, "skills"), "skills", picks(Farming=1))
    said = player.do(step(odo, "details"), "details", name="Odo", history="Kept.", finish="yes")
    assert "Roll for spiritual gifts first" in said
    assert not fresh(odo).finished
    assert ranks(odo)["Farming"] == 1
    assert fresh(odo).history == "Kept."


def test_a_later_step_names_the_one_that_it_needs(visitor):
    visitor.post("/characters/new/", game="crusaders")
    assert "Choose an era first" in visitor.read(step(Character.objects.get(), "details"))


def test_c13_too_many_languages(player, odo):
    said = player.do(step(odo, "details"), "details", name="Odo", languages=["Latin", "Greek"])
    assert "allows 1 more language, not 2" in said


def test_c11_an_odd_height_warns_but_never_blocks(player):
    odo = CrusaderFactory(owner=player.user)
    Character.objects.update(finished=False)
    said = player.do(step(odo, "details"), "details", name="Odo", feet=7, finish="yes")
    assert "That height is outside the usual range" in said


def test_picks_left_over_can_be_spent_but_not_taken_back(player):
    odo = CrusaderFactory(owner=player.user)
    url = f"/characters/{odo.pk}/skills/"
    assert "Spend 6 more picks" in player.do(url, "skills", picks(Swords=1))
    assert "cannot be given up" in player.do(url, "skills", picks(Swimming=0))


@pytest.fixture
def paper_draft(player):
    """A draft that is being copied from paper, with no scores typed yet."""
    character = DraftCrusaderFactory(owner=player.user)
    player.do(step(character, "era"), "era", era="fantasy", from_paper="on")
    return character


def type_scores(player, character):
    scores = dict.fromkeys(Attribute, "4D") | {"hit_points": 30, "level": 1}
    player.do(step(character, "paper"), "paper", scores, wounds=0, faith=0, money=0)


def test_a_step_that_the_choice_just_made_has_removed_leads_on(player, odo):
    said = player.do(step(odo, "era"), "era", era="fantasy", from_paper="on", goto="gifts")
    assert "Hit Points lost" in said
    assert player.get(step(odo, "nonsense")).status_code == 404


def test_scores_from_paper_cannot_be_skipped(player, paper_draft):
    assert "Type in your scores first" in player.read(step(paper_draft, "skills"))


def test_another_race_asks_before_it_changes_scores_from_paper(player, paper_draft):
    type_scores(player, paper_draft)
    url, human = step(paper_draft, "background"), FARMER | {"race": "Human"}
    assert "take away" not in player.do(url, "background", FARMER)
    assert "would take away: the scores that you typed in" in player.do(url, "background", human)
    player.do(url, "background", human, agreed="yes")
    assert fresh(paper_draft).crusader.adjustments == {}


def test_a_finished_copy_learns_no_more_languages_than_the_rules_allow(player, paper_draft):
    type_scores(player, paper_draft)
    player.do(step(paper_draft, "skills"), "skills", picks(Swimming=1))
    three = {"name": "Odo", "languages": ["Elvish", "Dwarvish", "Goblin"]}
    player.do(step(paper_draft, "details"), "details", three, finish="yes")
    more = three | {"languages": [*three["languages"], "Giant"]}
    assert "not 4" in player.do(paper_draft.get_absolute_url(), "details", more)
    assert len(fresh(paper_draft).crusader.languages) == 3

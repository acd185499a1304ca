import pytest

from characters.services.sheets import build_sheet
from rules.engine.options import Options
from rules.models import Campaign
from tests.characters.helpers import fresh, key_of, pack
from tests.combat.arena import start_bestiary_fight
from tests.factories import FightFactory, HeroFactory
from tests.pages import select, text_of


class Reader:
    """A player with one hero's sheet open."""

    def __init__(self, player, *gear, **scores):
        self.player, self.hero = player, HeroFactory(owner=player.user, gear=gear, **scores)
        self.url = self.hero.get_absolute_url()

    def do(self, action, **fields):
        return self.player.do(self.url, action, fields)

    def move(self, score, points, limit="keep", **more):
        way = 1 if points > 0 else -1
        return self.do("points", score=score, amount=abs(points), way=way, limit=limit, **more)

    def wait(self, hours, resting=False):
        return self.do("time", amount=hours, way=1 if resting else -1)

    def use(self, name):
        return self.do("use", item=key_of(self.hero, name))

    @property
    def stats(self):
        return fresh(self.hero).hero


def test_g10_a_check_shows_its_chance_and_cost_then_pays(player, dice):
    reader = Reader(player, strength=10)
    assert "Test Strength 38% · costs 1" in player.read(reader.url)  # 81 of 216 rolls are below 10.
    dice.extend([3, 3, 3])
    assert "9 against 10, a success" in reader.do("check", score="strength")
    assert reader.stats.strength == 9


def test_g9_g10_a_retry_faces_the_lowered_score(player, dice):
    reader = Reader(player, psi=11)
    dice.extend([3, 4, 4, 3, 3, 4, 2, 3, 3])
    first, second, third = (reader.do("check", score="psi") for _ in range(3))
    assert "Roll again" in first
    assert "Roll again" in second
    assert "Roll again" not in third
    assert "8 against 9, a success" in third
    assert reader.stats.psi == 8


def test_g9_a_tie_can_be_accepted(player, dice):
    reader = Reader(player, psi=11)
    dice.extend([3, 4, 4])
    reader.do("check", score="psi")
    assert "Roll again" not in reader.do("accept")
    assert reader.stats.psi == 10


def test_g11_gear_does_not_count_on_skill_checks_without_the_option(player, dice):
    reader = Reader(player, "Chainmail", "Shield", skill=9)
    dice.extend([3, 3, 3, 3, 3, 4, 3, 3, 4])
    assert "9 against 9, a tie" in reader.do("check", score="skill")
    assert "10 against 9, a failure" in reader.do("check", score="skill")
    Campaign.objects.update(options=Options(gear_on_skill_checks=True))
    assert "10 against 11, a success" in reader.do("check", score="skill")
    assert reader.stats.skill == 9


def test_g4_a_meal_heals_once_in_24_hours(player):
    reader = Reader(player, "Meal", "Meal", "Meal", life=12)
    reader.move("life", -1)
    reader.use("Meal")
    assert reader.stats.life == 12
    reader.move("life", -5)
    assert "Heals again in 1 h" in reader.wait(23)
    assert "the next in 1 hour" in reader.use("Meal")
    assert reader.stats.life == 7
    assert pack(reader.hero) == [("Meal", 2)]
    reader.wait(1)
    reader.use("Meal")
    assert reader.stats.life == 9
    assert pack(reader.hero) == [("Meal", 1)]


def test_g5_only_unbroken_rest_restores(player):
    reader = Reader(player, strength=10, skill=9)
    reader.move("strength", -3)
    reader.move("skill", -1)
    reader.move("psi", 2, "pass")
    for hours, resting in ((2, True), (1, False), (2, True)):
        reader.wait(hours, resting)
    assert reader.stats.strength == 7
    reader.wait(4, resting=True)
    assert reader.stats.strength == 10
    assert reader.stats.skill == 8
    assert reader.stats.psi == 13


def test_g4_g6_a_potion_works_in_a_fight_and_a_meal_does_not(player):
    reader = Reader(player, "Healing potion", "Meal")
    reader.move("life", -9)
    url = FightFactory(characters=[reader.hero], foes=["Goblin"]).get_absolute_url()
    assert "is in a fight" in reader.use("Meal")
    assert "You: 11 of 14" in player.do(url, "use", item=key_of(reader.hero, "Healing potion"))


@pytest.mark.parametrize(
    ("limit", "life", "initial"), [("keep", 14, 14), ("move", 16, 17), ("pass", 16, 14)]
)
def test_g2_the_initial_value(player, limit, life, initial):
    reader = Reader(player)
    reader.move("life", -1)
    reader.move("life", 3, limit)
    assert reader.stats.life == life
    assert reader.stats.life_initial == initial


def test_g3_healing_does_not_reverse_death_and_undo_does(player):
    reader = Reader(player, "Healing potion")
    reader.move("life", -99)
    assert "is dead" in reader.use("Healing potion")
    assert "is dead" in reader.move("life", 3)
    reader.do("undo")
    assert reader.stats.life == 14


def test_g7_a_curse_holds_until_cured(player):
    reader = Reader(player, skill=10)
    assert "Mummy rot Skill −2" in reader.do("curse", name="Mummy rot", score="skill", points=2)
    assert "held down by a curse" in reader.move("skill", 1)
    reader.do("cure", name="Mummy rot")
    assert reader.stats.skill == 10
    assert reader.stats.curses == ()


def test_money_is_gained_and_spent(player):
    reader = Reader(player)
    assert "That is ¥101, and Aldric has ¥100" in reader.do("money", amount=101, way=-1)
    assert "A reward" in reader.do("money", amount=30, way=1, reason="A reward")
    assert fresh(reader.hero).money == 130


def test_g12_g13_training_and_an_item_with_any_values(player):
    reader = Reader(player)
    reader.do("training", damage=3)
    reader.do("gear", name="Ring of might", quantity=1, slot="special", damage=2, standard_skill=1)
    arms = build_sheet(fresh(reader.hero)).build.in_hand
    assert arms.damage.value == 5
    assert arms.standard_skill.value == 11
    assert arms.hybrid_skill.value == 11
    reader.do("drop", item=key_of(reader.hero, "Ring of might"), quantity=1)
    assert pack(reader.hero) == []


def test_a_bookmark_brings_a_hero_back_from_death_with_their_notes(player):
    reader = Reader(player, "Sword")
    reader.do("book", book="The Salt Marsh")
    for number in (1, 37):
        reader.do("section", number=number)
    reader.do("bookmark")
    reader.do("section", number=212)
    reader.do("drop", item=key_of(reader.hero, "Sword"), quantity=1)
    reader.do("note", text="Never go left.")
    reader.move("life", -99)
    said = reader.do("go_back")
    assert all(shown in said for shown in ("Salt Marsh", "1 → 37", "Never go left.", "14 of 14"))
    assert pack(reader.hero) == [("Sword", 1)]
    assert build_sheet(reader.hero).trail == ["1", "37"]


def test_two_edits_of_one_note_conflict(player):
    reader = Reader(player)
    reader.do("note", text="One")
    key = reader.hero.notes.get().key
    first, second = (player.form(reader.url, "note", key=key) for _ in range(2))
    player.post(reader.url, first, text="Two")
    page = player.post(reader.url, second, text="Three")
    assert "changed elsewhere" in text_of(page)
    assert "Three" in [area.text() for area in select(page, "textarea")]
    assert reader.hero.notes.get().text == "Two"


def test_a_note_past_the_limit_is_refused(player):
    assert "at most 20000 characters" in Reader(player).do("note", text="x" * 20_001)


def test_g7_a_curse_on_a_tired_hero_holds_in_full(player):
    reader = Reader(player, strength=12)
    reader.move("strength", -11)
    reader.do("curse", name="Palsy", score="strength", points=5)
    reader.wait(4, resting=True)
    assert reader.stats.strength == 7


def test_a_bookmark_leaves_the_books_name_alone(player):
    reader = Reader(player)
    reader.do("bookmark")
    reader.do("book", book="The Salt Marsh")
    assert "Salt Marsh" in reader.do("go_back")


def test_a_return_cannot_overfill_the_purse(player):
    reader = Reader(player, "Sword")
    reader.do("money", amount=10**9 - 60, way=1)
    sword = key_of(reader.hero, "Sword")
    assert "holds at most" in player.do(f"{reader.url}shop/", "return", item=sword, quantity=1)


def test_g7_a_cure_gives_back_only_what_the_curse_took(player):
    reader = Reader(player, strength=12)
    reader.move("strength", -11)
    said = reader.do("curse", name="Palsy", score="strength", points=6)
    assert "Strength −6 5 of those were spent already" in said
    said = reader.do("cure", name="Palsy")
    assert "gives back 1 Strength. The other 5 were spent before the curse struck." in said
    assert reader.stats.strength == 1


def test_g4_a_meal_at_full_life_is_declined_unless_confirmed(player):
    reader = Reader(player, "Meal")
    assert "Nothing to heal · 1 left" in player.read(reader.url)
    assert "would be used up and heal nothing. Eat it anyway" in reader.use("Meal")
    assert pack(reader.hero) == [("Meal", 1)]
    reader.do("use", item=key_of(reader.hero, "Meal"), confirmed="yes")
    assert pack(reader.hero) == []


def test_what_is_left_in_the_hidden_fields_of_another_kind_is_ignored(player):
    reader = Reader(player, "Dagger")
    reader.do(
        "gear", name="Draught", quantity=1, slot="", restores="life", damage=5, bane_skill="x"
    )
    assert reader.hero.possessions.last().item.damage == 0
    reader.do("gear", name="Brass key", quantity=1, slot="", damage=0)
    assert [row.item.name for row in reader.hero.possessions.filter(equipped=True)] == ["Dagger"]


@pytest.mark.parametrize(
    "go_on",
    [
        lambda reader: reader.wait(4, resting=True),
        lambda reader: reader.wait(1),
        lambda reader: reader.use("Potion of clarity"),
        lambda reader: start_bestiary_fight(reader.player, reader.hero, "Goblin"),
    ],
)
def test_g9_a_tie_cannot_be_retried_once_play_has_gone_on(player, dice, go_on):
    reader = Reader(player, "Potion of clarity", psi=11)
    dice.extend([3, 4, 4])
    reader.do("check", score="psi")
    go_on(reader)
    page = player.read(reader.url)
    assert "The tied Psi check stands as a failure." in page
    assert "Roll again" not in page


def test_g3_a_dead_heros_main_button_is_the_way_back(player):
    reader = Reader(player)
    assert reader.move("life", -14).endswith("Dice Start afresh Adventures The rules Your data")
    reader.do("undo")
    reader.do("bookmark")
    assert "Dice Return to bookmark Day 1" in reader.move("life", -14)

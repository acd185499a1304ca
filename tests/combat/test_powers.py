"""Powers, gifts, conditions and allies, through the pages and onto the sheets."""

import re

import pytest

from characters.models import CharacterGift
from combat.models import CrusadersFoe
from tests.characters.helpers import buy, fresh, pack
from tests.factories import CrusadersFoeFactory, FightFactory, GamebookFoeFactory, HeroFactory
from tests.group import Group, fighter_id_of
from tests.pages import text_of

pytestmark = pytest.mark.django_db

PARTY_FIRST, FOES_FIRST = [6, 1], [1, 6]
CHARM = "Power: Sweet talk (demonic), resist charm 17, charmed 2 turns, once"
MONK = "Monk: HP 18, Melee 2D, Dodge 3D, Damage 1D"


@pytest.fixture
def group():
    return Group("crusaders")


def start(group, dice, first, **foe):
    dice.extend(first)
    return group.start_fight(**{"name": "Witch", "melee": "1D"} | foe)


def test_c37_the_player_is_asked_with_race_and_faith_in_the_sum(group, dice):
    group.referee.do(group.url, "faith", who=group.ann.pk, change=4, reason="Prayer")
    url = start(group, dice, FOES_FIRST, abilities=CHARM)
    page = group.player.read(url)
    # A middle-aged hobbit farmer has Perception 3D+1, and Faith 4 is Steadfast, +1.
    assert "Resist Sweet talk: beat 17" in page
    assert "3D+2: Perception 3D+1, Steadfast +1" in page
    dice.extend([6, 5, 5])
    assert "Ann resists Sweet talk" in group.player.do(url, "choose", choice="resist")


def test_c38_a_charmed_character_shows_it_and_is_not_their_players_to_move(group, dice):
    url = start(group, dice, FOES_FIRST, abilities=CHARM)
    group.referee.do(url, "switch", switch="foes", on="yes")
    form = group.player.form(url, "choose")
    dice.extend([1, 2, 3])
    assert "Charmed · 2 turns" in group.player.do(url, "choose", choice="resist")
    assert "Waiting for Ann" in group.player.read(url)
    response = group.player.post(url, form, choice="hold", version=group.fight.version)
    assert "does not choose for themselves" in text_of(response)


def test_a_hidden_power_reaches_players_only_as_they_see_it_used(group, dice):
    group.set(hide_foes=True)
    secret = "Power: Black word (demonic), resist magic 19, Damage 7D, once"
    url = start(group, dice, PARTY_FIRST, abilities=f"{CHARM}; {secret}; Regains 13")

    def sent():
        return "".join(group.player.get(each).content.decode() for each in (url, f"{url}log/"))

    assert "Sweet talk" not in sent()
    group.player.do(url, "choose", choice="hold")
    group.fellow.do(url, "choose", choice="hold")
    dice.extend([6, 6, 5])
    group.player.do(url, "choose", choice="resist")
    assert "Sweet talk" in sent()
    for hidden in ("Black word", "demonic", "against 17", "beat 17", "egains"):
        assert hidden not in sent()
    # As a word, since a page's random tokens may hold those two characters.
    assert not re.search(r"\b7D\b", sent())


def test_c39_discernment_shows_a_hidden_foes_powers_without_their_numbers(group, dice):
    group.set(hide_foes=True)
    CharacterGift.objects.create(character=group.ann, name="Discernment", attribute="perception")
    url = start(group, dice, PARTY_FIRST, abilities=CHARM)
    dice.extend([4, 4, 4])
    page = group.player.do(url, "choose", choice="use", use="gift:Discernment")
    assert "Witch has Sweet talk (demonic)" in page
    assert "resist charm" not in page


def test_c39_a_gift_and_a_remedy_take_turns_and_reach_the_sheets_and_undo(group, dice):
    buy(group.bob, "Bandages")
    group.referee.do(group.url, "line", who=group.bob.pk, line="-9 Hit Points")
    url, bandages = start(group, dice, PARTY_FIRST), group.bob.possessions.last().key
    dice.extend([4, 4, 3, 5])
    group.player.do(url, "choose", choice="use", use="gift:Healing")
    dice.extend([4, 1])
    group.fellow.do(url, "choose", choice="use", use=bandages)

    def sheets():
        return fresh(group.bob).crusader.wounds, group.ann.gifts.get().uses, len(pack(group.bob))

    assert sheets() == (2, 1, 1)
    for _ in range(2):
        group.referee.do(url, "undo")
    assert sheets() == (9, 0, 2)
    for _ in range(2):
        group.referee.do(url, "redo")
    assert sheets() == (2, 1, 1)


def test_c39_the_sheet_gives_no_free_healing_in_a_fight(group, dice):
    start(group, dice, PARTY_FIRST)
    sheet = group.ann.get_absolute_url()
    page = group.player.do(f"{sheet}?open=gift&subject=Healing", "gift", against="6")
    assert "Healing takes your turn" in page
    assert group.ann.gifts.get().uses == 0


def test_c38_the_referee_gives_lifts_and_keeps(group, dice):
    url, ann = start(group, dice, PARTY_FIRST), fighter_id_of(group.ann)
    panel = f"{url}?open=afflict"
    assert "Say what it takes" in group.referee.do(panel, "afflict", who=ann, name="poisoned")
    for name, points in (("poisoned", 2), ("afraid", ""), ("Lame", "")):
        group.referee.do(panel, "afflict", who=ann, name=name, turns=3, points=points)
    group.referee.do(panel, "lift", who=ann, name="Afraid")
    group.referee.do(panel, "lift", who=ann, name="Lame", keep="yes")
    assert "Poisoned 2 · 3 turns Lame · 3 turns" in group.player.read(url)
    assert fresh(group.ann).conditions == ()
    group.referee.do(url, "leave", outcome="spared")
    assert fresh(group.ann).conditions == ("Lame",)


def test_c40_a_named_player_chooses_for_an_ally_who_joins_in_mid_fight(group, dice):
    url = start(group, dice, PARTY_FIRST)
    group.referee.do(f"{url}?open=ally", "ally", typed=MONK, played_by=fighter_id_of(group.bob))
    group.player.do(url, "choose", choice="hold")
    assert "Monk: Your move" in group.fellow.do(url, "choose", choice="hold")
    assert "Waiting for Monk" in group.player.read(url)
    dice.extend([3, 4, 5])
    assert "Monk hits Witch for 5" in group.fellow.do(url, "choose", choice="attack")
    dice.extend([1, 1, 1])
    group.referee.do(f"{url}?open=hand_over", "hand_over", who="ally0", played_by="haven")
    assert group.fight.state.fighter("foe0").life == 14


def test_c40_an_ally_from_the_list_is_in_the_fight_from_its_start(group, dice):
    monk = group.row(CrusadersFoe, "Monk")
    dice.extend(PARTY_FIRST)
    group.start_typed_fight(
        f"?ally={monk.pk}&ally={monk.pk}&ally=0",
        name="Rat",
        hit_points=3,
        attack="melee",
        attack_dice="1D",
        damage="1D",
    )
    names = [fighter.name for fighter in group.fight.state.fighters]
    assert names == ["Ann", "Bob", "Monk", "Monk 2", "Rat"]


def test_a_fight_with_powers_can_be_left_to_run(group):
    foes = [CrusadersFoeFactory.build(abilities=CHARM), "Dragon", "Troll"]
    url = FightFactory(characters=[group.ann, group.bob], foes=foes).get_absolute_url()
    if not group.fight.outcome:
        group.referee.do(url, "run", until=0)
    assert group.fight.outcome


def test_g33_drains_reach_the_sheet_and_one_cure_lifts_them(player, dice):
    hero = HeroFactory(owner=player.user)
    abilities = "Drains 1 Skill; Drains 2 Psi; Drains 1 Strength; Gives Chilled"
    wraith = GamebookFoeFactory.build(name="Wraith", skill=9, damage=2, abilities=abilities)
    url = FightFactory(characters=[hero], foes=[wraith]).get_absolute_url()
    for _ in range(2):
        dice.extend([3, 3, 3, 4, 4, 4])
        page = player.do(url, "choose", choice="fight")
    stats = fresh(hero).hero
    assert "Aldric is drained of 2 Psi" in page
    assert (stats.life, stats.skill, stats.psi, stats.strength) == (10, 8, 7, 10)
    assert fresh(hero).conditions == ("Chilled",)
    player.do(url, "leave", outcome="escaped")
    player.do(hero.get_absolute_url(), "line", line="+5 Skill, cure Drained by Wraith")
    assert fresh(hero).hero.skill == 10


def test_g32_a_lone_reader_types_an_ally_in(player, dice):
    url = FightFactory(characters=[HeroFactory(owner=player.user)]).get_absolute_url()
    panel = f"{url}?open=ally"
    typed = {"typed": "Guide: Skill 8, Life Points 6", "played_by": "referee"}
    assert "Guide has no damage" in player.do(panel, "ally", **typed)
    typed["typed"] += ", Damage 2"
    assert "Guide Ally" in player.do(panel, "ally", **typed)

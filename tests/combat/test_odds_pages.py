"""Aldric has Skill 10, Life 14, Strength 12 and a sword: the first of the worked examples."""

import json
import re
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from combat.models import GamebookEncounter, GamebookFoe
from combat.services import odds_pool, odds_runner
from combat.services.loaded_fight import LoadedFight
from combat.services.odds_runner import OddsRunner, WhenBusy
from haven.accounts.models import Tally
from rules.engine.fight.events import Outcome
from rules.engine.odds.result import Odds
from rules.engine.odds.slices import OddsQuestion
from tests.combat.arena import arena_url, latest_fight
from tests.factories import CrusaderFactory, FightFactory, GamebookFoeFactory, HeroFactory
from tests.pages import attributes_of, links_of, select, text_of

OGRE = {"name": "Ogre", "skill": 9, "life_points": 10, "damage": 3}


def read_when_settled(read):
    for _ in range(500):
        if "Still working" not in (text := read()):
            return text
    pytest.fail("The odds never settled.")


def test_in_a_fight_each_choice_has_its_odds_and_the_swing_is_charted(player, dice):
    hero = HeroFactory(owner=player.user, gear=["Sword"], life=3)
    url = FightFactory(characters=[hero], foes=["Orc"]).get_absolute_url()
    player.get(f"{url}odds/")
    dice.extend([6, 6, 5, 1, 1, 2] * 2)
    for choice in ("fight", "strike", "fight"):
        player.do(url, "choose", choice=choice)
    # The Orc has 6 left. A check passes 135 times in 216 and fells it; otherwise it has 4 or 2.
    # Each further round is won 25,494 times in 46,656 and lost 16,941 times: 60.08% a hit.
    panel = player.get(f"{url}odds/?as=character{hero.pk}")
    assert "Plain blow: 60% Strength check: 85%" in text_of(panel)
    assert "The chance has gone 22%, 60%" in attributes_of(panel, "svg.chart", "aria-label")
    assert "No Strength checks, potions or escape" in text_of(panel)


def test_the_round_itself_works_out_nothing_and_a_player_can_turn_the_odds_off(player, monkeypatch):
    monkeypatch.delattr(odds_runner, "POOL")
    hero = HeroFactory(owner=player.user, gear=["Sword"])
    url = FightFactory(characters=[hero], foes=["Orc"]).get_absolute_url()
    assert "See the odds" in player.do(url, "choose", choice="fight")
    assert "See the odds" not in player.do(url, "odds")


@pytest.mark.parametrize("setting", [{"hide_foes": True}, {"shows_odds": False}])
def test_the_referee_can_keep_the_odds_to_themselves(gamebook_group, setting):
    url = gamebook_group.start_fight(**OGRE)
    assert re.search(
        r"about \d+% ±1|over 9\d%",
        read_when_settled(lambda: gamebook_group.player.read(f"{url}odds/")),
    )
    gamebook_group.set(**setting)
    assert "odds" not in gamebook_group.player.read(url)
    for page in (f"{url}odds/", f"/characters/{gamebook_group.ann.pk}/odds/"):
        assert gamebook_group.player.get(page).status_code == 404
        assert gamebook_group.referee.get(page).status_code == 200


def test_an_estimate_is_made_in_slices_that_any_request_can_go_on_from(gamebook_group, monkeypatch):
    monkeypatch.setattr(odds_pool, "SLICE_SECONDS", 0)
    url = f"{gamebook_group.start_fight(**OGRE)}odds/"
    for runs, visitor in enumerate(
        (gamebook_group.player, gamebook_group.fellow, gamebook_group.referee), start=1
    ):
        assert f"An estimate from {runs} simulated" in visitor.read(url)


def test_those_who_ask_while_a_slice_is_under_way_share_it(gamebook_group, monkeypatch):
    url = f"{gamebook_group.start_fight(**OGRE)}odds/"
    pool = Mock(is_full=False, is_busy=False)
    monkeypatch.setattr(odds_runner, "POOL", pool)
    claims = []
    state = LoadedFight(gamebook_group.fight).state
    OddsRunner(on_pending=claims.append).ask([OddsQuestion(state, best_play=True)])

    assert "Still working it out" in gamebook_group.referee.read(url)

    assert pool.submit.call_count == 1
    assert list(odds_runner.open_claims(claims)) == claims
    assert not Tally.objects.exists()


def test_a_request_that_starts_work_counts_against_the_limit(gamebook_group):
    gamebook_group.player.get(f"{gamebook_group.start_fight(**OGRE)}odds/")
    assert Tally.objects.get().count == 1


def test_when_the_pool_is_full_a_page_comes_back_later(gamebook_group, monkeypatch):
    monkeypatch.setattr(odds_pool, "MOST_WAITING", 0)
    panel = gamebook_group.player.get(f"{gamebook_group.start_fight(**OGRE)}odds/")
    assert select(panel, '[hx-trigger="load delay:5000ms"]')


@pytest.fixture
def pool(monkeypatch):
    """It takes slices, is busy from the first on, and finishes none."""
    pool = Mock(is_full=False, is_busy=False)
    pool.submit.side_effect = lambda *given, **more: setattr(pool, "is_busy", True) or Mock()
    monkeypatch.setattr(odds_runner, "POOL", pool)
    return pool


@pytest.fixture
def questions(gamebook_group):
    """One that has a figure to show, and one that has none."""
    gamebook_group.start_fight(**OGRE)
    state = LoadedFight(gamebook_group.fight).state
    shown, new = OddsQuestion(state), OddsQuestion(state, best_play=True)
    odds_runner.store_odds({shown.key: Odds(endings={Outcome.WON: 100}, runs=200)})
    return shown, new


@pytest.mark.parametrize(
    ("when_busy", "is_worked_on"),
    [
        (WhenBusy.IN_FULL, [True, True]),
        (WhenBusy.ROUGHLY, [False, True]),
        (WhenBusy.WAIT, [False, False]),
    ],
)
def test_what_a_busy_pool_is_asked_for(pool, questions, when_busy, is_worked_on):
    pool.is_busy = True
    for question, expected in zip(questions, is_worked_on, strict=True):
        claims = []
        runner = OddsRunner(on_pending=claims.append)
        runner.ask([question], when_busy)
        assert (bool(claims), runner.ask_again_in) == (expected, 200 if expected else 2000)


def test_nobody_waits_for_a_pool_that_is_busy_with_their_own_questions(pool, questions):
    for _ in range(2):
        claims = []
        runner = OddsRunner(on_pending=claims.append)
        runner.ask(questions[:1], WhenBusy.ROUGHLY)
        runner.ask(questions[1:], WhenBusy.WAIT)
        assert (len(claims), runner.ask_again_in, pool.submit.call_count) == (2, 200, 2)


def test_the_shop_tries_each_piece_against_a_foe(player):
    hero, orc = HeroFactory(owner=player.user), GamebookFoe.objects.get(name="Orc")
    said = read_when_settled(lambda: player.read(f"/characters/{hero.pk}/odds/?foe={orc.pk}"))
    assert "Sword 90%" in said
    assert "Rope" not in said


def test_a_bow_is_tried_with_arrows(player):
    odo = CrusaderFactory(owner=player.user)
    page = f"/characters/{odo.pk}/odds/"
    rat = next(foe for foe in player.get(page).context["foes"] if foe.name == "Giant rat")
    assert re.search(
        r"Short bow (about|over) \d+%",
        read_when_settled(lambda: player.read(f"{page}?foe={rat.pk}")),
    )


def test_a_player_is_not_shown_the_referees_foes(gamebook_group):
    secret = GamebookFoeFactory(campaign=gamebook_group.campaign, **OGRE | {"name": "Lich"})
    page = f"/characters/{gamebook_group.ann.pk}/odds/?foe={secret.pk}"
    assert "Lich" not in gamebook_group.player.read(page)
    assert "Lich" in gamebook_group.referee.read(page)


def test_each_encounter_against_the_party_and_a_proposal_that_can_be_fought(player):
    hero, orc = (
        HeroFactory(owner=player.user, gear=["Sword"], life=13),
        GamebookEncounter.objects.get(name="The Orc"),
    )
    assert any(f"/odds/{orc.pk}/" in link for link in links_of(player.get(arena_url(hero))))
    pages = f"/campaigns/{hero.campaign_id}/odds/"
    assert "The Huntsman and his dog 26% to win" in read_when_settled(lambda: player.read(pages))
    url = f"{pages}{orc.pk}/?chance=55"
    assert "As it is 80%" in read_when_settled(lambda: player.read(url))
    best = player.get(url).context["proposals"][0]
    assert best.odds.win == pytest.approx(0.55, abs=0.05)
    assert "less than or equal to 99" in player.read(f"{pages}{orc.pk}/?chance=100")
    player.do(url, "varied")
    assert f"Chance to win {best.odds.win:.0%}" in player.read(f"/fights/{latest_fight().pk}/odds/")


def test_a_fight_that_is_too_easy_is_never_made_easier(player):
    hero = HeroFactory(owner=player.user, gear=["Sword"], skill=40)
    goblin = GamebookEncounter.objects.get(name="The Goblin")
    url = f"/campaigns/{hero.campaign_id}/odds/{goblin.pk}/?chance=75"
    read_when_settled(lambda: player.read(url))
    assert player.get(url).context["proposals"][0].variation.foes > 0


def test_admin_lists_the_partys_chance(gamebook_group):
    listing = gamebook_group.referee.read("/admin/combat/gamebookencounter/")
    assert re.search(r"The Orc Yes (about \d+% ±\d+|over \d+%|Work it out) Alternative", listing)
    assert "The odds in Alternative assume: Fighters keep their weapon. No potions" in listing


def test_an_author_gets_a_heat_map(visitor):
    form = {"text": "Ogre: Skill 9, Life Points 10", "weapon": "Sword", "system": "standard"}
    asking = visitor.post("/odds/", form)
    assert "Ogre: Damage" in text_of(asking)
    form |= {"seen": asking.context["form"]["seen"].value(), "damage0": 3}
    read_when_settled(lambda: text_of(visitor.post("/odds/", form)))
    heat = visitor.post("/odds/", form).context["map"]
    assert list(heat.rows) == list(range(18, 2, -1))
    assert heat.lives == list(range(8, 19))
    assert round(heat.rows[10][14 - 8].win, 6) == 0.904495
    skills = dict(enumerate([1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1], start=3))
    lives = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    weighted = (
        skills[s] * n * odds.win
        for s, row in heat.rows.items()
        for n, odds in zip(lives, row, strict=True)
    )
    assert heat.overall == pytest.approx(sum(weighted) / 6**5)


@pytest.fixture
def odds(tmp_path):
    def run(foes, hero, *flags):
        (tmp_path / "foes.txt").write_text(foes)
        return call_command(
            "odds", tmp_path / "foes.txt", "--hero", hero, *flags, stdout=StringIO()
        )

    return run


HERO = "Skill 13, Life Points 14, Strength 13, Damage 4"
KNIGHT = "HP 24, AC 2, Melee 3D+1, Dodge 3D+1, Parry 3D+1, Damage 2D, Proficiency 1"
BANDIT = "Bandit: HP 18, AC 2, Melee 3D+1, Dodge 2D+2, Parry 3D, Damage 2D"
ORC = "Orc: Life Points 10\nScore 2 to 6: you lose 3\nScore 7 to 12: weapon damage -1"


@pytest.mark.parametrize(
    ("given", "win", "best_play"),
    [
        (
            ("Orc: Skill 12, Life Points 10, Damage 3", HERO.replace("th 13", "th 12")),
            0.904495,
            0.938809,
        ),
        (("Man and 2 Dogs: Skill 14/12/11, Life Points 6/6/12", HERO), 0.024544, 0.047193),
        ((ORC, "Life Points 13, Damage 4"), 0.799461, None),
        ((BANDIT, KNIGHT, "--criticals", "off"), 0.928338, None),
    ],
)
def test_the_command_needs_no_database(odds, given, win, best_play):
    told = json.loads(odds(*given, "--json"))
    assert told["win"] == pytest.approx(win, abs=1e-6)
    assert told["win_best_play"] == pytest.approx(best_play, abs=1e-6)
    assert told["exact"] is True
    assert f"Win: {win:.4%}" in odds(*given)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ((BANDIT, HERO), "--hero: Those are Gamebook numbers"),
        ((ORC, "Life Points 13"), "no Damage"),
        ((ORC, "Skill 9"), "Life Points"),
        ((ORC, HERO, "--system", "hybrid"), "Orc has no Skill"),
        ((ORC, HERO, "--system", "crusaders"), "the games never meet"),
    ],
)
def test_the_command_names_what_is_wrong(odds, given, cause):
    with pytest.raises(CommandError, match=cause):
        odds(*given)


def test_the_command_takes_perception_for_counter_rolls(odds):
    """One failed counter-roll fells the hero. After one that is made, the wisp can do nothing."""
    wisp = "Wisp: HP 1, Dodge 1D\nPower: Glare (inborn), resist mind 7, Damage 9D+30, once"
    hero = "HP 9, Melee 9D, Dodge 3D, Damage 1D"

    def told(given):
        return json.loads(odds(wisp, given, "--json", "--criticals", "off"))

    usual, keen = told(hero), told(f"{hero}, Perception 8D")
    assert not usual["exact"]
    # Each side goes first half the time, and 2D beats 7 in 15 throws of 36.
    assert usual["win"] == pytest.approx(1 / 2 + 15 / 72, abs=0.03)
    assert keen["win"] == 1

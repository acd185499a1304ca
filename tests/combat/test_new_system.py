"""A new combat system takes its engine file, its board and one line, in a copy of the source."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

ENGINE_FILE = """
from rules.engine.codes import DieCode
from rules.engine.derived import number
from rules.engine.fight.choices import Action, Choice, Offer, Prompt, Question
from rules.engine.fight.events import PublicEvent
from rules.engine.fight.gamebook import GamebookFight
from rules.engine.fight.registry import CombatSystem
from rules.engine.fight.fighter import Side
from rules.engine.terms import Game


class Tossed(PublicEvent, frozen=True, tag="tossed"):
    face: int


class TossFight(GamebookFight, frozen=True, kw_only=True, tag="toss"):
    def prompts(self):
        offers = (Offer(Action.FIGHT),)
        return (Prompt(actor=self.acting_hero.id, question=Question.ROUND, offers=offers),)

    def suggest(self, prompt, tactics):
        return Choice(prompt.actor, Action.FIGHT)

    def resolve(self, play, choice):
        hero, foe = self.fighter(choice.actor), self.standing(Side.FOES)[0]
        face = play.roll(hero, DieCode(1), "the toss").total
        play.add_event(Tossed(face))
        play.wound(foe.id if face > 2 else hero.id, number("Toss", 99))

    def can_hurt(self, attacker, victim):
        return True


SYSTEM = CombatSystem(
    game=Game.GAMEBOOK,
    state=TossFight,
    events=(Tossed,),
    foe_needs=("damage",),
    odds_tactics="One toss.",
)
"""
BOARD = """
{% partialdef rule %}A 3 or more wins.{% endpartialdef %}
{% partialdef numbers %}{% endpartialdef %}
{% partialdef board %}{% endpartialdef %}
{% partialdef tossed %}<p>The toss shows {{ event.face }}.</p>{% endpartialdef %}
"""
PLAY = """
import django
django.setup()
from django.core.management import call_command
from django.test import Client
from django.test.utils import setup_test_environment
from tests.pages import Visitor

setup_test_environment()
call_command("makemigrations", "--check", verbosity=0)
call_command("migrate", verbosity=0)
player = Visitor(Client())
sheet = player.client.post("/characters/new/", {"game": "gamebook", "surprise": "yes"}).url
print(player.do(f"{sheet}fight/", "system", system="toss"))
player.do(f"{sheet}fight/", "typed", name="Rat", count=1, life_points=3, damage=1)
print(player.read("/fights/1/odds/"))
print(player.do("/fights/1/", "choose", choice="fight"))
"""


def test_a_new_system_can_be_chosen_fought_and_given_odds(tmp_path, monkeypatch):
    for folder in ("characters", "combat", "haven", "rules", "static", "templates", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    (tmp_path / "rules/engine/systems/toss.py").write_text(ENGINE_FILE)
    (tmp_path / "templates/combat/boards/toss.html").write_text(BOARD)
    terms, last = tmp_path / "rules/engine/terms.py", '    HYBRID = "hybrid"\n'
    terms.write_text(terms.read_text("utf-8").replace(last, f'{last}    TOSS = "toss"\n'), "utf-8")
    monkeypatch.delenv("HAVEN_TEST_DATABASE_URL", raising=False)
    monkeypatch.setenv("PYTHONUTF8", "1")

    run = subprocess.run(
        [sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )

    assert run.returncode == 0, run.stderr
    choosing, odds, fought = run.stdout.splitlines()
    assert "A 3 or more wins." in choosing
    assert "67%" in odds
    assert "One toss." in odds
    assert "The toss shows" in fought

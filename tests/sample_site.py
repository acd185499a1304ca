"""Fills a site with some of everything, and writes its backup and exports."""

import json
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import call_command

from characters.services.journal import Author
from characters.services.party.queries import playing_characters
from characters.services.portraits import set_portrait
from characters.services.transfer.exporting import export_file
from combat.services import fights
from haven.accounts.models import User
from haven.adventures.models import Adventure, Draft
from haven.adventures.services import drafts, editions
from haven.evenings.services.demo import add_demo_with_story
from rules.engine.fight import driver
from rules.engine.fight.choices import Tactics
from rules.models import Campaign
from rules.services.catalogue import TABLES
from rules.services.portraits import make_portrait
from rules.services.spreadsheets import write_csv
from rules.services.table_files import export_files
from tests.adventures.helpers import Reader, add_adventure, crusader_with, hero_with, zipped
from tests.characters.helpers import fresh
from tests.factories import CrusadersFoeFactory, FightFactory, GamebookFoeFactory
from tests.pictures import red_over_blue, saved

BOOK = """# The Toll Bridge
game: {game}

## The bank
![The bridge](bridge.jpg)

@gain Brass key
@note CROSSED

- [Walk on](#bridge)

## The bridge {{#bridge}}
The planks are wet.

- [Refuse the toll](#toll)
- [Pay the toll](#far)

## The toll {{#toll}}
@fight Keeper: {keeper}

- [Step over him](#far)

## The far side {{#far}}
@end win
"""
KEEPERS = {
    "gamebook": "Skill 9, Life Points 90, Damage 1",
    "crusaders": "Hit Points 900, Melee 1D, Damage 1D-4",
}


def book_of(game):
    text = BOOK.format(game=game, keeper=KEEPERS[game])
    return zipped({"toll.md": text, "bridge.jpg": saved(red_over_blue())})


def play_a_little(fight):
    """Returns the choice that is open next."""
    for _ in range(3):
        fight.refresh_from_db()
        choice = fight.state.suggest(driver.open_prompts(fight.state)[0], Tactics())
        fights.make_choice(fight, Author(fight.campaign.referee), choice)
    return driver.open_prompts(fight.state)[0].actions[0].value


def add_readers(user, expected):
    """In each game, one character is at a choice and another is in the book's fight."""
    readers = []
    for game, make in (("gamebook", hero_with), ("crusaders", crusader_with)):
        adventure = add_adventure(user, book_of(game))
        walker, fighter = (Reader(adventure, make(owner=user)) for _ in range(2))
        for reader in (walker, fighter):
            reader.choose("Walk on")
        fighter.choose("Refuse the toll")
        fighter.tap("fight")
        fight = fights.current_fight(fighter.character)
        expected["open_fights"][fight.get_absolute_url()] = play_a_little(fight)
        expected["choices"][walker.url] = ["Pay the toll", "The far side"]
        expected["pages"][walker.character.get_absolute_url()] = "CROSSED"
        readers.append(walker.character)
    return readers


def add_party_fights(user, expected):
    for campaign in Campaign.objects.filter(referee=user).exclude(invitation=None):
        if campaign.is_gamebook:
            foe = GamebookFoeFactory.build(name="Ogre", life_points=90, damage=1)
        else:
            foe = CrusadersFoeFactory.build(name="Ogre", hit_points=900, damage="1D-4")
        fight = FightFactory(characters=list(playing_characters(campaign)), foes=[foe])
        expected["open_fights"][fight.get_absolute_url()] = play_a_little(fight)
        expected["pages"][campaign.get_absolute_url()] = "The miller knows more than he says."
        if not campaign.is_gamebook:
            for page, words in (("log", "Why would robbers"), ("people", "look to the stream")):
                expected["pages"][f"{campaign.get_absolute_url()}{page}/"] = words


def record(folder):
    settings.ALLOWED_HOSTS.append("testserver")
    call_command("migrate", verbosity=0)
    account, _ = add_demo_with_story()
    user = User.objects.get(username=account.username)
    expected = {"referee": vars(account), "pages": {}, "open_fights": {}, "choices": {}}
    hero, crusader = add_readers(user, expected)
    add_party_fights(user, expected)
    set_portrait(hero, Author(user), make_portrait(saved(red_over_blue())))
    adventure = Adventure.objects.filter(owner=user).first()
    draft = drafts.draft_of(adventure)
    Draft.objects.filter(pk=draft.pk).update(text=f"{draft.text}\n## Unwritten\nNot yet.\n")
    expected["pages"][f"{draft.get_absolute_url()}?section=unwritten"] = "Not yet."

    call_command("backup", folder / "site.zip")
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    for name, character in (("hero", hero), ("crusader", crusader)):
        (folder / f"{name}.character.json").write_text(export_file(fresh(character)).text)
    (folder / "toll.adventure.zip").write_bytes(editions.as_file(adventure.edition)[0])
    rulebooks = {each.game: each.rulebook for each in Campaign.objects.exclude(invitation=None)}
    with ZipFile(folder / "tables.zip", "w", ZIP_DEFLATED) as archive:
        for table in TABLES:
            (file,) = export_files(table, rulebooks[table.game], write_csv)
            archive.writestr(f"{table.slug}.csv", file)

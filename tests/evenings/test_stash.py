"""The party's stash. Money and things are conserved, whatever is claimed, split or undone."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Barrier

from characters.services.journal import Author
from characters.services.redo import redo_latest
from characters.services.undo import undo_latest
from haven.evenings.services import stash
from rules.engine.errors import RuleError
from tests.characters.helpers import fresh
from tests.evenings.helpers import Table
from tests.haven.server import Browser
from tests.pages import Visitor


def holdings(table):
    """All that the stash and the two sheets have."""
    held = Counter()
    for stack in table.campaign.stash.all():
        held[stack.item.name if stack.item else "¥"] += stack.quantity
    for character in map(fresh, (table.ann, table.bob)):
        held["¥"] += character.money
        for row in character.possessions.all():
            held[row.item.name] += row.quantity
    return held


def stack_of(table, name):
    return next(each for each in table.campaign.stash.all() if each.item and each.item.name == name)


def test_money_is_split_evenly_and_the_remainder_stays(table):
    table.tap("¥31")
    said = table.referee.do(f"{table.url}treasure/", "split")
    assert "¥15 each for Ann and Bob. ¥1 stays" in said
    assert [fresh(each).money - each.money for each in (table.ann, table.bob)] == [15, 15]
    assert table.stash == ["¥1"]


def test_whoever_is_away_gets_no_share(heroes):
    heroes.tap("¥31")
    heroes.referee.do(heroes.url, "away", seat=heroes.seat_of(heroes.fellow).pk, is_away="yes")
    heroes.referee.do(f"{heroes.url}treasure/", "split")
    assert [fresh(each).money - each.money for each in (heroes.ann, heroes.bob)] == [31, 0]


def test_a_thing_keeps_its_values_and_description_through_the_stash(heroes):
    heroes.improvise("treasure", 'Orcbane: weapon, damage 5, "It hums."')
    url, stack = f"{heroes.url}treasure/", stack_of(heroes, "Orcbane")
    heroes.player.do(url, "claim", item=stack.pk, who=heroes.ann.pk, quantity=1)
    item = heroes.ann.possessions.last().item
    assert (item.damage, item.description, heroes.stash) == (5, "It hums.", [])


def test_a_player_claims_only_for_their_own(heroes):
    heroes.improvise("treasure", "Rope")
    claim = {"item": stack_of(heroes, "Rope").pk, "who": heroes.bob.pk, "quantity": 1}
    heroes.player.do(f"{heroes.url}treasure/", "claim", claim)
    assert heroes.stash == ["Rope"]


def test_the_referee_takes_an_item_away_or_to_the_stash(heroes):
    for character, to_stash in ((heroes.ann, ""), (heroes.bob, "yes")):
        what = f"{character.pk}:{character.possessions.get().key}"
        heroes.referee.do(heroes.url, "take_item", what=what, quantity=1, to_stash=to_stash)
        assert not character.possessions.exists()
    assert heroes.stash == ["Sword"]


def test_a_redo_is_refused_once_somebody_else_has_the_thing(heroes):
    heroes.improvise("treasure", "Rope")
    stash.claim(heroes.ann, Author(heroes.player.user), stack_of(heroes, "Rope").pk, 1)
    journal = f"{heroes.ann.get_absolute_url()}journal/"
    heroes.referee.do(journal, "undo")
    stash.claim(heroes.bob, Author(heroes.fellow.user), stack_of(heroes, "Rope").pk, 1)
    assert "The stash has changed since" in heroes.referee.do(journal, "redo")
    assert holdings(heroes)["Rope"] == 1


def test_nothing_is_made_or_lost_by_any_run_of_moves_and_undos(heroes):
    heroes.improvise("treasure", "3 Meals, Rope, ¥101")
    random, author, before = Random(0), Author(heroes.referee.user), holdings(heroes)
    heroes.ann.journal.update(undoable=False)
    heroes.bob.journal.update(undoable=False)

    def claim(character):
        keys = [0, *heroes.campaign.stash.values_list("pk", flat=True)]
        stash.claim(character, author, random.choice(keys), random.randint(1, 2))

    def put_in(character):
        key = random.choice(["", *character.possessions.values_list("key", flat=True)])
        stash.put_in(character, author, key, 1 if key else random.randint(1, 30))

    moves = {
        "claim": claim,
        "put in": put_in,
        "split": lambda character: stash.split_money(character.campaign, author),
        "undo": lambda character: undo_latest(character, author),
        "redo": lambda character: redo_latest(character, author),
    }
    done = Counter()
    for name in random.choices([*moves, "undo"], k=250):
        with suppress(RuleError):
            moves[name](fresh(random.choice([heroes.ann, heroes.bob])))
            done[name] += 1
        assert holdings(heroes) == before, name
    assert min(done[name] for name in moves) >= 3


def at_once(*posts):
    together = Barrier(len(posts))

    def send(post):
        visitor, url, form = post
        together.wait()
        return visitor.client.post(url, form, headers={"HX-Request": "true"}).status_code

    with ThreadPoolExecutor() as pool:
        return sorted(pool.map(send, posts))


def test_two_players_who_claim_the_last_potion_at_once_get_one_potion(server):
    table = Table("gamebook")
    url = f"{table.url}treasure/"
    ann, bob, referee = (
        Visitor(Browser(server.url), each.user)
        for each in (table.player, table.fellow, table.referee)
    )
    for round_number in range(1, 6):
        table.improvise("treasure", "Potion")
        claim = {"action": "claim", "item": stack_of(table, "Potion").pk, "quantity": 1}
        claims = [
            (visitor, url, claim | {"who": character.pk})
            for visitor, character in ((ann, table.ann), (bob, table.bob))
        ]
        assert at_once(*claims) == [200, 422]
        assert (holdings(table)["Potion"], table.stash) == (round_number, [])
    for _ in range(5):
        # The referee undoes Ann's gift to the stash just as Bob claims it.
        key = table.ann.possessions.first().key
        stash.put_in(fresh(table.ann), Author(table.player.user), key, 1)
        before, journal = holdings(table), f"{table.ann.get_absolute_url()}journal/"
        claim = {"action": "claim", "item": table.campaign.stash.get().pk, "quantity": 1}
        undo = {"action": "undo", "version": fresh(table.ann).version}
        assert at_once((bob, url, claim | {"who": table.bob.pk}), (referee, journal, undo)) == [
            200,
            422,
        ]
        assert holdings(table) == before
        table.referee.do(table.url, "line", who=[table.ann.pk], line="Rope")


def test_a_bookmark_cannot_bring_back_what_went_to_the_stash(heroes):
    sheet = heroes.ann.get_absolute_url()
    heroes.referee.do(sheet, "bookmark", name="Before")
    stash.put_in(fresh(heroes.ann), Author(heroes.player.user), "", 10)
    before = holdings(heroes)
    said = heroes.referee.do(sheet, "go_back", key=heroes.ann.bookmarks.get().key, confirmed="yes")
    assert "to or from the stash since" in said
    assert holdings(heroes) == before


def test_a_mistyped_sum_can_be_taken_out(heroes):
    heroes.improvise("treasure", "¥300")
    purse = heroes.campaign.stash.get().pk
    heroes.referee.do(f"{heroes.url}treasure/", "discard", item=purse, quantity=270)
    assert heroes.stash == ["¥30"]

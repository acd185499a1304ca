"""Whatever is deleted in the middle of a request, it gets a refusal or a redirect."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy
from itertools import count
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction

from characters.models import Character
from characters.services import roster
from characters.services.journal import Author
from characters.services.party import seating
from combat.models import Fight, GamebookFoe, Participant
from combat.services import refereeing
from haven.accounts.models import User
from haven.personal_data import delete_everything
from rules.engine.errors import RuleError
from rules.models import Campaign
from tests.characters.helpers import fresh
from tests.group import Group, signed_in_visitor
from tests.haven.server import Browser
from tests.pages import Visitor

AS_HTMX = {"HX-Request": "true"}
NO_FAULT = (200, 302, 400, 404, 409, 422)


def spend_money(group):
    url = group.ann.get_absolute_url()
    return group.player, url, group.player.form(url, "money") | {"way": -1, "amount": 5}


def edit_as_referee(group):
    form = group.referee.form(group.url, "money") | {"who": group.everyone, "amount": 5}
    return group.referee, group.url, form


def move(group):
    url = group.start_fight(name="Troll", life_points=99)
    return group.player, url, group.player.form(url, "choose") | {"choice": "fight"}


def enlist(group):
    url, foe = f"{group.url}fight/", group.row(GamebookFoe, "Goblin")
    return group.referee, url, group.referee.form(url, "bestiary") | {"foe": foe.pk}


def join(group):
    return signed_in_visitor(), f"/join/{group.campaign.invitation}/", {"name": "Cat"}


def watch_fight(group):
    return group.fellow, group.start_fight(name="Troll", life_points=99), None


def watch_table(group):
    return group.referee, group.url, None


def close_campaign(group):
    seating.close_campaign(Campaign.objects.get(pk=group.campaign.pk), Author(group.referee.user))


def undo_start(group):
    while fight := Fight.objects.filter(campaign=group.campaign).first():
        refereeing.undo_move(fight, Author(group.referee.user))


def delete_account(group):
    delete_everything(User.objects.get(pk=group.player.user.pk))


def delete_character(group):
    if not fresh(group.ann).fighting:
        roster.delete_character(fresh(group.ann), Author(group.player.user))


RACES = [
    (spend_money, close_campaign),
    (move, close_campaign),
    (enlist, close_campaign),
    (join, close_campaign),
    (watch_table, close_campaign),
    (move, undo_start),
    (watch_fight, undo_start),
    (spend_money, delete_account),
    (edit_as_referee, delete_account),
    (enlist, delete_account),
    (move, delete_account),
    (watch_fight, delete_account),
    (enlist, delete_character),
]


def send(client, url, form):
    return client.post(url, form, headers=AS_HTMX) if form else client.get(url)


def assert_nobody_deleted_fights():
    assert not Character.objects.filter(deleted=True, fighting=True).exists()
    assert not Participant.objects.filter(character__deleted=True).exists()


class Interruption:
    """Runs the deletion before one of a request's queries that is in no transaction of its own."""

    def __init__(self, place, delete):
        self.left, self.delete, self.depth = place, delete, len(connection.savepoint_ids)

    def __call__(self, execute, sql, *rest):
        if self.left >= 0 and len(connection.savepoint_ids) == self.depth and "RELEASE" not in sql:
            self.left -= 1
            if self.left < 0:
                self.delete()
        return execute(sql, *rest)


@pytest.mark.parametrize(("prepare", "delete"), RACES)
def test_a_deletion_between_any_two_queries(gamebook_group, prepare, delete):
    visitor, url, form = prepare(gamebook_group)
    cookies = visitor.client.cookies
    for place in count():
        visitor.client.cookies = deepcopy(cookies)
        with transaction.atomic():
            interruption = Interruption(place, lambda: delete(gamebook_group))
            with connection.execute_wrapper(interruption):
                assert send(visitor.client, url, form).status_code in NO_FAULT, place
            assert_nobody_deleted_fights()
            transaction.set_rollback(True)
        if interruption.left >= 0:
            break
    assert place > 3


def test_a_deletion_at_the_same_moment_on_the_real_server(server):
    """On PostgreSQL the two can also overlap inside their transactions."""
    for prepare, delete in RACES:
        group, together = Group("gamebook"), Barrier(2)
        visitor, url, form = prepare(group)
        remote = Visitor(Browser(server.url), visitor.user)

        def post(remote=remote, url=url, form=form, together=together):
            together.wait()
            return send(remote.client, url, form).status_code

        with ThreadPoolExecutor() as pool:
            status = pool.submit(post)
            together.wait()
            time.sleep(0.01)
            with suppress(RuleError, IntegrityError):
                delete(group)
        assert status.result() in NO_FAULT, (prepare, delete)
        assert_nobody_deleted_fights()

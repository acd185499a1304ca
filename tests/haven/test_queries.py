"""A compiled query gives what Django's own would, whatever was asked before it."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models.signals import post_save

from haven.accounts.models import User
from haven.queries import compiled_as, compiled_once, insert, raise_version, row_id, save_fields
from haven.server.faults import is_race
from rules.models import Campaign, Member
from tests.factories import CampaignFactory, UserFactory

pytestmark = pytest.mark.django_db


@compiled_once
def named(name, other):
    return (User.objects.filter(username=name) | User.objects.filter(username=other)).order_by("pk")


@compiled_once
def seats(campaign, *, is_referee):
    rows = Member.objects.filter(campaign=campaign, is_referee=is_referee)
    return rows.select_related("campaign").defer("name")


def test_each_call_has_its_own_values_and_fresh_rows():
    ann, bob, cat = (UserFactory(username=name) for name in ("ann", "bob", "cat"))
    assert named("ann", "cat") == [ann, cat]
    assert named("bob", "' OR 1=1 --") == [bob]
    User.objects.filter(pk=bob.pk).update(username="dan")
    assert named("bob", "%s") == []
    assert named("ann", "")[0] is not named("ann", "")[0]


def test_the_function_runs_once_for_each_shape():
    runs = []

    @compiled_once
    def users(pk, *, is_active):
        runs.append(is_active)
        return User.objects.filter(pk=pk, is_active=is_active).values_list("pk", flat=True)

    pk = UserFactory().pk
    found = [users(pk, is_active=each) for each in (True, False, True, False)]
    assert (found, runs) == ([[pk], [], [pk], []], [True, False])


def test_rows_are_converted_again_only_when_the_answer_changes():
    converted = []

    @compiled_as(lambda user: converted.append(user.username) or user.username.upper())
    def names(pk):
        return User.objects.filter(pk=pk)

    ann, bob = UserFactory(username="ann"), UserFactory(username="bob")
    assert [names(ann.pk), names(ann.pk), names(bob.pk)] == [("ANN",), ("ANN",), ("BOB",)]
    User.objects.filter(pk=bob.pk).update(username="dan")
    assert [names(bob.pk), names(0)] == [("DAN",), ()]
    assert converted == ["ann", "bob", "dan"]


def test_joined_rows_and_stored_values_come_in_one_query(django_assert_num_queries):
    campaign = CampaignFactory()
    for _ in range(2):
        with django_assert_num_queries(1):
            (seat,) = seats(campaign.pk, is_referee=True)
            assert seat.campaign.options == campaign.options
        assert seat.joined_at == campaign.members.get().joined_at


@pytest.mark.parametrize("pk", [None, 0, 2**63 - 1, 2**63, 10**40])
def test_an_id_that_no_row_can_have_finds_nothing(pk):
    CampaignFactory()
    assert seats(pk, is_referee=True) == []


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_get_each_others_rows():
    names = [UserFactory().username for _ in range(4)]

    def ask(name):
        try:
            return {user.username for _ in range(200) for user in named(name, "")}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, names)) == [{name} for name in names]


def test_a_version_is_raised_only_from_the_one_that_was_seen():
    campaign, other = CampaignFactory(), CampaignFactory()
    assert raise_version(campaign, seen=0, name="Renamed")
    assert not raise_version(campaign, seen=0, name="Too late")
    assert raise_version(campaign)
    stored = Campaign.objects.filter(pk__in=[campaign.pk, other.pk]).order_by("pk")
    assert list(stored.values_list("name", "version")) == [("Renamed", 2), (other.name, 0)]


@pytest.mark.parametrize(("text", "pk"), [("7", 7), ("", 0), ("-7", 0), ("x", 0), ("9" * 19, 0)])
def test_text_that_is_no_id_is_zero(text, pk):
    assert row_id(text) == pk


@pytest.fixture
def saves():
    """What each `post_save` of a campaign's seat says."""
    heard = []

    def hear(instance, created, update_fields, **rest):
        heard.append((instance.name, created, update_fields))

    post_save.connect(hear, Member)
    yield heard
    post_save.disconnect(hear, Member)


def test_a_row_is_inserted_and_saved_as_django_would(saves):
    campaign, user = CampaignFactory(), UserFactory()
    saves.clear()
    seat = insert(Member(campaign=campaign, user=user, name="100%s '"))
    assert Member.objects.get(campaign=campaign, user=user, name="100%s '") == seat

    seat.name, seat.is_referee = "Ann", True
    save_fields(seat, "name")
    stored = Member.objects.get(pk=seat.pk)
    assert (stored.name, stored.is_referee) == ("Ann", False)
    assert saves == [("100%s '", True, None), ("Ann", False, {"name"})]


def test_a_link_to_another_row_is_saved_by_its_id():
    seat, other = CampaignFactory().members.get(), UserFactory()
    seat.user = other
    save_fields(seat, "user")
    assert Member.objects.get(pk=seat.pk).user == other


def test_a_models_own_save_is_not_skipped(monkeypatch):
    seat = CampaignFactory().members.get()
    monkeypatch.setattr(Member, "save", own_save := Mock())
    save_fields(seat, "name")
    own_save.assert_called_once_with(update_fields=("name",))


def test_saving_a_row_that_has_gone_counts_as_a_race():
    seat = CampaignFactory().members.get()
    Member.objects.filter(pk=seat.pk).delete()
    with pytest.raises(DatabaseError) as raised:
        save_fields(seat, "name")
    assert is_race(raised.value)


def test_a_failed_insert_spoils_its_transaction():
    campaign = CampaignFactory()
    with transaction.atomic():
        with pytest.raises(IntegrityError):
            insert(Member(campaign=campaign, user=campaign.referee))
        assert transaction.get_rollback()


def test_a_percent_sign_in_a_query_is_still_written_twice():
    with connection.cursor() as cursor:
        cursor.execute("SELECT '%%s', CAST(%s AS text)", ["%s"])
        assert cursor.fetchone() == ("%s", "%s")

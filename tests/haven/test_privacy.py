import pytest
from django.urls import reverse

from characters import urls as character_urls
from combat import urls as combat_urls
from tests.combat.arena import challenge, latest_fight
from tests.factories import fresh, make_crusader


def addresses(character):
    """Every route that names a character or a fight."""
    for urls in (character_urls, combat_urls):
        for route in urls.urlpatterns:
            pk = latest_fight().pk if str(route.pattern).startswith("fights") else character.pk
            values = {"pk": pk, "slug": "era"}
            if arguments := {name: values[name] for name in route.pattern.converters}:
                yield reverse(f"{urls.app_name}:{route.name}", kwargs=arguments)


@pytest.mark.parametrize("who", ["stranger", "visitor", "owner"])
def test_nobody_else_sees_or_changes_a_character(request, player, who):
    other, odo = request.getfixturevalue(who), make_crusader(player.user)
    challenge(player, odo, "Giant rat")
    version = fresh(odo).version
    for url in addresses(odo):
        form = {"action": "delete", "version": version}
        statuses = {other.client.get(url).status_code, other.client.post(url, form).status_code}
        assert statuses in ({404}, {404, 405}), url
    assert fresh(odo).version == version
    assert "Odo" not in other.read("/")

"""With foes' numbers hidden, no page that a player can reach has one."""

import re

import pytest

from tests.combat.party import THUG
from tests.group import Group, fighter_id_of
from tests.pages import select, text_of

HIDDEN = {
    "standard": {"skill": 731, "life_points": 877, "damage": 1, "reduction": 619},
    "hybrid": {"skill": 731, "life_points": 877},
    "alternative": {"life_points": 877, "hit_up_to": 2, "hero_loses": 0, "modifier": 619},
    "crusaders": THUG | {"hit_points": 877, "armour_class": 619, "proficiency": 731, "dodge": "9D"},
}
SEAT_NUMBERS = '[name="seat"], [name="to"]'
"""These are rows' ids, which on PostgreSQL go on growing from test to test."""


@pytest.mark.parametrize("system", HIDDEN)
def test_hidden_foes_give_no_number_away(db, system):
    group = Group("crusaders" if system == "crusaders" else "gamebook")
    group.set(hide_foes=True, combat_system="standard" if system == "crusaders" else system)
    url = group.start_typed_fight(**HIDDEN[system] | {"name": "Shade"})
    group.referee.do(url, "critical", who="foe0", ruling="wound", points=101)
    group.referee.do(url, "modifier", who="foe0", modifier=-88)
    sent = []
    for visitor in (group.player, group.fellow) * 2:
        page = visitor.get(url)
        sent.append(page)
        for offer in page.context.get("offers", [])[:1]:
            sent.append(visitor.post(url, visitor.form(url, "choose"), choice=offer.action))
    sheet = group.ann.get_absolute_url()
    sent += map(group.player.get, (f"{url}log/", sheet, f"{sheet}journal/", group.url))
    assert "Shade wounded" in text_of(sent[0]) or group.fight.outcome
    assert "877" in group.referee.read(url)
    for response in sent:
        said = text_of(response).replace(group.campaign.name, "")
        markup = [
            value
            for element in select(response, f":not({SEAT_NUMBERS})")
            for name, value in element.attributes.items()
            if name.endswith(("max", "value")) and re.fullmatch("[0-9]{3}", value or "")
        ]
        # Only the wound that the player takes may be large: it is fair to infer from.
        assert not [
            *markup,
            *re.findall(
                r"(?<!\w)(?<!loses )(?<!Ann for )(?<!Bob for )(?<!¥)(?:[0-9]{3}|88)(?![0-9])", said
            ),
        ]
        assert not re.search("ratio (is|=)|Results Table|in the band", said)
    exported = group.player.get(f"{sheet}export/").json()
    assert {roll["by"] for entry in exported["journal"] for roll in entry["rolls"]} <= {
        "",
        fighter_id_of(group.ann),
    }

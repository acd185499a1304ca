"""Programs written against a release keep working. Its names were listed from its source."""

import inspect
import json
import re
import subprocess
import sys
import warnings
from collections import defaultdict
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from characters.models import Character
from characters.services.party.queries import sheets_of
from combat.services import player_odds
from combat.services.loaded_fight import LoadedFight
from combat.services.odds_runner import OddsRunner
from haven.compat import OLD_NAMES
from tests.factories import FightFactory, HeroFactory

PACKAGES = ("haven", "rules", "characters", "combat")
RELEASED = defaultdict(list)
for file in sorted(Path(__file__).with_name("released_names").glob("*.json")):
    for module, names in json.loads(file.read_text()).items():
        RELEASED[module] += names


def look_up(module, name):
    """Return the object, and the deprecation warnings that reaching it gave."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = reduce(getattr, name.split("."), import_module(module))
    return found, [each for each in caught if each.category is DeprecationWarning]


def check_parameters(function, released, *, is_method):
    positional, _, keywords = (re.findall(r"\w+", part) for part in released.partition("*"))
    renamed = getattr(function, "old_arguments", {})
    positional = [renamed.get(name, name) for name in positional]
    keywords = [renamed.get(name, name) for name in keywords]
    signature = inspect.signature(function)
    takes_self = is_method and next(iter(signature.parameters), "") == "self"
    by_position = signature.bind(*["self"] * takes_self, *positional, **{k: k for k in keywords})
    for name, value in by_position.arguments.items():
        assert value == name or not isinstance(value, str), f"{function}: {value} became {name}"


@pytest.mark.parametrize("module", RELEASED)
def test_every_released_name_still_takes_its_arguments(module):
    import_module(module)
    for line in RELEASED[module]:
        name, bracket, parameters = line.partition("(")
        found, _ = look_up(module, name)
        if bracket:
            check_parameters(found, parameters, is_method="." in name)


@pytest.mark.parametrize("module", RELEASED)
def test_a_function_or_class_that_has_moved_warns(module):
    for name in {re.split(r"[.(]", line)[0] for line in RELEASED[module]}:
        found, caught = look_up(module, name)
        is_definition = inspect.isfunction(found) or inspect.isclass(found)
        if is_definition and found.__module__.startswith(PACKAGES):
            has_moved = (found.__module__, found.__name__) != (module, name)
            assert bool(caught) == has_moved, name


@pytest.mark.parametrize("module", OLD_NAMES)
def test_every_line_of_the_table_leads_somewhere(module):
    for name in OLD_NAMES[module].keys() - {"*"}:
        if function := re.match(r"(.*)\(", name):
            found, _ = look_up(module, function[1])
            assert OLD_NAMES[module][name] in inspect.signature(found).parameters
            continue
        owner, _, _ = name.rpartition(".")
        if owner and OLD_NAMES[module][name] in look_up(module, owner)[0].__annotations__:
            continue
        _, caught = look_up(module, name)
        assert caught or name.endswith("__init__"), name


def test_the_engine_and_its_old_names_load_without_django():
    modules = [module for module in RELEASED if module.startswith("rules.engine")]
    program = f"import sys, {', '.join(modules)}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_an_old_property_is_still_read_only():
    with pytest.raises(AttributeError, match="is_hero cannot be changed"):
        Character().is_hero = True


def test_an_argument_is_still_taken_by_its_old_name(db):
    loaded = LoadedFight(FightFactory())
    with pytest.deprecated_call():
        odds, _ = player_odds.in_fight(bout=loaded, actor="", reckoner=OddsRunner())
    assert odds.exact


def test_the_sheets_of_a_party_may_include_an_outsider(gamebook_group):
    outsider = Character.objects.filter(pk=HeroFactory(gear=["Rope"]).pk)
    (sheet,) = sheets_of(gamebook_group.campaign, outsider)
    assert list(map(str, sheet.possessions)) == ["Rope"]

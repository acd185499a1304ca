"""Buying, returning and equipping (C10, G8)."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from characters.models import Character, Possession
from characters.services.guards import require_no_fight
from characters.services.inventory import (
    add_item,
    add_money,
    get_possession,
    remove_pieces,
    require_usable,
)
from characters.services.journal import Author, character_change
from characters.services.sheets import Sheet
from characters.services.stories import require_shop
from rules.engine import shopping
from rules.engine.crusader import Crusader
from rules.engine.errors import RuleError
from rules.engine.hero import Hero
from rules.engine.items import Item, displaces
from rules.engine.names import matches_search
from rules.engine.words import counted, times
from rules.services import tables

MAX_PACKS = 999

Effects = tuple[tuple[str, str, str], ...]
"""Each number that an item would change: its label, what it is, and what it would be."""


@dataclass(frozen=True)
class Listing:
    """An item on the shelf, as it looks to one character."""

    code: str
    item: Item
    price: int
    owned: int
    short_by: int
    effects: Effects


def listings_by_kind(sheet: Sheet, search: str = "") -> dict[str, list[Listing]]:
    """The era's goods by kind. Every word of a search must be in an item's name or kind."""
    character, system = sheet.character, sheet.character.campaign.fight_system
    found: dict[str, list[Listing]] = {kind: [] for kind in shopping.KINDS}
    owned: Counter[str] = Counter()
    for own in sheet.kit:
        owned[own.item.name] += own.quantity
    # Only equipped items affect the numbers, so avoid copying the rest for every listing.
    build = replace(sheet.build, kit=tuple(own for own in sheet.kit if own.equipped))
    wares = tables.wares(character.campaign)
    wearable = tuple(ware.item for ware in wares if ware.item.slot)
    effects_of = _effects(type(build), msgpack.encode(build), system, wearable)
    for ware in wares:
        item = ware.item
        kind = shopping.kind_of(item)
        if not search or matches_search(f"{item.name} {kind} {item.meets or ''}", search):
            short_by = 0 if character.shops_free else max(0, ware.price - character.money)
            effects = effects_of[item] if item.slot else ()
            found[kind].append(
                Listing(ware.code, item, ware.price, owned[item.name], short_by, effects)
            )
    return {kind: listings for kind, listings in found.items() if listings}


@lru_cache(maxsize=16)
def _effects(
    kind: type[Hero | Crusader], packed_build: bytes, system: str, items: tuple[Item, ...]
) -> dict[Item, Effects]:
    """What wearing each item would change. The build is packed because it cannot be hashed."""
    build = msgpack.decode(packed_build, type=kind)
    now = shopping.key_numbers(build, system)
    return {item: tuple(shopping.changes_if_worn(build, now, item, system)) for item in items}


def buy_item(
    character: Character, author: Author, code: str, packs: int = 1, price_seen: int | None = None
) -> str:
    with character_change(character, author, "shop") as change:
        require_no_fight(character)
        require_shop(character)
        _require_quantity(packs)
        row = tables.item_for_sale(character.campaign, code)
        if row is None:
            raise RuleError("The shop does not sell that any more.")
        if price_seen not in (None, row.price):
            raise RuleError(f"{row} now costs ¥{row.price}, not ¥{price_seen}. Nothing was bought.")
        item, cost = row.spec(), row.price * packs
        bought = _describe_packs(item, packs)
        if character.shops_free:
            add_item(change, item, packs * item.pack_of)
            change.summary = f"Added {bought}."
            return change.summary
        if cost > character.money:
            raise RuleError(f"{bought} costs ¥{cost}, and you have ¥{character.money}.")
        add_money(change, -cost)
        add_item(change, item, packs * item.pack_of, row.price)
        change.summary = f"Bought {bought} for ¥{cost}."
    return change.summary


def return_item(character: Character, author: Author, key: str, packs: int = 1) -> str:
    """Return whole packs of unused, unbroken goods to the shop for the price that was paid."""
    with character_change(character, author, "shop") as change:
        require_no_fight(character)
        require_shop(character)
        _require_quantity(packs)
        possession = get_possession(character, key)
        if packs > possession.returnable_packs:
            raise RuleError(why_not_returnable(possession))
        refund = (possession.price_paid or 0) * packs
        add_money(change, refund)
        change.summary = f"Returned {_describe_packs(possession.item, packs)} for ¥{refund}."
        remove_pieces(change, possession, packs * possession.item.pack_of)
    return change.summary


def why_not_returnable(possession: Possession) -> str:
    if possession.price_paid is None:
        return f"{possession} was not bought, so the shop gives nothing for it."
    if possession.broken:
        return f"{possession} is broken, so the shop will not take it back."
    if packs := possession.returnable_packs:
        return f"Only {_describe_packs(possession.item, packs)} can be returned."
    if possession.used:
        return f"{possession} has been used, so the shop will not take it back."
    return f"Only whole packs of {counted(possession.item.pack_of, 'piece')} can be returned."


def equip_item(character: Character, author: Author, key: str, *, equipped: bool = True) -> str:
    with character_change(character, author, "equip") as change:
        require_no_fight(character)
        possession = get_possession(character, key)
        if equipped:
            _require_equippable(possession)
            for worn in character.possessions.filter(equipped=True).exclude(pk=possession.pk):
                change.update(worn, equipped=not displaces(possession.item, worn.item))
        change.update(possession, equipped=equipped)
        change.summary = f"{'Equipped' if equipped else 'Put away'} {possession}."
    return change.summary


def _describe_packs(item: Item, packs: int) -> str:
    return times(item.name, packs * item.pack_of)


def _require_equippable(possession: Possession) -> None:
    if possession.broken:
        raise RuleError(f"{possession} is broken.")
    require_usable(possession)
    if not possession.item.slot:
        raise RuleError(f"{possession} is neither worn nor wielded.")


def _require_quantity(packs: int) -> None:
    if not 1 <= packs <= MAX_PACKS:
        raise RuleError(f"The quantity must be from 1 to {MAX_PACKS}, not {packs}.")

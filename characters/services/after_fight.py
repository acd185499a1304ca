"""What a fight leaves on the sheet: wounds, fatigue, spent ammunition and changed weapons."""

from collections import Counter

from characters.models import Possession
from characters.services.games import game_of
from characters.services.inventory import remove_pieces
from characters.services.journal import Change
from characters.services.sheets import Sheet
from rules.engine.fight.fighter import Fighter, Wear
from rules.engine.items import BARE_HANDS, Slot
from rules.engine.names import name_words
from rules.engine.options import Options


def write_fighter_to_sheet(
    change: Change, sheet: Sheet, fighter: Fighter, options: Options, *, with_gear: bool = True
) -> None:
    """Write back a fighter who was read from this sheet, by the options of their fight.

    Without `with_gear`, the possessions are neither read nor changed.
    """
    change.update(sheet.character, conditions=fighter.conditions, rested=0)
    game_of(sheet.character.campaign).write_fighter(change, fighter, options)
    if with_gear:
        _keep_in_hand(change, sheet.possessions, fighter.weapon)
        _record_wear(change, sheet.possessions, fighter.wear)


def _keep_in_hand(change: Change, possessions: list[Possession], key: str) -> None:
    """Equip the weapon that the fighter held when the fight ended."""
    weapons = [row for row in possessions if row.item.slot == Slot.WEAPON and row.can_be_equipped]
    if key == BARE_HANDS or key in (row.key for row in weapons):
        for row in weapons:
            change.update(row, equipped=row.key == key)


def _record_wear(change: Change, possessions: list[Possession], wear: Wear) -> None:
    spent = Counter(map(name_words, wear.spent))
    for row in possessions:
        if row.broken:
            continue
        name = name_words(row.item.name)
        shots = min(row.quantity, spent[name]) if row.item.usable else 0
        if broken := wear.broken.count(row.key):
            _break_pieces(change, row, broken)
        elif used_up := wear.aids.count(row.key):
            remove_pieces(change, row, used_up)
        elif shots:
            spent[name] -= shots
            remove_pieces(change, row, shots)
        elif row.key in wear.used:
            change.update(row, used=max(row.used, 1))


def _break_pieces(change: Change, row: Possession, pieces: int) -> None:
    if pieces == row.quantity:
        change.update(row, broken=True, equipped=False, used=pieces)
        return
    change.update(row, quantity=row.quantity - pieces, used=max(0, row.used - pieces))
    change.create(
        Possession,
        broken=True,
        item=row.item,
        price_paid=row.price_paid,
        quantity=pieces,
        used=pieces,
    )

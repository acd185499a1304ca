"""Putting things into a character's purse and pack, and taking them out."""

from characters.models import Character, Possession
from characters.services.journal import Change
from characters.services.sheet_rows import rows_of
from rules.engine.errors import RuleError
from rules.engine.items import Item, displaces
from rules.engine.limits import MAX_MONEY


def add_money(change: Change, amount: int) -> None:
    character = change.character
    if character.money + amount < 0:
        raise RuleError(f"That is ¥{-amount}, and {character} has ¥{character.money}.")
    if character.money + amount > MAX_MONEY:
        raise RuleError(f"A purse holds at most ¥{MAX_MONEY:,}.")
    change.update(character, money=character.money + amount)


def add_item(
    change: Change, item: Item, pieces: int, price_paid: int | None = None, *, wear: bool = True
) -> None:
    """Add pieces to a matching stack, or start a new one and equip it if its slot is free."""
    held = [row for row in rows_of(change.character, Possession) if not row.broken]
    for row in held:
        if (row.item, row.price_paid) == (item, price_paid):
            change.update(row, quantity=row.quantity + pieces)
            return
    for row in held:
        if row.item == item and not item.slot and None in (row.price_paid, price_paid):
            # Found pieces count as used, so that the shop takes back only the bought ones.
            found = row.used + pieces if price_paid is None else row.quantity
            paid = row.price_paid if price_paid is None else price_paid
            change.update(row, quantity=row.quantity + pieces, used=found, price_paid=paid)
            return
    slot_taken = any(row.equipped and displaces(item, row.item) for row in held)
    equipped = wear and bool(item.slot) and item.usable and not slot_taken
    change.create(Possession, item=item, quantity=pieces, price_paid=price_paid, equipped=equipped)


def remove_pieces(change: Change, possession: Possession, pieces: int) -> None:
    if pieces > possession.quantity:
        raise RuleError(f"{change.character} has only {possession.quantity} of {possession}.")
    if left := possession.quantity - pieces:
        change.update(possession, quantity=left, used=min(possession.used, left))
    else:
        change.delete(possession)


def get_possession(character: Character, key: str) -> Possession:
    possession = character.possessions.filter(key=key).first()
    if possession is None:
        raise RuleError("You do not have that any more.")
    return possession


def unequip_if_displaced(change: Change, key: str) -> None:
    """Put an item away, if another has taken its place."""
    in_use = {row.key: row for row in change.character.possessions.filter(equipped=True)}
    row = in_use.pop(key, None)
    if row and any(displaces(row.item, other.item) for other in in_use.values()):
        change.update(row, equipped=False)


def require_usable(possession: Possession) -> None:
    if not possession.item.usable:
        raise RuleError(f"{possession} is demonic: it can be carried, never used.")

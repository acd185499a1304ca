"""Looking a character up, and buying for them without the shop's page."""

from characters.models import Character
from characters.services import shop
from characters.services.journal import Author
from rules.services import tables


def fresh(character):
    """The character as the database has them now."""
    return Character.objects.get(pk=character.pk)


def pack(character):
    """The name and quantity of each thing that they own."""
    return sorted((row.item.name, row.quantity) for row in character.possessions.all())


def code_of(character, name):
    """What the shop's forms call an item that is for sale."""
    return next(row.code for row in tables.items_for_sale(character.campaign) if row.name == name)


def key_of(character, name):
    """What the sheet's forms call an item that they own."""
    return next(row.key for row in character.possessions.all() if row.item.name == name)


def buy(character, *names):
    for name in names:
        shop.buy_item(character, Author(character.owner), code_of(character, name))

"""Rolling a C&K character's spiritual gifts (C9)."""

from characters.models import Character, CharacterGift
from characters.services.creation.drafts import draft_change, use_reroll
from characters.services.journal import Author, Change
from rules.engine import creation
from rules.engine.words import listed
from rules.services import tables


def roll_gifts(character: Character, author: Author) -> None:
    with draft_change(character, author) as change:
        if character.crusader.gift_rolls or character.crusader.from_paper:
            use_reroll(change, "The gifts are already rolled, and are not rolled again.")
        for held in character.gifts.all():
            change.delete(held)
        rolls = creation.roll_gifts(tables.gifts(character.campaign), author.dice)
        change.update(character.crusader, gift_rolls=tuple(rolls))
        gifts = creation.gifts_gained(rolls)
        change.summary = f"Rolled for spiritual gifts: {listed(gift.name for gift in gifts)}."
        for gift in gifts:
            add_gift(change, gift)


def add_gift(change: Change, gift: creation.Gift) -> None:
    heals = str(gift.heals or "")
    change.create(
        CharacterGift,
        name=gift.name,
        attribute=gift.attribute,
        use=gift.use,
        heals=heals,
        in_fight=gift.in_fight,
    )

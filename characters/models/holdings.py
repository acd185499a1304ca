"""What a character has: skills, gifts and possessions."""

from django.db import models

from characters.models.character import Character, KeyedRow, SheetRow
from rules.engine.gifts import GiftEffect, effect_of
from rules.engine.items import Item, Need, Owned
from rules.engine.skills import Skill, SkillKind
from rules.engine.terms import Attribute, Source
from rules.engine.words import NAME_LENGTH
from rules.models.fields import StructField, code_field


class CharacterSkill(SheetRow):
    KEY = "name"

    character = models.ForeignKey(Character, models.CASCADE, related_name="skills")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=20, choices=SkillKind.choices())
    attribute = models.CharField(max_length=20, choices=Attribute.choices(), blank=True)
    unarmed = models.BooleanField(default=False)
    racial = models.BooleanField(default=False)
    picks = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["kind", "name"]
        constraints = [models.UniqueConstraint(fields=["character", "name"], name="skill_once")]

    def __str__(self) -> str:
        return self.name

    def spec(self) -> Skill:
        return Skill(
            name=self.name,
            kind=SkillKind(self.kind),
            attribute=Attribute(self.attribute) if self.attribute else None,
            unarmed=self.unarmed,
            racial=self.racial,
            picks=self.picks,
        )


class CharacterGift(SheetRow):
    """A spiritual gift, or a power from another source (C14)."""

    KEY = "name"

    character = models.ForeignKey(Character, models.CASCADE, related_name="gifts")
    name = models.CharField(max_length=NAME_LENGTH)
    source = models.CharField(max_length=20, choices=Source.choices(), default=Source.DIVINE.value)
    attribute = models.CharField(max_length=20, choices=Attribute.choices())
    use = models.CharField(max_length=300, blank=True)
    heals = code_field(blank=True)
    in_fight = models.CharField(max_length=20, choices=GiftEffect.choices(), blank=True)
    uses = models.PositiveIntegerField(default=0, help_text="On that day.")
    day = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["character", "name"], name="gift_once"),
            models.CheckConstraint(
                condition=~models.Q(source=Source.DEMONIC.value), name="no_demonic_power"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def effect(self) -> GiftEffect:
        """What it does in a fight (C39)."""
        return effect_of(self.name, self.in_fight, heals=bool(self.heals))


class Possession(KeyedRow):
    """A stack of identical pieces, with the values and price that they had when acquired."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="possessions")
    item = StructField[Item](Item)
    quantity = models.PositiveIntegerField(help_text="In pieces, not packs.")
    price_paid = models.PositiveIntegerField(
        null=True, help_text="For a pack; none if it was given."
    )
    used = models.PositiveIntegerField(default=0, help_text="How many of the pieces have seen use.")
    equipped = models.BooleanField(default=False)
    broken = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.item.name

    @property
    def weight(self) -> float:
        return self.item.weight * self.quantity

    @property
    def returnable_packs(self) -> int:
        if self.broken or self.price_paid is None:
            return 0
        return (self.quantity - self.used) // self.item.pack_of

    @property
    def can_be_equipped(self) -> bool:
        return bool(self.item.slot) and self.item.usable and not self.broken

    @property
    def can_be_used_up(self) -> bool:
        """Whether it is usable food or a remedy. Anything else can only be crossed off."""
        mends = getattr(self.item, "heals", None) or getattr(self.item, "restores", None)
        return self.item.usable and bool(mends or self.item.meets == Need.FOOD)

    def owned(self) -> Owned:
        return Owned(self.key, self.item, self.quantity, self.equipped)

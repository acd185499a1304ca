from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_guest = models.BooleanField(
        "guest", default=False, help_text="Has no password, and is known only by a cookie."
    )
    rolls_own_dice = models.BooleanField(default=False)
    sees_odds = models.BooleanField(default=True)

    def __str__(self) -> str:
        return (self.first_name or "Guest") if self.is_guest else self.username

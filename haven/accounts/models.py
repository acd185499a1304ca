"""Users, the site's secret key, rate-limit counts and form receipts."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    is_guest = models.BooleanField(
        "guest", default=False, help_text="Has no password, and is known only by a cookie."
    )
    rolls_own_dice = models.BooleanField(default=False)
    sees_odds = models.BooleanField(default=True)
    device_link = models.CharField(  # noqa: DJ001  (NULLs do not clash)
        max_length=40, null=True, unique=True, help_text="Lets another device in as this guest."
    )

    # Haven sends no email.
    REQUIRED_FIELDS = []

    def set_password(self, raw_password: str | None) -> None:
        """Set the password. A guest who is given one, by anyone, becomes a full account."""
        super().set_password(raw_password)
        self.is_guest = self.is_guest and raw_password is None
        self.device_link = self.device_link if self.is_guest else None

    def __str__(self) -> str:
        return (self.first_name or "Guest") if self.is_guest else self.username


class SiteKey(models.Model):
    """The key that signs sessions. In the database, all servers share it and backups include it."""

    key = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "The site's secret key"


class Tally(models.Model):
    """How often a user or address has done a rate-limited action in one period."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at}"


class Receipt(models.Model):
    """Proof that a posted form went through, kept for when its reply is lost."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash of all that was posted.")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    report = models.TextField(blank=True)
    next_url = models.TextField(blank=True, help_text="Blank where the form stays on its page.")
    session_hash = models.CharField(
        max_length=128, blank=True, help_text="Of the session that its reply began, if any."
    )

    def __str__(self) -> str:
        return self.report

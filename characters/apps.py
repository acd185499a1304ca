"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters.services.creation.starting_money import follow_starting_money
        from rules.services.campaigns import campaign_changed

        campaign_changed.connect(follow_starting_money)

"""Adds the scene and the log to the party screen, and listens to fights, editions and undo."""

from django.apps import AppConfig


class EveningsConfig(AppConfig):
    name = "haven.evenings"

    def ready(self) -> None:
        from characters.pages.party_screen import register_addition
        from characters.services.journal import TRAVEL, TREASURE
        from characters.services.redo import register_redo
        from characters.services.undo import register_undo
        from combat import signals
        from combat.services.followers import register_followers
        from haven.adventures.signals import edition_published
        from haven.evenings.services import adventures, cast, fights, stash, travel
        from haven.evenings.views.party_screen import SceneAndLog

        register_addition(SceneAndLog())
        register_followers(cast.allies_of)
        register_undo(TREASURE, stash.undo_move)
        register_redo(TREASURE, stash.redo_move)
        register_undo(TRAVEL, travel.undo_journey)
        register_redo(TRAVEL, travel.redo_journey)
        edition_published.connect(adventures.on_published)
        signals.fight_started.connect(fights.on_started)
        signals.fight_ended.connect(fights.on_ended)
        signals.fight_undone.connect(fights.on_undone)

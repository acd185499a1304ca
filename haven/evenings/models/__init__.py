from haven.evenings.models.cast import Handout, Person, Role, SharedNote, ShownPicture
from haven.evenings.models.scenes import CampaignAdventure
from haven.evenings.models.treasure import Aftermath, StashMove, Treasure

__all__ = [
    "Aftermath",
    "CampaignAdventure",
    "Handout",
    "Person",
    "Role",
    "SharedNote",
    "ShownPicture",
    "StashMove",
    "Treasure",
]

from haven.adventures.models.drafts import Coauthor, Draft, DraftPicture, Trial, Version
from haven.adventures.models.library import (
    Adventure,
    Edition,
    EditionPicture,
    EditionSection,
    Sharing,
)
from haven.adventures.models.plays import Found, Play, Visit

__all__ = [
    "Adventure",
    "Coauthor",
    "Draft",
    "DraftPicture",
    "Edition",
    "EditionPicture",
    "EditionSection",
    "Found",
    "Play",
    "Sharing",
    "Trial",
    "Version",
    "Visit",
]

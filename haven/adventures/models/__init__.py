from haven.adventures.models.library import Adventure, Edition, EditionPicture, EditionSection
from haven.adventures.models.plays import Found, Play, Visit

__all__ = ["Adventure", "Edition", "EditionPicture", "EditionSection", "Found", "Play", "Visit"]

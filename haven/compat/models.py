"""Stands in for the members that the models no longer have."""

is_hero = property(lambda character: character.campaign.is_gamebook)

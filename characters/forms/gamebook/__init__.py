"""The forms that only a Gamebook sheet has."""

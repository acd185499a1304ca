"""The forms that only a Crusaders & Kings sheet has."""

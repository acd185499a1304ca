"""What only a Crusaders & Kings character has or does."""

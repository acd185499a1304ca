"""What only a Gamebook hero has or does."""

"""Making a character, one step at a time."""

"""What a group and its referee do together."""

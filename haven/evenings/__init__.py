"""What a referee prepares for an evening, and runs at the table."""

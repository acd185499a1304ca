"""Everything that changes a character. What both games share is at this level."""

"""How often a reader wins an adventure. Start at `balance`, and see docs/adventure-odds.md."""
